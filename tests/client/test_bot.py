"""`run_bot` among strangers: what it accepts, how it fails, and how it finds games."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from operator import itemgetter

import pytest

from meeplehall.client import Challenge, Client, Queue, play_as_bot
from meeplehall.client.game import DIALECTS
from meeplehall.games import parade
from meeplehall.store.redis.keys import Keys
from tests.client.bots import Bot
from tests.support.people import Person
from tests.support.playing import DECK, once, open_table, play_my_seat
from tests.support.waiting import PATIENCE, eventually

BOT_FIRST = {"firstSeat": 1}


def test_a_bot_as_it_was_released_declines_what_could_harm_it_and_says_why(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=first, carcassonne=first") as bot:
        for kind, rules, terms, cause in [
            ("Carcassonne", {"tiles": ["E", "U", "V"]}, {}, "presets=True"),
            ("Parade", {"deck": DECK}, {}, "presets=True"),
            ("Carcassonne", {"innsAndCathedrals": True}, {}, "expansions=True"),
            ("Carcassonne", {"tradersAndBuilders": True}, {}, "expansions=True"),
            ("Parade", {}, {"turnSeconds": 1, "rated": True}, "a turn has 1 s"),
            ("Parade", {}, {"bankSeconds": 60, "rated": True}, "a turn has 1.5 s"),
        ]:
            table = open_table(host := idle.guest(), kind, rules, **terms)
            assert not bot.accepts(host, table)
            bot.says(f"Declined {table['id']} .*{cause}")
        for table in [
            open_table(host, "Carcassonne", {"farmers": True, "river": True, "abbots": True}),
            open_table(host, turnSeconds=10, rated=True),
            open_table(host, turnSeconds=1, bankSeconds=600),
        ]:
            assert bot.accepts(host, table)


def test_its_owner_can_try_a_bot_on_terms_that_a_stranger_cannot(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=first") as bot:
        for host in (bot.owner, idle.guest()):
            table = open_table(host, rules={"deck": DECK}, turnSeconds=5)
            assert bot.accepts(host, table) is (host is bot.owner)


def test_a_bot_sees_the_terms_and_a_fault_in_its_answer_is_a_no(idle, tmp_path):
    accept = "lambda game: game.players[0].name == 'Ada' and 1 / (game.terms.seats - 3) < 0"
    with Bot(idle, tmp_path, f"parade=first, accept={accept}") as bot:
        ada, ben = idle.guest("Ada"), idle.guest("Ben")
        assert not bot.accepts(ada, open_table(ada, seats=3))
        bot.says("ZeroDivisionError")
        assert not bot.accepts(ben, open_table(ben))
        assert not bot.accepts(ada, open_table(ada, turnSeconds=1))
        assert bot.accepts(ada, open_table(ada))


def test_a_stranger_cannot_hold_more_rated_clocks_against_a_bot_than_it_allows(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=first, policy=Policy(max_timed_games=2)") as bot:
        host = idle.guest()
        tables = [open_table(host, seats=3, rated=True, turnSeconds=10) for _ in range(3)]
        assert [bot.accepts(host, table) for table in tables] == [True, True, False]
        assert bot.accepts(host, open_table(host, rated=True, turnSeconds=86_400))
        host.do("CancelGame", gameId=tables[0]["id"])
        assert bot.accepts(host, tables[2])


FAULTS = """
faults = [
    lambda: 1 / 0,
    lambda: next(iter([])),
    lambda: None,
    lambda: carcassonne.SkipMeeple(),
    lambda: carcassonne.PlaceTile(50, 50, 0),
    lambda: carcassonne.PlaceTile(object(), 0, 0),
    lambda: carcassonne.PlaceTile("one", 0, 0),
    lambda: parade.PlayCard(parade.ALL_CARDS[0]),
]

def faulty(view, moves):
    return faults.pop()() if faults and view.drawn and view.phase == "PLACE_TILE" else moves[-1]
