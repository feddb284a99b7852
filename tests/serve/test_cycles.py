"""What outlives one look of the garbage collector must be freed by its reference count."""

import signal
import sys
from contextlib import ExitStack

import pytest

from tests.support.playing import play_on, start_game
from tests.support.waiting import eventually
from tests.transports.wires import news, on_every_transport, request, sending

CLIENTS = 20

# A collection's own count leaves out a cycle that is broken by closing one of its generators.
COUNTING_OLD_GARBAGE = """
import gc, itertools, signal
from meeplehall.cli import main

def count(*_, numbers=itertools.count(1)):
    gc.collect()
    gc.unfreeze()
    before = len(gc.get_objects())
    gc.collect()
    after = len(gc.get_objects()) + gc.get_freeze_count()  # Python 3.12 freezes immortal ones.
    print(f"Count {next(numbers)}: {before - after} objects.", flush=True)
    gc.freeze()

signal.signal(signal.SIGUSR1, count)
main()
"""


@pytest.mark.sampled(4)
@on_every_transport
def test_subscribers_who_leave_leave_no_cycles(site, transport):
    def old_garbage(number):
        api.process.send_signal(signal.SIGUSR1)
        return int(api.says(rf"Count {number}: (-?\d+) objects")[1])

    with site.api(command=[sys.executable, "-c", COUNTING_OLD_GARBAGE]) as api:
        people = api.guests(2)
        game = start_game(people)
        body = request("GameUpdates", gameId=game["id"])
        with ExitStack() as stack:
            streams = [
                stack.enter_context(sending(transport, people[0], body)) for _ in range(CLIENTS)
            ]
            play_on(people, game, moves=1)
            assert all("data" in news(stream) for stream in streams)
            old_garbage(1)
        eventually(lambda: api.metrics()["subscribers",] == 0)
        assert old_garbage(2) < CLIENTS
