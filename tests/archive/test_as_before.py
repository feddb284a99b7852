"""A client cannot tell that a game has been archived."""

from itertools import islice

import pytest
from redis import Redis

from tests.archive.games import archived, closed_table, resigned_game, texts
from tests.lobby.test_own_games import page_through
from tests.play.test_clocks import CLOCKS
from tests.support.playing import SHORT_PILE, make_a_move, once, open_table, play_on, start_game

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("terms", [["Parade"], ["Carcassonne", {"tiles": SHORT_PILE}]])
def test_every_read_of_a_game_stays_the_same(archiving, terms):
    ada, ben = people = archiving.guests(2)
    game, stranger = start_game(people, *terms), archiving.guest()
    ada.ok("Say", gameId=game["id"], text="즐겜 '; DROP TABLE games; -- %s")
    with ada.socket() as socket:
        live = socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0)
        play_on(people, game)
        updates = list(live)
        past = ada.ask("GameAt", gameId=game["id"], version=7)
        archived(archiving, game)

        assert ada.look(game) == updates[-1]["game"]
        assert stranger.look(game) is None
        assert list(socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0)) == updates
        resumed = {"afterVersion": 5, "afterRevision": updates[4]["revision"]}
        assert list(socket.subscribe("GameUpdates", gameId=game["id"], **resumed)) == updates[5:]
    assert ada.ask("GameAt", gameId=game["id"], version=7) == past
    assert len(ben.ask("GameRecord", gameId=game["id"])["moves"]) > 8
    assert ben.ask(f"Review{terms[0]}", gameId=game["id"], thinkMs=1)
    assert texts(ben, game) == ["즐겜 '; DROP TABLE games; -- %s"]
    assert stranger.refused("JoinGame", inviteCode=game["inviteCode"]) == "GAME_FULL"
    assert ben.do("JoinGame", inviteCode=game["inviteCode"])["id"] == game["id"]
    assert ben.refused("Resign", gameId=game["id"]) == "WRONG_PHASE"
    assert ada.ask("Game", id="game_" + "0" * 24) is None


def test_redis_keeps_nothing_that_names_an_archived_game(archiving):
    ada, ben = people = archiving.guests(2)
    game = resigned_game(people, visibility="PUBLIC")
    ada.ok("Say", gameId=game["id"], text="Well played", requestId="a")
    archived(archiving, game)
    with Redis.from_url(archiving.redis_url) as redis:
        kept = {key.decode() for key in redis.scan_iter("meeplehall:*")}
        of_players = {key for key in kept if ada.id in key or ben.id in key}
        assert of_players == {f"meeplehall:player:{each.id}" for each in people}
        assert not [key for key in kept if game["id"] in key]
        assert redis.zscore("meeplehall:ended", game["id"]) is None
        assert game["id"].encode() not in redis.mget(k for k in kept if ":invite:" in k)


def test_a_retry_gets_its_first_answer(archiving):
    ada, ben = archiving.guests(2)
    opening = {"table": {"firstSeat": 0}, "requestId": "open"}
    game = ada.do("CreateParadeGame", **opening)
    ben.do("JoinGame", inviteCode=game["inviteCode"], requestId="join")
    card = make_a_move(ada, ada.look(game), requestId="move")["parade"][-1]
    said = ada.ok("Say", gameId=game["id"], text="Hello", requestId="say")
    ben.do("Resign", gameId=game["id"], requestId="resign")
    archived(archiving, game)

    final = ada.look(game)
    assert ada.do("CreateParadeGame", **opening) == final
    assert ada.do("PlayCard", gameId=game["id"], card=card, requestId="move") == final
    assert ada.ok("Say", gameId=game["id"], text="Hello", requestId="say") == said
    assert ben.do("Resign", gameId=game["id"], requestId="resign") == ben.look(game)
    assert ada.refused("Resign", gameId=game["id"], requestId="move") == "INVALID_INPUT"
    assert ada.refused("PlayCard", gameId=game["id"], card=card, requestId="new") == "WRONG_PHASE"
    assert texts(ada, game) == ["Hello"]


def test_chat_goes_on_after_the_game_has_left(archiving):
    ada, ben = people = archiving.guests(2)
    game = resigned_game(people)
    archived(archiving, game)
    with ben.socket() as socket:
        heard = socket.subscribe("ChatMessages", gameId=game["id"])
        for text in ("One", "Two"):
            first = ada.ok("Say", gameId=game["id"], text=text, requestId=text)
            archived(archiving, game)
            assert ada.ok("Say", gameId=game["id"], text=text, requestId=text) == first
        assert [(m["number"], m["text"]) for m in islice(heard, 2)] == [(1, "One"), (2, "Two")]
    assert texts(ben, game) == ["One", "Two"]
    assert [each["id"] for each in ada.all_of("MyGames")] == [game["id"]]


