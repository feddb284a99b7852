"""TLS, and a user who may touch nothing but the service's keys."""

import re

import pytest

from tests.faults.calling import Patient
from tests.faults.certificate import write_certificate
from tests.faults.cluster import once_ready, start_api, start_worker
from tests.faults.stores import Stores
from tests.support.operations import ROOT
from tests.support.playing import SHORT_PILE, open_table, play_my_seat
from tests.support.service import run

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return write_certificate(tmp_path_factory.mktemp("tls") / "store.pem")


@pytest.fixture(scope="module")
def module_stores(tmp_path_factory, certificate):
    manual = (ROOT / "docs/operators/redis.md").read_text()
    [rule] = re.findall(r"^ACL SETUSER .*", manual, re.M)
    with Stores(tmp_path_factory.mktemp("stores"), certificate) as stores:
        for server in stores.servers:
            server.redis.execute_command(*rule.replace("PASSWORD", "p@ss/word").split())
        yield stores


USER = "meeplehall:p%40ss%2Fword"


def direct_url(stores, certificate):
    return f"rediss://{USER}@127.0.0.1:{stores.primary.port}/0?ssl_ca_certs={certificate}"


def test_the_user_in_the_manual_plays_a_whole_game_over_tls(stores, certificate, tmp_path):
    by_sentinel = stores.url(replicas=1, user=USER)
    with (
        start_worker(tmp_path, by_sentinel) as worker,
        start_api(tmp_path, by_sentinel) as far,
        start_api(tmp_path, direct_url(stores, certificate)) as near,
    ):
        once_ready(worker)
        ada = Patient.guest_of(far)
        game = open_table(ada, "Carcassonne", {"tiles": SHORT_PILE})
        game = ada.do("AddBot", gameId=game["id"], level="HARD")
        assert ada.ok("HintCarcassonne", gameId=game["id"], thinkMs=10)["moves"]
        assert play_my_seat(ada.at(near), game)["status"] == "FINISHED"
    assert stores.primary.redis.acl_log() == []
    assert "Traceback" not in far.log + near.log


@pytest.mark.parametrize("command", ["GET other:key", "PUBLISH other hello", "FLUSHALL"])
def test_that_user_reaches_nothing_else(stores, command):
    assert stores.primary.redis.acl_dryrun("meeplehall", *command.split()) != "OK"


@pytest.mark.parametrize("is_by_sentinel", [False, True])
def test_a_store_with_an_unknown_certificate_is_refused(
    stores, certificate, tmp_path, is_by_sentinel
):
    url = stores.url(user=USER) if is_by_sentinel else direct_url(stores, certificate)
    url = url.replace(str(certificate), str(write_certificate(tmp_path / "other.pem")))
    ended = run("worker", MEEPLEHALL_REDIS_URL=url)
    assert ended.returncode == 1
    assert "certificate verify failed" in ended.stderr
    assert stores.password not in ended.stderr
