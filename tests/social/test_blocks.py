"""What a block ends, and what it prevents."""

from functools import partial
from itertools import count

import pytest

from meeplehall.tables.matching import parties
from tests.social.test_friends import befriend, ids
from tests.support.people import Person
from tests.support.playing import at_once, make_a_move, once, open_table, start_game
from tests.support.waiting import eventually
from tests.tables.test_matching import NOW, ticket

CLOCKS = count(1500)
LINES = "query($gameId: ID!) { chat(gameId: $gameId) { nodes { text isHidden } } }"


def bot_of(owner):
    return Person.of(owner.service, owner.ok("CreateBot", name="Robo"))


def present(host, game):
    game = host.look(game)
    return [seat["player"]["id"] for seat in game["seats"]] + [p["id"] for p in game["challenged"]]


def test_a_block_keeps_both_and_their_bots_from_each_others_tables_until_it_is_lifted(idle):
    ada, ben = idle.guests(2)
    hers, his = [ada, bot_of(ada)], [ben]
    for _ in range(2):
        assert ada.ok("BlockPlayer", playerId=ben.id)["player"] == ben.player
    his.append(bot_of(ben))
    assert (ids(ada, "MyBlocks"), ids(ben, "MyBlocks")) == ([ben.id], [])
    for hosts, guests in ((hers, his), (his, hers)):
        for host in hosts:
            game = open_table(host, visibility="PUBLIC")
            for guest in guests:
                assert (
                    host.refused("Challenge", gameId=game["id"], playerId=guest.id) == "FORBIDDEN"
                )
                assert guest.refused("JoinGame", inviteCode=game["inviteCode"]) == "FORBIDDEN"
            host.do("CancelGame", gameId=game["id"])

    ben.ok("UnblockPlayer", playerId=ada.id)
    assert ben.refused("JoinGame", inviteCode=open_table(ada)["inviteCode"]) == "FORBIDDEN"
    ada.ok("UnblockPlayer", playerId=ben.id)
    assert start_game([ada, ben])["status"] == "PLAYING"


def test_blocking_a_bot_leaves_its_owner_alone(idle):
    ada, ben = idle.guests(2)
    ada.ok("BlockPlayer", playerId=(bot := bot_of(ben)).id)
    assert bot.refused("JoinGame", inviteCode=open_table(ada)["inviteCode"]) == "FORBIDDEN"
    assert start_game([ada, ben])["status"] == "PLAYING"
    for player_id in (ben.id, bot.id, "bot_hard"):
        assert ben.refused("BlockPlayer", playerId=player_id) == "INVALID_INPUT"
    assert ben.refused("BlockPlayer", playerId="anonymous_person") == "NOT_FOUND"


def test_the_two_do_not_meet_at_a_third_players_table(idle):
    ada, ben, host = idle.guests(3)
    ada.ok("BlockPlayer", playerId=ben.id)
    game = open_table(host, seats=4)
    host.do("Challenge", gameId=game["id"], playerId=ada.id)
    assert ben.refused("JoinGame", inviteCode=game["inviteCode"]) == "FORBIDDEN"
    ada.do("AnswerChallenge", gameId=game["id"], accept=False)
    ben.do("JoinGame", inviteCode=game["inviteCode"])
    assert host.refused("Challenge", gameId=game["id"], playerId=ada.id) == "FORBIDDEN"


def test_a_block_parts_the_two_at_every_table_that_has_not_started(idle):
    ada, ben, cy = idle.guests(3)
    bot, running = bot_of(ben), start_game([ada, ben])
    hers, his, third = (open_table(host, seats=5) for host in (ada, ben, cy))
    for guest, game in ((bot, hers), (cy, hers), (ada, third), (ben, third)):
        guest.do("JoinGame", inviteCode=game["inviteCode"])
    ada.do("Challenge", gameId=hers["id"], playerId=ben.id)
    challenge = partial(ben.do, "Challenge", gameId=his["id"], playerId=ada.id, requestId="1")
    challenge()

    ada.ok("BlockPlayer", playerId=ben.id)
    challenge()  # A retry succeeds, and changes nothing.
    assert present(ada, hers) == [ada.id, cy.id]
    assert present(ben, his) == [ben.id]
    assert present(cy, third) == [cy.id, ben.id]
    assert ada.all_of("OpenChallenges") == ben.all_of("OpenChallenges") == []
    assert make_a_move(ada, running)["status"] == "PLAYING"


