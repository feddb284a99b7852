"""Bans and mutes."""

from functools import partial

import pytest

from meeplehall.hall import Hall
from meeplehall.hall.admin.audit import Action
from meeplehall.hall.config import ServiceConfig
from meeplehall.refusals import Refusal
from meeplehall.tables.waits import Scoring
from meeplehall_workers.rating import rate
from tests.accounts.key_server import AUDIENCE, ISSUER, Provider
from tests.accounts.test_deletion_races import REQUESTS, Scene
from tests.admin.players import (
    PASSWORD,
    WHY,
    actions_on,
    bot_of,
    is_shut_out,
    registered,
    signed_in,
)
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.people import Person
from tests.support.playing import legal_moves, make_a_move, once, open_table, start_game
from tests.support.service import Site, socket_path
from tests.support.stocking import with_store
from tests.support.waiting import eventually
from tests.support.web import web_server
from tests.support.wire import Wire

BAN = """mutation ($id: ID!, $reason: String! = "Abuse", $seconds: Int) {
  banPlayer(playerId: $id, reason: $reason, seconds: $seconds) { error { code message } }
}"""


@pytest.fixture
def own(idle, tmp_path):
    """The store of the shared API."""
    return Site(tmp_path, idle.redis_url, "meeplehall")


def code_that_ends(updates):
    return next(each for each in updates if "errors" in each)["errors"][0]["extensions"]["code"]


def is_on_leaderboard(person, reader):
    entries = reader.all_of("Leaderboard", kind="PARADE", first=100)
    is_listed = person.id in [each["player"]["id"] for each in entries]
    assert (reader.ask("Profile", id=person.id)["statistics"]["rank"] is not None) == is_listed
    return is_listed


def test_a_ban_ends_all_that_a_player_and_its_bot_have(operator, idle, name):
    troll, ben = registered(idle, name), idle.guest()
    bot = bot_of(troll)
    games = [start_game([ben, each]) for each in (troll, bot)]
    own, joined, held = open_table(troll), open_table(ben, seats=3), open_table(ben)
    troll.do("JoinGame", inviteCode=joined["inviteCode"])
    ben.do("Challenge", gameId=held["id"], playerId=troll.id)
    troll.ok("QueueForParade", wish={"turnSeconds": 1777})

    with troll.socket() as its, bot.socket() as bots:
        streams = [
            each.answers("GameUpdates", gameId=g["id"])
            for each, g in zip((its, bots), games, strict=True)
        ]
        assert all("data" in next(each) for each in streams)
        operator.ok(BAN, id=troll.id)
        assert list(map(code_that_ends, streams)) == ["UNAUTHENTICATED"] * 2

    assert is_shut_out(troll)
    assert is_shut_out(bot)
    assert [ben.look(game)["status"] for game in games] == ["SCORING"] * 2
    assert [seat["player"]["id"] for seat in ben.look(joined)["seats"]] == [ben.id]
    assert ben.refused("JoinGame", inviteCode=own["inviteCode"]) in ("WRONG_PHASE", "NOT_FOUND")
    assert (
        "is banned"
        in ben.ask("Challenge", gameId=held["id"], playerId=troll.id)["error"]["message"]
    )
    refusal = idle.anonymous().ask("SignIn", name=name, password=PASSWORD)["error"]
    assert (refusal["code"], refusal["message"]) == (
        "FORBIDDEN",
        "The operator has banned this account.",
    )
    assert {troll.id, bot.id} <= {
        each["id"] for each in operator.runs("players", "banned", "--all")
    }

    operator.runs("players", "unban", troll.id, *WHY)
    assert is_shut_out(troll)
    again = signed_in(idle, name)
    assert again.ask("MyTicket") is None
    assert not is_shut_out(Person.of(idle, again.ok("RenewBotToken", botId=bot.id)))
    assert troll.id not in [each["id"] for each in operator.runs("players", "banned", "--all")]
    assert actions_on(operator, troll.id) == ["banPlayer", "unbanPlayer"]


