"""Tournaments from the start to the end, with a worker."""

import asyncio
from datetime import UTC, datetime, timedelta, timezone

import pytest

from meeplehall.client import Client, OpenTo, TournamentFormat, TournamentStatus, play_as_bot
from meeplehall.games import carcassonne
from tests.support.operator import Operator
from tests.support.playing import SHORT_PILE, make_a_move, once
from tests.support.waiting import eventually
from tests.tournaments.events import Event, bot_of


def test_a_world_championship_is_followed_live_from_swiss_rounds_to_the_final(service, organiser):
    clock = {"turnSeconds": 0, "bankSeconds": 900}
    event = Event(organiser, service.guests(5), "Carcassonne", rounds=2, playoff=4, **clock)
    with service.anonymous().socket() as socket:
        updates = socket.subscribe("TournamentUpdates", tournamentId=event.id)
        assert next(updates)["status"] == "OPEN"
        event.start()
        rounds = [event.decide(number) for number in (1, 2, 3, 4)]
        *earlier, last = updates
    assert [len(pairings) for pairings in rounds] == [3, 3, 2, 1]
    assert "RUNNING" in {each["status"] for each in earlier}
    assert (last["status"], last["round"], last["gamesInPlay"]) == ("FINISHED", 4, 0)
    assert [each["round"] for each in last["bracket"]["nodes"]] == [3, 3, 4]
    [champion] = (seat for seat in last["bracket"]["nodes"][-1]["seats"] if seat["advances"])
    assert champion["player"] == last["standings"]["nodes"][0]["player"]
    assert event.standings("rank", "points")[0] == (1, 4)

    text = "query($id: ID!) { game(id: $id) { tournamentId table { turnSeconds bankSeconds } } }"
    assert service.anonymous().ask(text, id=rounds[-1][0]["gameId"]) == {
        "tournamentId": event.id,
        "table": {"turnSeconds": None, "bankSeconds": 900},
    }
    text = """query($id: ID!, $who: ID) { tournament(id: $id) {
      pairings(playerId: $who) { nodes { round } } } }"""
    own = organiser.ask(text, id=event.id, who=champion["player"]["id"])["pairings"]["nodes"]
    assert [each["round"] for each in own] == [1, 2, 3, 4]
    assert organiser.ask(text, id=event.id, who=organiser.id)["pairings"]["nodes"] == []


def test_its_game_is_in_my_games_and_has_no_hint_and_no_taking_back(service, organiser):
    event = Event(organiser, service.guests(2)).start()
    [pairing] = event.pairings(1)
    first, second = event.at(pairing)
    assert [game["id"] for game in second.all_of("MyGames")] == [pairing["gameId"]]
    game = first.look({"id": pairing["gameId"]})
    assert game["activeSeats"] == [game["mySeat"]]
    assert first.refused("HintParade", gameId=game["id"]) == "FORBIDDEN"
    make_a_move(first, game)
    assert first.refused("RequestUndo", gameId=game["id"]) == "FORBIDDEN"


def test_a_rated_parade_tournament_seats_larger_tables(service, organiser):
    people = service.guests(7)
    event = Event(organiser, people, seats=4, rounds=1, rated=True).start()
    assert [len(pairing["seats"]) for pairing in event.decide(1)] == [4, 3]
    event.once(status="FINISHED")
    assert sum(points for [points] in event.standings("points")) == pytest.approx(3.5)
    assert people[0].ask("{ me { rating(kind: PARADE) { games } } }")["rating"]["games"] == 1


def test_an_expansion_brings_its_sixth_seat(service, organiser):
    terms = {"name": "Cup", "seats": 6}
    assert organiser.refused("CreateCarcassonneTournament", tournament=terms) == "INVALID_INPUT"
    event = Event(organiser, service.guests(6), "Carcassonne", {"innsAndCathedrals": True}, seats=6)
    assert [len(pairing["seats"]) for pairing in event.start().decide(1)] == [6]
    event.once(status="FINISHED")


def test_blocks_a_withdrawal_and_a_deletion_stall_no_round(service, organiser):
    ada, ben, cleo, dan = people = service.guests(4)
    event = Event(organiser, people, format="ROUND_ROBIN")
    for other in (ben, cleo, dan):
        other.ok("BlockPlayer", playerId=ada.id)
    event.start().decide(1)
    event.pairings(2)
    event.do(cleo, "WithdrawFromTournament")
    dan.ok("DeleteAccount")

    def resign_to_ada():
        now = event.look()
        for pairing in now["pairings"]["nodes"]:
            seated = {seat["player"]["id"] for seat in pairing["seats"]}
            if pairing["gameId"] and seated == {ada.id, ben.id}:
                ben.ask("Resign", gameId=pairing["gameId"])
        return now["status"] == "FINISHED"

    eventually(resign_to_ada)
    assert event.standings("points")[:2] == [(3,), (2,)]
    assert event.standings("exit") == [(None,), (None,), ("WITHDREW",), ("WITHDREW",)]