"""


def test_a_function_that_fails_in_any_way_costs_one_random_move(service, tmp_path):
    arguments = "carcassonne=faulty, policy=Policy(presets=True)"
    with Bot(service, tmp_path, arguments, FAULTS) as bot:
        table = open_table(host := service.guest(), "Carcassonne", {"tiles": ["E", "U", "V"] * 6})
        assert bot.accepts(host, table)
        assert play_my_seat(host, table)["result"]["reason"] == "PLAYED_OUT"
        assert bot.log.count(f"failed in {table['id']}, and makes a random move") == 8
        assert bot.stop() == 0


def test_a_game_that_the_client_cannot_read_costs_no_other(idle, monkeypatch, caplog):
    bot, host = Person.of(idle, idle.guest().ok("CreateBot", name="Robo")), idle.guest()
    strange = open_table(host, "Carcassonne", **BOT_FIRST)
    host.do("Challenge", gameId=strange["id"], playerId=bot.id)
    bot.do("AnswerChallenge", gameId=strange["id"], accept=True)
    # As if the server had tiles that this client has never heard of.
    unknowing = replace(DIALECTS["CarcassonneGame"], read_view=itemgetter("no such tile"))
    monkeypatch.setitem(DIALECTS, "CarcassonneGame", unknowing)

    async def play():
        async with Client(idle.url, bot.token) as client, asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(play_as_bot(client, parade=lambda _, moves: moves[0]))
            await asyncio.to_thread(eventually, lambda: f"read {strange['id']}" in caplog.text)
            table = open_table(host, **BOT_FIRST)
            host.do("Challenge", gameId=table["id"], playerId=bot.id)
            await asyncio.to_thread(once, host, table, activeSeats=[0])
            playing.cancel()

    asyncio.run(play())


HANGING = """
def hang(view, moves):
    Path("hanging").touch()
    time.sleep(1000)
"""


def test_a_call_that_never_returns_holds_up_no_other_game_beyond_its_turn(idle, tmp_path):
    arguments = "parade=first, carcassonne=hang, policy=Policy(min_turn_seconds=1)"
    with Bot(idle, tmp_path, arguments, HANGING) as bot:
        host = idle.guest()
        assert bot.accepts(host, open_table(host, "Carcassonne", turnSeconds=2, **BOT_FIRST))
        eventually((bot.folder / "hanging").exists)
        once(host, start_with(bot, host, 2), activeSeats=[0])
        assert bot.stop() == 0


WAITING = """
def wait(view, moves):
    Path(f"thinking {len(view.hand_sizes)} {os.getpid()}").touch()
    while not Path("go").exists():
        time.sleep(0.01)
    with open("order", "a") as order:
        order.write(str(len(view.hand_sizes)))
    return moves[0]