def test_the_others_get_their_rematch_without_a_banned_player(operator, idle):
    ada, ben, troll = idle.guests(3)
    game = start_game([ada, ben, troll])
    operator.runs("games", "end", game["id"], *WHY, "--yes")
    operator.ok(BAN, id=troll.id)
    ada.do("Rematch", gameId=game["id"])
    again = ben.do("Rematch", gameId=game["id"])
    assert again["status"] == "PLAYING"
    assert {seat["player"]["id"] for seat in again["seats"]} == {ada.id, ben.id}


def test_a_banned_players_table_leaves_the_lobby_and_its_ticket_finds_nobody(operator, idle):
    troll, ben = idle.guests(2)
    table, wish = open_table(troll, visibility="PUBLIC"), {"turnSeconds": 1779}
    troll.ok("QueueForParade", wish=wish)
    assert table["id"] in [game["id"] for game in ben.all_of("Lobby")]
    operator.ok(BAN, id=troll.id)
    assert table["id"] not in [game["id"] for game in ben.all_of("Lobby")]
    cy = idle.guest()
    for each in (ben, cy):
        each.ok("QueueForParade", wish=wish)
    game = ben.look({"id": eventually(lambda: ben.ask("MyTicket")["gameId"])})
    assert {seat["player"]["id"] for seat in game["seats"]} == {ben.id, cy.id}


def test_a_guest_is_told_until_when_and_is_back_once_the_ban_has_run_out(operator, idle):
    guest = idle.guest()
    ban = operator.runs("players", "ban", guest.id, "--for", "7d", *WHY)["player"]["ban"]
    assert f"until {ban['until'][:10]}" in guest.send("MyTokens")["errors"][0]["message"]
    operator.ok(BAN, id=guest.id, seconds=1)
    eventually(lambda: not is_shut_out(guest))
    assert operator.runs("players", "show", guest.id)["ban"] is None
    game = start_game([guest, idle.guest()])
    assert make_a_move(guest, game)["version"] > game["version"]


def test_a_banned_player_is_off_the_leaderboard_even_as_its_last_game_is_scored(
    operator, idle, own
):
    def score(game):
        scoring = Scoring(game["id"])
        with_store(own, lambda store: Hall(store, ServiceConfig()).jobs.score(scoring, rate))
        assert ben.look(game)["status"] == "FINISHED"

    troll, ben = idle.guests(2)
    first, last = (start_game([troll, ben], rated=True) for _ in range(2))
    for game in (first, last):
        make_a_move(troll, game)
        make_a_move(ben, ben.look(game))
    ben.do("Resign", gameId=first["id"])
    score(first)
    assert is_on_leaderboard(troll, ben)

    operator.ok(BAN, id=troll.id)
    score(last)
    assert not is_on_leaderboard(troll, ben)
    assert is_on_leaderboard(ben, ben)
    [rating] = operator.runs("players", "show", troll.id)["ratings"]
    assert rating["games"] == 2

    operator.ok(BAN, id=troll.id, seconds=1)
    eventually(lambda: not is_shut_out(troll))
    assert is_on_leaderboard(troll, ben)


def test_a_bots_own_ban_outlasts_its_owners_and_not_the_other_way_round(operator, idle):
    owner = idle.guest()
    bad, good = bot_of(owner), bot_of(owner)
    operator.ok(BAN, id=bad.id)
    assert not is_shut_out(owner)
    assert owner.refused("RenewBotToken", botId=bad.id) == "FORBIDDEN"

    operator.ok(BAN, id=owner.id)
    assert "with its owner" in operator.types("players", "unban", good.id, *WHY).output
    operator.runs("players", "unban", owner.id, *WHY)
    assert owner.refused("RenewBotToken", botId=bad.id) == "FORBIDDEN"
    owner.ok("RenewBotToken", botId=good.id)
    assert "not banned" in operator.types("players", "unban", owner.id, *WHY).output


def test_a_recovery_code_does_not_get_around_a_ban(operator, idle, name):
    troll = registered(idle, name)
    code = troll.ok("CreateRecoveryCode", password=PASSWORD)["code"]
    operator.ok(BAN, id=troll.id)
    recovery = {"name": name, "code": code, "newPassword": "another password"}
    assert idle.anonymous().refused("RecoverAccount", **recovery) == "FORBIDDEN"


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"reason": " \n"}, "INVALID_INPUT"),
        ({"reason": "x" * 1001}, "INVALID_INPUT"),
        ({"seconds": 0}, "INVALID_INPUT"),
        ({"id": "player_" + "0" * 24}, "NOT_FOUND"),
        ({"id": "*"}, "NOT_FOUND"),
    ],
)
def test_a_refused_ban_changes_nothing_and_is_not_logged(operator, idle, variables, code):
    guest = idle.guest()
    assert operator.refused(BAN, **{"id": guest.id} | variables) == code
    assert not is_shut_out(guest)
    assert actions_on(operator, guest.id) == []


