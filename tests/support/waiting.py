"""Waiting for other processes. The limits only end a hang; no test measures speed."""

import time

PATIENCE = 60


def eventually(check, patience=PATIENCE):
    """The first result of `check` that is true."""
    deadline = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result
