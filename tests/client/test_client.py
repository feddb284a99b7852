"""meeplehall.client against a real server."""

import asyncio
import socket
from contextlib import aclosing
from random import Random

import pytest

from meeplehall.client import (
    BotLevel,
    Client,
    ErrorCode,
    Refusal,
    Status,
    TimeoutAction,
    play_as_bot,
)
from meeplehall.games import carcassonne, parade
from meeplehall.games.chance import Chance
from tests.support.playing import SHORT_PILE, open_table
from tests.support.service import Service
from tests.support.waiting import PATIENCE
from tests.support.wire import Wire

ALL_ON = carcassonne.Variant(farmers=True, river=False, abbots=True)
EXPANDED = carcassonne.Variant(farmers=True, inns_and_cathedrals=True, traders_and_builders=True)


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, PATIENCE))


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (parade.RULES, parade.Options(parade.ALL_CARDS)),
        (carcassonne.RULES, carcassonne.Options(ALL_ON, ("B", "Eg", "C", *SHORT_PILE * 3))),
        (carcassonne.RULES, carcassonne.Options(EXPANDED, ("E", "TO", "U", "ICg", "TN") * 8)),
    ],
    ids=["parade", "carcassonne", "expansions"],
)
def test_a_client_gets_the_very_views_and_moves_that_the_rules_give(service, rules, options):
    async def play():
        rng, state = Random(3), rules.start(options, 2, 0, Chance(b"", "")).state
        async with Client(service.url) as ada, Client(service.url) as ben:
            await ada.sign_in_as_guest("Ada")
            await ben.sign_in_as_guest("Ben")
            table = await ada.create_game(options, seats=3, first_seat=0)
            await ben.join(table.invite_code)
            await ada.start(table.id)
            while turn := rules.turn(state):
                seat = turn.seats[-1]
                game = await (ada, ben)[seat].game(table.id)
                assert game.view == rules.view(state, seat)
                assert game.moves == rules.legal_moves(game.view)
                move = rng.choice(game.moves)
                await (ada, ben)[seat].play(game, move)
                state = rules.play(state, seat, move).state
            *_, last = [game async for game in ada.watch(table.id)]
        assert last.result.scores == list(rules.score(state).scores)

    run(play())


def test_refusals_are_raised_with_their_code(idle):
    async def be_refused():
        async with Client(idle.url) as client:
            with pytest.raises(Refusal, match="signInAsGuest"):
                await anext(client.turns())
            await client.sign_in_as_guest("Ada")
            with pytest.raises(Refusal, match="2 to 6") as refusal:
                await client.create_game(parade.Options(), seats=9)
            assert refusal.value.code is ErrorCode.INVALID_INPUT
            assert await client.game("none") is None

    run(be_refused())


def test_a_client_can_open_a_table_with_a_chess_clock(idle):
    host = idle.guest()

    async def create():
        async with Client(idle.url, host.token) as client:
            return await client.create_game(
                parade.Options(), bank_seconds=900, on_timeout=TimeoutAction.FORFEIT
            )

    query = "query($id: ID!) { game(id: $id) { table { turnSeconds bankSeconds onTimeout } } }"
    assert host.ask(query, id=run(create()).id) == {
        "table": {"turnSeconds": None, "bankSeconds": 900, "onTimeout": "FORFEIT"}
    }


def test_a_wrong_address_is_an_error_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/graphql"
        with pytest.raises(ConnectionError, match=f"No Meeplehall answers at {url}"):
            run(Client(url).__aenter__())


def test_a_change_whose_answer_is_lost_is_retried_and_counts_once(idle):
    async def add_a_bot(wire):
        async with Client(f"http://127.0.0.1:{wire.port}/graphql", idle.guest().token) as client:
            game = await client.create_game(parade.Options(), seats=4)
            wire.lose_the_answer(saying=b"addBot")
            return await client.add_bot(game.id)

    with Wire(idle.port) as wire:
        assert len(run(add_a_bot(wire)).players) == 2
        assert wire.answers_lost == 1


@pytest.mark.slow
def test_a_bot_and_a_watcher_miss_nothing_on_a_connection_that_keeps_breaking(service):
    async def play(wire):
        def choose(view, moves):
            if view.deck_size % 10 < 2:
                wire.cut()
            return moves[0]

        url = f"http://127.0.0.1:{wire.port}/graphql"
        async with Client(url, service.guest().token) as owner:
            robo, token = await owner.create_bot("Robo")
            async with Client(url, token) as bot:
                playing = asyncio.create_task(play_as_bot(bot, parade=choose))
                game = await bot.create_game(parade.Options())
                await bot.add_bot(game.id, BotLevel.EASY)
                seen = [now async for now in bot.watch(game.id, after_version=0)]

                table = await owner.create_game(carcassonne.Options())
                table = await owner.challenge(table.id, robo.id)
                declined = await anext(owner.watch(table.id, table.version))
                playing.cancel()
        assert [now.version for now in seen] == list(range(1, len(seen) + 1))
        assert seen[-1].status is Status.FINISHED
        assert (declined.challenged, len(declined.players)) == ([], 1)

    with Wire(service.port) as wire:
        run(play(wire))


@pytest.mark.slow
def test_a_client_waits_out_a_restart_of_the_server(tmp_path):
    async def outlast(first):
        async with Client(first.url, first.guest().token) as client:
            game = await client.create_game(parade.Options(), seats=3)
            updates = client.watch(game.id)
            assert (await anext(updates)).version == 1
            await asyncio.to_thread(first.stop)
            adding = asyncio.create_task(client.add_bot(game.id))
            with await asyncio.to_thread(Service, tmp_path, port=first.port):
                assert (await adding).version == (await anext(updates)).version == 2
                await updates.aclose()
                await client.__aexit__()

    with Service(tmp_path) as first:
        run(outlast(first))


def test_signing_in_does_not_end_an_open_watch(idle):
    async def watch(host):
        table = open_table(host, visibility="UNLISTED")
        async with Client(idle.url) as client, aclosing(client.watch(table["id"])) as updates:
            await anext(updates)
            await client.sign_in_as_guest("Ben")
            await client.join(table["inviteCode"])
            assert (await anext(updates)).my_seat == 1

    run(watch(idle.guest()))


def test_a_request_that_is_too_large_is_not_tried_for_ever(idle):
    async def overdo():
        async with Client(idle.url) as client:
            with pytest.raises(Refusal, match="larger than the server takes"):
                await client.sign_in_as_guest("x" * 300_000)
            assert await client.me() is None

    run(overdo())


def test_a_client_takes_a_move_back_and_resigns(service):
    async def play():
        async with Client(service.url) as ada, Client(service.url) as ben:
            await ada.sign_in_as_guest("Ada")
            await ben.sign_in_as_guest("Ben")
            table = await ada.create_game(parade.Options(), first_seat=0)
            await ben.join(table.invite_code)
            before = await ada.game(table.id)
            await ada.play(before, before.moves[0])
            await ada.request_undo(table.id)
            asked = await ben.game(table.id)
            await ben.answer_undo(table.id, asked.undo_to_answer, agree=True)
            assert (await ada.game(table.id)).view == before.view
            await ada.resign(table.id)
            *_, last = [game async for game in ben.watch(table.id)]
            assert last.result.ranks == [2, 1]

    run(play())
