"""Opening, filling and starting a table."""

import pytest

from tests.support.playing import DECK, open_table, start_game


def names(game):
    return [seat["player"]["name"] for seat in game["seats"]]


def test_a_table_starts_when_its_last_seat_is_taken(idle):
    ada, ben, cy = (idle.guest(name) for name in ("Ada", "Ben", "Cy"))
    game = open_table(ada, seats=3, firstSeat=2)
    assert (game["version"], game["status"], game["mySeat"]) == (1, "WAITING", 0)
    assert (game["phase"], game["activeSeats"], game["myHand"]) == (None, [], [])
    assert ben.do("JoinGame", inviteCode=game["inviteCode"])["status"] == "WAITING"
    game = cy.do("JoinGame", inviteCode=game["inviteCode"])
    assert (game["version"], game["status"], game["activeSeats"]) == (3, "PLAYING", [2])
    assert names(game) == ["Ada", "Ben", "Cy"]
    assert len({seat["id"] for seat in game["seats"]}) == 3
    assert idle.guest().refused("JoinGame", inviteCode=game["inviteCode"]) == "GAME_FULL"


def test_a_table_is_private_and_for_two_unless_asked_otherwise(idle):
    game = idle.guest().do("""mutation { createCarcassonneGame {
      game { table { seats visibility } rules { farmers river abbots } }
      error { code }
    } }""")
    assert game["table"] == {"seats": 2, "visibility": "PRIVATE"}
    assert not any(game["rules"].values())


def test_joining_again_keeps_ones_seat(idle):
    people = idle.guests(2)
    game = start_game(people)
    again = people[1].do("JoinGame", inviteCode=game["inviteCode"])
    assert (again["mySeat"], again["version"]) == (1, game["version"])


def test_case_spaces_and_dashes_in_an_invite_code_do_not_matter(idle):
    code = open_table(idle.guest())["inviteCode"]
    typed = f" {code[:3].lower()}-{code[3:6]}\u00a0{code[6:8]}\u2013{code[8:]}\n"
    assert idle.guest().do("JoinGame", inviteCode=typed)["mySeat"] == 1


@pytest.mark.parametrize("code", ["", "NOSUCHCODE", "*", "\ud800"])
def test_an_unknown_invite_code_is_not_found(idle, code):
    assert idle.guest().refused("JoinGame", inviteCode=code) == "NOT_FOUND"


def test_an_early_start_closes_the_empty_seats(idle):
    host, guest = idle.guests(2)
    game = open_table(host, seats=5, firstSeat=4)
    assert host.refused("StartGame", gameId=game["id"]) == "WRONG_PHASE"
    guest.do("JoinGame", inviteCode=game["inviteCode"])
    assert guest.refused("StartGame", gameId=game["id"]) == "FORBIDDEN"
    assert guest.refused("AddBot", gameId=game["id"]) == "FORBIDDEN"
    game = host.do("StartGame", gameId=game["id"])
    assert (game["status"], game["table"]["seats"], game["deckSize"]) == ("PLAYING", 2, 50)
    assert game["activeSeats"] in ([0], [1])
    assert host.refused("StartGame", gameId=game["id"]) == "WRONG_PHASE"
    assert host.refused("AddBot", gameId=game["id"]) == "GAME_FULL"


def test_the_host_seats_built_in_bots(idle):
    host = idle.guest()
    game = open_table(host, seats=3)
    host.do("AddBot", gameId=game["id"], level="HARD")
    game = host.do("AddBot", gameId=game["id"], level="HARD")
    bot = {
        "id": "bot_hard",
        "name": "Hard bot",
        "isBot": True,
        "isGuest": False,
        "botLevel": "HARD",
        "botSkill": None,
    }
    assert [seat["player"] for seat in game["seats"][1:]] == [bot, bot]
    assert game["status"] == "PLAYING"


def test_each_game_has_its_own_shuffle_and_lot(idle):
    people = idle.guests(2)
    games = [start_game(people, firstSeat=None) for _ in range(30)]
    assert {game["activeSeats"][0] for game in games} == {0, 1}
    assert len({str([game["myHand"], game["parade"]]) for game in games}) == 30
    assert not any(game["presetOrder"] for game in games)


@pytest.mark.parametrize(
    ("kind", "table", "rules", "cause"),
    [
        ("Parade", {"seats": 1}, {}, "2 to 6"),
        ("Parade", {"seats": 7}, {}, "2 to 6"),
        ("Carcassonne", {"seats": 6}, {}, "2 to 5"),
        ("Parade", {"firstSeat": 2}, {}, "0 to 1"),
        ("Parade", {"firstSeat": -1}, {}, "0 to 1"),
        ("Parade", {"turnSeconds": 0}, {}, "14 days"),
        ("Parade", {"turnSeconds": 1_209_601}, {}, "14 days"),
        ("Parade", {"bankSeconds": 0}, {}, "bankSeconds is from 1"),
        ("Parade", {"turnSeconds": 5, "bankSeconds": 1_209_601}, {}, "bankSeconds is from 1"),
        ("Parade", {"rated": True}, {"deck": DECK}, "never rated"),
        ("Parade", {}, {"deck": []}, "all 66"),
        ("Parade", {}, {"deck": [*DECK[1:], DECK[1]]}, "twice"),
        ("Carcassonne", {}, {"tiles": ["Z"]}, "'Z'"),
        ("Carcassonne", {}, {"tiles": ["\ud800"]}, "no tile of kind"),
        ("Carcassonne", {}, {"tiles": ["U"] * 84}, "83"),
    ],
)
def test_an_impossible_table_is_refused_with_the_cause(idle, kind, table, rules, cause):
    error = idle.guest().ask(f"Create{kind}Game", table=table, rules=rules, requestId="1")["error"]
    assert error["code"] == "INVALID_INPUT"
    assert cause in error["message"]


def test_a_private_game_looks_like_no_game_to_others(idle):
    game, stranger = open_table(idle.guest()), idle.guest()
    for game_id in (game["id"], "game_" + "0" * 24, "*"):
        assert stranger.ask("Game", id=game_id) is None
        assert idle.anonymous().ask("Game", id=game_id) is None
        assert stranger.ask("StartGame", gameId=game_id) == {
            "game": None,
            "error": {"code": "NOT_FOUND", "message": "No game that you can see has this id."},
        }
        with stranger.socket() as socket:
            assert socket.fails("GameUpdates", gameId=game_id) == "NOT_FOUND"


@pytest.mark.parametrize(("visibility", "shows_code"), [("UNLISTED", False), ("PUBLIC", True)])
def test_anyone_may_watch_a_game_that_is_not_private(idle, visibility, shows_code):
    game = start_game(idle.guests(2), visibility=visibility)
    for watcher in (idle.anonymous(), idle.guest()):
        seen = watcher.look(game)
        assert (seen["mySeat"], seen["myHand"], seen["legalPlays"]) == (None, None, [])
        assert seen["parade"] == game["parade"]
        assert seen["inviteCode"] == (game["inviteCode"] if shows_code else None)