@pytest.mark.slow
def test_it_starts_at_its_time_and_ends_though_nobody_comes(service, organiser):
    soon = datetime.now(timezone(timedelta(hours=9))) + timedelta(seconds=2)
    terms = {"startsAt": soon.isoformat(), "turnSeconds": 1, "rounds": 9}
    event, empty = Event(organiser, service.guests(2), **terms), Event(organiser, **terms)
    assert datetime.fromisoformat(event.made["startsAt"]) == soon.astimezone(UTC)
    assert event.once(status="FINISHED")["round"] == 3
    assert sorted(event.standings("points", "exit")) == [(1, "NO_SHOW"), (2, None)]
    assert empty.look()["status"] == "CANCELLED"


def test_the_next_round_waits_for_the_break(service, organiser):
    event = Event(organiser, service.guests(2), rounds=2, breakSeconds=3600).start()
    event.decide(1)
    waiting = event.once(gamesInPlay=0)
    assert (waiting["status"], waiting["round"]) == ("RUNNING", 1)
    left = datetime.fromisoformat(waiting["nextRoundAt"]) - datetime.now(UTC)
    assert timedelta(minutes=50) < left <= timedelta(hours=1)


def test_the_organiser_cannot_end_a_game_by_removing_or_cancelling(service, organiser):
    event = Event(organiser, [organiser, ben := service.guest()], rounds=3).start()
    game = {"id": event.pairings(1)[0]["gameId"]}
    event.do(organiser, "RemoveEntrant", playerId=ben.id)
    assert event.do(organiser, "CancelTournament")["status"] == "CANCELLED"
    assert ben.look(game)["status"] == "PLAYING"
    once(ben, organiser.do("Resign", gameId=game["id"]), status="FINISHED")
    assert event.once(gamesInPlay=0)["round"] == 1
    assert event.standings("rank", "points") == [(1, 0), (2, 1)]


def test_the_operator_runs_one_from_a_terminal_and_each_step_is_logged(service):
    operator, (ada, ben, cleo) = Operator(service), service.guests(3)

    def change(*words):
        return operator.runs("tournaments", *words, "--reason", "An event")["tournament"]

    terms = "name=2030", "format=knockout", "byInvitation=True", "turnSeconds=600"
    made = change("create-carcassonne", *terms, "--rule", "farmers=true")
    assert (made["name"], made["format"]) == ("2030", "KNOCKOUT")
    assert made["id"] in [each["id"] for each in operator.runs("tournaments", "list", "--all")]
    for each in (ada, ben, cleo):
        each.ok("JoinTournament", tournamentId=made["id"], inviteCode=made["inviteCode"])
    assert ada.refused("StartTournament", tournamentId=made["id"]) == "FORBIDDEN"
    assert change("remove", made["id"], cleo.id)["entrantCount"] == 2
    assert change("start", made["id"])["status"] == "RUNNING"
    [game] = eventually(lambda: ada.all_of("MyGames"))
    assert ada.look(game)["rules"]["farmers"]
    assert ben.id in operator.types("tournaments", "show", made["id"]).stdout
    assert change("cancel", made["id"], "--yes")["status"] == "CANCELLED"
    assert operator.types("tournaments", "start", made["id"], "--reason", "Again").exit_code == 1
    assert [
        (it["action"], it["detail"]) for it in operator.runs("audit", "--about", made["id"])
    ] == [
        ("cancelTournament", None),
        ("startTournament", None),
        ("removeEntrant", cleo.id),
        ("createCarcassonneTournament", None),
    ]


def test_bots_enter_and_play_with_the_python_client(service, organiser):
    bots = [bot_of(organiser) for _ in range(3)]

    async def take_part(bot, tournament_id, has_joined):
        async with Client(service.url, bot.token) as client:
            assert tournament_id in [each.id for each in await client.tournaments.open()]
            await client.tournaments.join(tournament_id)
            await has_joined.wait()
            await play_as_bot(client, carcassonne=lambda view, moves: moves[0])

    async def organise():
        async with Client(service.url, organiser.token) as client, asyncio.TaskGroup() as group:
            made = await client.tournaments.create(
                carcassonne.Options(tiles=tuple(SHORT_PILE)),
                "Bots",
                format=TournamentFormat.ROUND_ROBIN,
                open_to=OpenTo.BOTS,
            )
            has_joined = asyncio.Barrier(4)
            playing = [group.create_task(take_part(bot, made.id, has_joined)) for bot in bots]
            await has_joined.wait()
            await client.tournaments.start(made.id)
            *_, last = [each async for each in client.tournaments.watch(made.id)]
            for task in playing:
                task.cancel()
            assert await client.tournaments.get(made.id) == last
            return last, await client.tournaments.standings(made.id)

    last, standings = asyncio.run(organise())
    assert (last.status, last.round) == (TournamentStatus.FINISHED, 3)
    assert {each.player.id for each in standings} == {bot.id for bot in bots}
    assert sum(each.points for each in standings) == 3