def test_a_challenge_or_request_that_races_with_the_block_does_not_stand(idle):
    for _ in range(5):
        ada, ben = idle.guests(2)
        game = open_table(ben)
        at_once(
            partial(ben.ask, "Challenge", gameId=game["id"], playerId=ada.id),
            partial(ada.ok, "BlockPlayer", playerId=ben.id),
            partial(ben.ask, "SendFriendRequest", playerId=ada.id),
        )
        assert ada.all_of("OpenChallenges") == ids(ada, "MyFriendRequests") == []


@pytest.mark.slow
def test_a_block_calls_off_a_rematch_and_prevents_the_next(service):
    ada, ben = service.guests(2)
    game = once(ada, ben.do("Resign", gameId=start_game([ada, ben])["id"]), status="FINISHED")
    offered = ben.do("Rematch", gameId=game["id"])
    ada.ok("BlockPlayer", playerId=ben.id)
    assert ben.look(offered)["status"] == "ABANDONED"
    assert {each.refused("Rematch", gameId=game["id"]) for each in (ada, ben)} == {"FORBIDDEN"}


def test_a_block_ends_a_friendship_and_prevents_a_request(idle):
    ada, ben = idle.guests(2)
    befriend(ada, ben)
    ada.ok("BlockPlayer", playerId=ben.id)
    assert ids(ada) == ids(ben) == []
    assert ben.refused("SendFriendRequest", playerId=ada.id) == "FORBIDDEN"
    assert ada.refused("SendFriendRequest", playerId=ben.id) == "FORBIDDEN"


def test_the_two_read_nothing_of_each_other_and_the_rest_of_the_table_reads_all(idle):
    ada, ben, cy = idle.guests(3)
    bot = bot_of(ben)
    game, duel = start_game([ada, ben, cy, bot]), start_game([ada, ben])
    ben.ok("Say", gameId=game["id"], text="before")
    with ada.socket() as socket:
        heard = (line["text"] for line in socket.subscribe("ChatMessages", gameId=game["id"]))
        assert next(heard) == "before"
        ada.ok("BlockPlayer", playerId=ben.id)
        for speaker, text in ((ben, "ben"), (bot, "bot"), (cy, "cy"), (ada, "ada")):
            speaker.ok("Say", gameId=game["id"], text=text)
        assert [next(heard) for _ in range(4)] == [None, None, "cy", "ada"]

    def read_by(person):
        lines = person.ask(LINES, gameId=game["id"])["nodes"]
        assert all(line["isHidden"] == (line["text"] is None) for line in lines)
        return [line["text"] for line in lines]

    assert read_by(ada) == [None, None, None, "cy", "ada"]
    assert read_by(ben) == read_by(bot) == ["before", "ben", "bot", "cy", None]
    assert read_by(cy) == ["before", "ben", "bot", "cy", "ada"]
    assert {each.refused("Say", gameId=duel["id"], text="Hi") for each in (ada, ben)} == {
        "FORBIDDEN"
    }


@pytest.mark.parametrize("by_bots", [False, True])
def test_matchmaking_passes_over_the_blocked_and_seats_each_with_another(idle, by_bots):
    people = idle.guests(4)
    people[1].ok("BlockPlayer", playerId=people[0].id)
    players, wish = list(map(bot_of, people)) if by_bots else people, {"turnSeconds": next(CLOCKS)}
    for player in players:
        player.ok("QueueForParade", wish=wish)
        if player is players[2]:
            eventually(lambda: players[2].ask("MyTicket")["gameId"])
    games = [eventually(lambda each=each: each.ask("MyTicket")["gameId"]) for each in players]
    assert games[0] != games[1]
    assert set(games[:2]) == set(games[2:])


def test_a_party_holds_no_two_who_are_kept_apart_however_many_are_nearer():
    def seated(names, apart, **wish):
        tickets = [ticket(name, 25 + n / 10, **wish) for n, name in enumerate(names)]
        return ["".join(t.id for t in party) for party in parties(tickets, NOW, apart) if party]

    assert seated("abcdef", {"a": set("bcde")}) == ["af", "bc", "de"]
    assert seated("abcd", {"c": {"b"}}, seats=3) == ["abd"]
    assert seated("ab", {"b": {"a"}}) == []
    assert seated("ab", {"b": {"a"}}, bots_after=0) == ["a", "b"]
