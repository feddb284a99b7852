"""Services that tests share. Each is a real process on a real store."""

import os
import re
import signal
import sys
from collections import Counter

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.operator import ADMIN_TOKEN, Operator  # noqa: E402
from tests.support.service import Service, Site  # noqa: E402


def pytest_configure():
    # A run in a shell's background ignores Ctrl-C, and so would each process that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Containers often forbid bytecode files. Each of some hundred processes would compile anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.hookimpl(tryfirst=True)  # Before pytest selects by markers.
def pytest_collection_modifyitems(items):
    earlier_cases = Counter()
    for item in items:
        if sampled := item.get_closest_marker("sampled"):
            if earlier_cases[item.function] % sampled.args[0]:
                item.add_marker(pytest.mark.slow)
            earlier_cases[item.function] += 1


def check_log(log):
    """Whatever the tests did, there was no fault, and no token or card was logged."""
    assert not re.search(r"Traceback|mh_|(red|blue|purple|green|grey|orange)\W+\d", log, re.I), log


@pytest.fixture(scope="session")
def idle(tmp_path_factory):
    """An API with no worker: bots never move, and games wait in SCORING."""
    with Service(tmp_path_factory.mktemp("idle"), "--admin-token", ADMIN_TOKEN) as service:
        yield service
    check_log(service.log)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """The whole product."""
    flags = "--bot-think-ms", 5, "--admin-token", ADMIN_TOKEN
    with Service(tmp_path_factory.mktemp("whole"), *flags, workers=1) as service:
        yield service.once_ready()
    check_log(service.log)


@pytest.fixture
def operator(idle):
    """For another service, start it with ADMIN_TOKEN and make an Operator of it."""
    return Operator(idle)


@pytest.fixture
def site(idle, tmp_path):
    """A fresh key prefix, for a test that starts and stops processes itself."""
    site = Site(tmp_path, idle.redis_url)
    with site.redis:
        yield site
