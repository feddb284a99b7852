"""A bot enters tournaments, and plays their games."""

import asyncio
from contextlib import suppress
from uuid import uuid4

import pytest

from meeplehall.client import Client, Enter, Refusal, play_as_bot
from meeplehall.games import parade
from tests.client.bots import Bot
from tests.support.waiting import eventually

CREATE = """mutation($tournament: TournamentInput!%s) {
  create%sTournament(tournament: $tournament%s) { tournament { id inviteCode } error { message } }
}"""
START = "mutation($id: ID!) { startTournament(tournamentId: $id) { error { message } } }"
LOOK = "query($id: ID!) { tournament(id: $id) { status entrantCount } }"


def registered(service):
    (person := service.guest()).ok("Register", name=uuid4().hex[:12], password="a password")
    return person


def create(organiser, rules=None, **terms):
    """For Carcassonne if it has rules."""
    parts = (", $rules: CarcassonneRulesInput!", "Carcassonne", ", rules: $rules")
    text = CREATE % (("", "Parade", "") if rules is None else parts)
    values = {} if rules is None else {"rules": rules}
    tournament = {"name": "Cup", "openTo": "BOTS"} | terms
    return organiser.ok(text, tournament=tournament, **values)["tournament"]


def test_bots_enter_a_tournament_by_its_id_and_play_it_to_the_end(service, tmp_path):
    cup = create(organiser := registered(service), byInvitation=True, turnSeconds=9)
    other_game = create(organiser, rules={}, byInvitation=True)
    ways = [Enter("none"), *(Enter(it["id"], it["inviteCode"]) for it in (other_game, cup))]
    arguments = f"parade=first, seek={ways}"
    with Bot(service, tmp_path, arguments) as one, Bot(service, tmp_path, arguments) as two:
        for bot in (one, two):
            bot.says(f"(?s)Could not enter none.*no function for carcassonne.*Entered {cup['id']}")
        organiser.ok(START, id=cup["id"])
        eventually(lambda: organiser.ask(LOOK, id=cup["id"])["status"] == "FINISHED")
    [game] = one.games()
    assert one.owner.look(game)["result"]["reason"] == "PLAYED_OUT"


@pytest.mark.slow
def test_a_bot_enters_the_public_tournaments_that_suit_it_up_to_its_limit(site, tmp_path):
    with site.api() as api:
        suitable = [create(registered(api), rules={"farmers": True}) for _ in range(3)]
        unsuitable = [
            create(registered(api), rules={"innsAndCathedrals": True}),
            create(registered(api), rules={"tiles": ["E", "U", "V"]}),
            create(registered(api), rules={}, turnSeconds=1),
            create(registered(api), rules={}, openTo="PEOPLE"),
            create(registered(api)),
        ]

        def entrants():
            cups = (*suitable, *unsuitable)
            return [api.anonymous().ask(LOOK, id=cup["id"])["entrantCount"] for cup in cups]

        with Bot(api, tmp_path, "carcassonne=first, seek=[Enter(at_most=2)]") as bot:
            bot.says("(?s)Entered.*Entered")
        assert entrants() == [0, 1, 1, 0, 0, 0, 0, 0]

        async def restart():
            async with Client(api.url, bot.account.token) as client:
                with suppress(TimeoutError):
                    playing = play_as_bot(client, carcassonne=min, seek=[Enter(at_most=2)])
                    await asyncio.wait_for(playing, 2)

        asyncio.run(restart())
        assert entrants() == [0, 1, 1, 0, 0, 0, 0, 0]


def test_a_rate_limit_on_a_tournament_says_how_long_to_wait(site):
    async def create_two(api):
        async with Client(api.url, registered(api).token) as client:
            for name in ("Cup", "Plate"):
                await client.tournaments.create(parade.Options(), name)

    with site.api(MEEPLEHALL_LIMIT="new_tournaments=1") as api, pytest.raises(Refusal) as refused:
        asyncio.run(create_two(api))
    assert refused.value.retry_after > 60