def test_both_players_find_one_rematch_of_an_archived_game(archiving):
    ada, ben = people = archiving.guests(2)
    game = resigned_game(people)
    archived(archiving, game)
    offered = ada.do("Rematch", gameId=game["id"], requestId="again")
    archived(archiving, game)
    assert ada.do("Rematch", gameId=game["id"], requestId="again") == offered
    joined = ben.do("Rematch", gameId=game["id"], requestId="again")
    assert (joined["id"], joined["status"]) == (offered["id"], "PLAYING")


def test_a_rematch_that_was_declined_and_archived_can_be_asked_for_again(archiving):
    ada, ben = people = archiving.guests(2)
    game = once(ada, resigned_game(people), status="FINISHED")
    declined = ada.do("Rematch", gameId=game["id"])
    ben.ok("AnswerChallenge", gameId=declined["id"], accept=False)
    archived(archiving, game, declined)
    offered = ada.do("Rematch", gameId=declined["id"])
    archived(archiving, game)
    joined = ben.do("Rematch", gameId=game["id"])
    assert (joined["id"], joined["status"], joined["activeSeats"]) == (
        offered["id"],
        "PLAYING",
        [1],
    )


def test_banks_stay_as_they_were(archiving):
    ada, ben = people = archiving.guests(2)
    game = make_a_move(ada, start_game(people, bankSeconds=900))
    ben.do("Resign", gameId=game["id"])
    clocks = ada.ask(CLOCKS, id=game["id"])
    archived(archiving, game)
    assert ada.ask(CLOCKS, id=game["id"]) == clocks
    left = [seat["bankSecondsLeft"] for seat in clocks["seats"]]
    assert ada.ask("GameRecord", gameId=game["id"])["clock"]["bankSecondsLeft"] == left


def test_a_game_that_is_archived_between_two_pages_comes_once(archiving):
    ada = archiving.guest()
    games = [closed_table(ada), *(open_table(ada) for _ in range(3))]
    still_open = games[1:]

    def close_the_rest(page):
        while still_open:
            ada.do("CancelGame", gameId=still_open.pop()["id"])
        archived(archiving, *games)

    assert page_through(ada, 1, close_the_rest) == [game["id"] for game in reversed(games)]


def test_my_games_has_one_order_and_one_filter_in_both_stores(archiving):
    ada, _ = people = archiving.guests(2)
    games = [
        once(ada, resigned_game(people, rated=True), status="FINISHED"),
        closed_table(ada, "Carcassonne", seats=3),
        closed_table(ada, turnSeconds=60),
        closed_table(ada, seats=3),
    ]
    archived(archiving, *games)
    games += closed_table(ada, seats=3), open_table(ada)

    def listed(**only):
        ids = [each["id"] for each in ada.all_of("MyGames", filter=only, first=2)]
        return [[game["id"] for game in games].index(each) for each in ids]

    assert listed() == [5, 4, 3, 2, 1, 0]
    assert listed(seats=3) == [4, 3, 1]
    assert listed(kind="CARCASSONNE") == [1]
    assert listed(rated=True) == listed(statuses=["FINISHED"]) == [0]
    assert listed(hasClock=True) == [2]
    assert listed(statuses=["WAITING", "ABANDONED"], rated=False, seats=2) == [5, 2]
    assert listed(statuses=[]) == []
    assert ada.ask("MyGames", after="OWU5IAAA")["pageInfo"]["hasNextPage"] is False  # With NULs.


def test_a_deleted_account_leaves_its_opponent_the_game_without_its_words(archiving):
    ada, ben = people = archiving.guests(2)
    game = resigned_game(people)
    for person, text in (ada, "Mine"), (ben, "Secret"):
        person.ok("Say", gameId=game["id"], text=text)
    archived(archiving, game)
    ben.ok("DeleteAccount")
    assert texts(ada, game) == ["Mine", None]
    ada.ok("Say", gameId=game["id"], text="Gone?")
    archived(archiving, game)
    assert texts(ada, game) == ["Mine", None, "Gone?"]
    assert [each["id"] for each in ada.all_of("MyGames")] == [game["id"]]