@pytest.mark.parametrize("request_name", sorted(REQUESTS.keys() - {"rematch with her"}))
def test_a_request_that_began_before_the_ban_makes_nothing(operator, idle, own, request_name):
    scene = Scene(idle)
    operator.ok(BAN, id=scene.ada.id)
    with pytest.raises(Refusal, match=r"banned|revoked|No game that you can see"):
        with_store(own, lambda store: REQUESTS[request_name](Hall(store, ServiceConfig()), scene))


@pytest.mark.slow
def test_the_leader_clears_the_seats_of_a_ban_that_broke_off(idle, tmp_path):
    troll, ben = idle.guests(2)
    game = start_game([troll, ben])
    operation, variables = legal_moves(game)[0]
    with Wire(socket_path(idle.redis_url)) as wire:
        wire.lose_the_answer(to=b"banPlayer", then=wire.go_down)
        site = Site(tmp_path, f"redis://127.0.0.1:{wire.port}", "meeplehall")

        async def ban(store):
            action = Action.new("banPlayer", "Abuse", "local")
            await Hall(store, ServiceConfig()).sanctions.give(action, "bans", troll.id, None)

        with pytest.raises(Refusal):
            with_store(site, ban)
    assert troll.refused(operation, **variables) == "UNAUTHENTICATED"  # Its token was cached.
    assert once(ben, game, status="SCORING")["version"] == game["version"] + 1


@pytest.mark.slow
def test_a_ban_ends_a_providers_jwt_on_another_process(site):
    provider = Provider()
    with web_server(provider.answer) as keys:
        flags = "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE, "--jwks-url", keys
        with site.api(*flags) as api, site.api("--admin-token", ADMIN_TOKEN) as other:
            troll = api.anonymous(jwt := provider.token())
            troll.player = troll.ask("Me")
            game = start_game([troll, api.guest()])
            operation, variables = legal_moves(game)[0]
            with troll.socket() as socket:
                updates = socket.answers("GameUpdates", gameId=game["id"])
                assert "data" in next(updates)
                Operator(other).ok(BAN, id=troll.id)
                assert code_that_ends(updates) == "UNAUTHENTICATED"
            assert troll.refused(operation, **variables) == "UNAUTHENTICATED"
            assert is_shut_out(api.anonymous(provider.token(jti="fresh")))
            assert api.anonymous().refused("SignInWithProvider", jwt=jwt) == "FORBIDDEN"

            Operator(other).runs("players", "unban", troll.id, *WHY)
            assert troll.ask("Me")["id"] == troll.id


def test_a_muted_player_and_its_bots_play_on_but_cannot_chat(operator, idle):
    troll = idle.guest()
    old_bot = bot_of(troll)
    operator.runs("players", "mute", troll.id, *WHY)
    people = [troll, old_bot, bot_of(troll), ben := idle.guest()]
    game = start_game(people)
    say = {"gameId": game["id"], "text": "Hello"}
    assert [each.refused("Say", **say) for each in people[:3]] == ["FORBIDDEN"] * 3
    ben.ok("Say", **say)
    make_a_move(troll, game)

    operator.runs("players", "unmute", troll.id, *WHY)
    for each in people[:3]:
        each.ok("Say", **say)


def test_a_mute_runs_out_by_itself(operator, idle):
    troll = idle.guest()
    say = partial(troll.ask, "Say", gameId=start_game([troll, idle.guest()])["id"], text="Hello")
    operator.runs("players", "mute", troll.id, "--for", "1h", *WHY)
    assert "muted this account until" in say()["error"]["message"]
    operator.runs("players", "mute", troll.id, "--for", "1s", *WHY)
    eventually(lambda: operator.runs("players", "show", troll.id)["mute"] is None)
    assert say()["error"] is None