"""


def start_with(bot, host, seats, **terms):
    """A game in which the bot is to move. Its size tells it apart."""
    table = open_table(host, seats=seats, **BOT_FIRST, **terms)
    assert bot.accepts(host, table)
    for _ in range(seats - 2):
        host.do("AddBot", gameId=table["id"])
    return table


@pytest.mark.parametrize("processes", [False, True])
def test_a_bot_thinks_in_several_games_at_once(idle, tmp_path, processes):
    with Bot(idle, tmp_path, f"parade=wait, at_once=2, processes={processes}", WAITING) as bot:
        host = idle.guest()
        tables = [start_with(bot, host, seats) for seats in (2, 3)]
        eventually(lambda: len(list(bot.folder.glob("thinking *"))) == 2)
        assert len({f.name.split()[2] for f in bot.folder.glob("thinking *")}) == 1 + processes
        (bot.folder / "go").touch()
        for table, seat in zip(tables, (0, 2), strict=True):
            once(host, table, activeSeats=[seat])
        assert bot.stop() == 0
    assert "Traceback" not in bot.log


def test_by_default_it_thinks_in_one_game_at_a_time_and_rated_clocks_come_first(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=wait", WAITING) as bot:
        host = idle.guest()
        start_with(bot, host, 2)
        eventually(lambda: list(bot.folder.glob("thinking *")))
        last = start_with(bot, host, 3)
        start_with(bot, host, 4, turnSeconds=300)
        start_with(bot, host, 5, turnSeconds=900, rated=True)
        assert bot.accepts(host, open_table(host, seats=3))  # By now it has had all notices.
        assert len(list(bot.folder.glob("thinking *"))) == 1
        (bot.folder / "go").touch()
        once(host, last, activeSeats=[2])
        assert (bot.folder / "order").read_text() == "2543"


def test_a_process_that_dies_costs_one_move(idle, tmp_path):
    dying = "def die(view, moves):\n    os._exit(1)"
    with Bot(idle, tmp_path, "parade=die, processes=True", dying) as bot:
        host = idle.guest()
        for _ in range(2):
            once(host, start_with(bot, host, 2), activeSeats=[0])


@pytest.mark.slow
def test_bots_that_queue_meet_again_and_again_and_leave_no_ticket(service, tmp_path):
    arguments = "parade=first, seek=[Queue(parade.Options(), turn_seconds=777)]"
    with Bot(service, tmp_path, arguments) as one:
        with Bot(service, tmp_path, arguments):
            one.says(r"(?s)(is over: 'Robo 1' \d+, 'Robo 2' \d+.*){2}")
        for game in one.games(statuses=["PLAYING"]):
            one.account.ask("Resign", gameId=game["id"])
        assert one.stop() == 0
    assert one.account.ask("MyTicket")["status"] != "WAITING"
    assert len(one.games(statuses=["FINISHED"], rated=True)) >= 2


def test_a_bot_that_is_stopped_leaves_the_queue(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=first, seek=[Queue(parade.Options(), seats=6)]") as bot:
        eventually(lambda: bot.account.ask("MyTicket"))
        assert bot.stop() == 0
    assert bot.account.ask("MyTicket")["status"] == "CANCELLED"


def test_a_search_that_is_cancelled_at_any_moment_leaves_no_ticket_or_table(idle):
    owner = idle.guest()
    bot, silent = (Person.of(idle, owner.ok("CreateBot", name="Robo")) for _ in range(2))
    ways = Queue(parade.Options(), seats=6), Challenge(parade.Options(), opponents=[silent.id])

    async def cancel_early():
        async with Client(idle.url, bot.token) as client:
            for way, milliseconds in product(ways, [*range(0, 40, 2), 1000]):
                with suppress(TimeoutError):
                    playing = play_as_bot(client, parade=min, seek=[way])
                    await asyncio.wait_for(playing, milliseconds / 1000)
                assert (bot.ask("MyTicket") or {}).get("status") != "WAITING"

    with silent.socket() as socket:
        socket.subscribe("MyChallenges")
        eventually(lambda: silent.player in owner.all_of("OnlineBots"))
        asyncio.run(cancel_early())
    assert bot.ask("MyTicket")["status"] == "CANCELLED"
    assert {game["status"] for game in bot.all_of("MyGames")} == {"ABANDONED"}


@pytest.mark.slow
def test_a_bot_challenges_those_online_and_asks_one_that_declines_only_once(service, tmp_path):
    with (
        Bot(service, tmp_path, "carcassonne=first", name="Unwilling") as unwilling,
        Bot(service, tmp_path, "parade=first", name="Willing") as willing,
    ):
        ways = [
            f"Challenge(parade.Options(), opponents=[{it.id!r}])" for it in (unwilling, willing)
        ]
        with Bot(service, tmp_path, f"parade=first, seek=[{', '.join(ways)}]") as bot:
            bot.says(r"(?s)'Unwilling' did not accept.*(is over: 'Robo' \d+, 'Willing'.*){2}")
            assert bot.stop() == 0
    assert unwilling.log.count("Declined") == 1
    assert bot.games(statuses=["WAITING"]) == []


def test_a_wish_that_is_refused_is_logged_and_the_bot_plays_on(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=first, seek=[Queue(parade.Options(), seats=9)]") as bot:
        bot.says("Queue failed: Parade seats 2 to 6, not 9")
        once(host := idle.guest(), start_with(bot, host, 2), activeSeats=[0])


@pytest.mark.slow
def test_a_bot_waits_out_a_rate_limit_at_its_start_and_when_it_subscribes(site, caplog):
    with site.api(MEEPLEHALL_LIMIT="requests=1000") as api:
        bot = Person.of(api, api.guest().ok("CreateBot", name="Robo"))
        table = open_table(host := api.guest(), **BOT_FIRST)
        host.do("Challenge", gameId=table["id"], playerId=bot.id)
        spend = partial(site.redis.set, Keys(site.prefix).rate("requests", bot.id), 1000, ex=2)

        def spend_again_once_ready(record):
            return "is ready" not in record.msg or spend()

        async def play():
            async with Client(api.url, bot.token) as client, asyncio.TaskGroup() as tasks:
                spend()
                playing = tasks.create_task(play_as_bot(client, parade=lambda _, moves: moves[0]))
                await asyncio.to_thread(once, host, table, activeSeats=[0])
                playing.cancel()

        caplog.set_level("INFO", "meeplehall.client")
        caplog.handler.addFilter(spend_again_once_ready)
        try:
            asyncio.run(play())
        finally:
            caplog.handler.removeFilter(spend_again_once_ready)
    assert re.search("(?s)Waiting.*is ready.*Waiting.*Waiting.*Accepted", caplog.text)


def test_a_bot_ends_with_a_message_when_it_is_deleted(idle, tmp_path):
    with Bot(idle, tmp_path, "parade=first") as bot:
        bot.says("is ready")
        bot.owner.ok("DeleteBot", botId=bot.id)
        assert bot.process.wait(PATIENCE) == 1
    assert bot.log.splitlines()[-1].startswith("Error: ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"at_once": 0}, "1 or more"),
        ({"seek": [Queue(parade.Options())]}, "give a function as `parade`"),
        ({"parade": lambda view, moves: moves[0], "processes": True}, "top level"),
    ],
)
def test_a_mistake_that_would_spoil_every_game_is_raised_at_once(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        asyncio.run(play_as_bot(Client(), **arguments))
