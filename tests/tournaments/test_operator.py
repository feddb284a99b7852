"""Bans, games that the operator ends or voids, and a pause."""

import time

import pytest

from meeplehall.tournaments.pairing import pair_round
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.waiting import eventually
from tests.tournaments.events import Event, registered
from tests.tournaments.test_once import Workers


def act(service, field, **arguments):
    passed = "".join(f'{name}: "{value}", ' for name, value in arguments.items())
    Operator(service).ok(f'mutation {{ {field}({passed}reason: "Why") {{ error {{ code }} }} }}')


def test_a_banned_entrant_loses_its_game_ranks_last_and_is_paired_no_more(service, organiser):
    ada, *others = people = service.guests(4)
    event = Event(organiser, people, rounds=2).start()
    [elsewhere] = (each for each in event.pairings(1) if ada not in event.at(each))
    act(service, "banPlayer", playerId=ada.id)
    event.at(elsewhere)[0].do("Resign", gameId=elsewhere["gameId"])
    assert {person for each in event.decide(2) for person in event.at(each)} == set(others)
    event.once(status="FINISHED")
    assert event.standings("rank", "exit")[0] == (4, "REMOVED")


def test_a_game_that_is_ended_or_voided_gives_no_points(service, organiser):
    event = Event(organiser, service.guests(2), rounds=2).start()
    act(service, "endGame", gameId=event.pairings(1)[0]["gameId"])
    [played] = event.decide(2)
    event.once(status="FINISHED")
    assert event.standings("points") == [(1,), (0,)]
    act(service, "voidGame", gameId=played["gameId"])
    eventually(lambda: event.standings("points") == [(0,), (0,)])
    assert [each["ending"] for each in event.pairings(2)] == ["ANNULLED"]


@pytest.mark.slow
def test_a_round_waits_for_a_pause_to_be_lifted(site):
    with site.api("--admin-token", ADMIN_TOKEN) as api:
        event = Event(registered(api), api.guests(2)).start()
        workers = Workers(site.redis_url, event, site.prefix)
        act(api, "pause")
        workers.run(lambda hall, _: hall.tournaments.advancing.advance(event.id, pair_round))
        assert [each["gameId"] for each in event.look()["pairings"]["nodes"]] == [None]
        assert workers.is_on_the_agenda
        act(api, "resume")
        workers.advance()
        assert event.look()["gamesInPlay"] == 1


@pytest.mark.slow
def test_a_withdrawal_in_a_pause_charges_no_bank_any_of_it(site):
    with site.api("--admin-token", ADMIN_TOKEN) as api:
        people = api.guests(2)
        event = Event(registered(api), people, turnSeconds=0, bankSeconds=600).start()
        began = time.monotonic()
        Workers(site.redis_url, event, site.prefix).advance()
        act(api, "pause")
        before_the_pause = time.monotonic() - began
        time.sleep(1)
        [pairing] = event.pairings(1)
        event.do(event.at(pairing)[1], "WithdrawFromTournament")
        banks = "query($id: ID!) { game(id: $id) { seats { bankSecondsLeft } } }"
        first, _ = people[0].ask(banks, id=pairing["gameId"])["seats"]
    assert 0 < 600 - first["bankSecondsLeft"] < before_the_pause + 0.5
