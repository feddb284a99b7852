"""`meeplehall serve`: starting, stopping, and being killed."""

import os
import signal
import socket
import stat
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from meeplehall.store.redis.format import FORMAT
from tests.support.playing import make_a_move, once, open_table, start_game
from tests.support.service import Service, run, socket_path
from tests.support.waiting import eventually


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def sole_line(result):
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_ctrl_c_stops_everything_and_a_restart_finds_every_game(tmp_path):
    with Service(tmp_path, workers=2) as first:
        people = first.once_ready().guests(2)
        game = make_a_move(people[0], start_game(people), requestId="a")
        children = first.children("")
        assert len(children) == 3
        with people[0].socket() as open_socket:
            next(open_socket.subscribe("GameUpdates", gameId=game["id"]))
            assert first.stop(signal.SIGINT) == 0
    assert all(map(is_gone, children))
    assert "Traceback" not in first.log

    with Service(tmp_path, port=first.port) as second:
        ada = people[0].at(second)
        assert ada.look(game) == game
        assert ada.do("PlayCard", gameId=game["id"], card=game["parade"][-1], requestId="a") == game


@pytest.mark.slow
def test_a_restart_after_kill_9_takes_over_from_the_orphans(tmp_path):
    folder = tmp_path / ("a folder with spaces, 한글 and 100% too long a name for a socket" * 2)
    with Service(folder, workers=1) as first:
        people = first.once_ready().guests(2)
        game = make_a_move(people[0], start_game(people))
        [store], [worker] = first.children("-server"), first.children("worker")
        first.stop(signal.SIGKILL)
    assert not is_gone(store)
    eventually(lambda: is_gone(worker))

    with Service(folder) as second:
        assert people[0].at(second).look(game) == game
        eventually(lambda: is_gone(store))


@pytest.mark.slow
def test_a_killed_store_and_a_killed_worker_come_back_with_nothing_lost(tmp_path):
    with Service(tmp_path, "--bot-think-ms", 5, workers=1) as service:
        ada = service.once_ready().guest()
        game = ada.do("AddBot", gameId=open_table(ada)["id"])
        with ada.socket() as live:
            updates = live.subscribe("GameUpdates", gameId=game["id"])
            assert next(updates)["game"] == game
            for victim in ("-server", "worker"):
                [child] = service.children(victim)
                child.kill()
                eventually(lambda: is_gone(child))  # noqa: B023
                service.once_ready()
                assert ada.look(game) == game
                moved = make_a_move(ada, game)
                assert next(updates)["game"] == moved
                game = once(ada, game, version=moved["version"] + 1)
                assert next(updates)["game"] == game


def test_only_the_owner_can_reach_the_store(idle):
    [store] = idle.children("-server")
    assert store.net_connections("inet") == []
    path = Path(socket_path(idle.redis_url))
    for each in (path, path.parent, idle.data_dir / "store"):
        assert stat.S_IMODE(each.stat().st_mode) & 0o077 == 0


def test_a_second_serve_on_the_same_folder_says_so_in_one_line(idle):
    line = sole_line(run("serve", "--port", 0, MEEPLEHALL_DATA_DIR=str(idle.data_dir)))
    assert f"Another `meeplehall serve` is using {idle.data_dir}" in line
    assert idle.is_ready()


def test_a_port_in_use_is_named_in_one_line(idle, tmp_path):
    line = sole_line(run("serve", "--data-dir", tmp_path, "--port", idle.port))
    assert f"Port {idle.port} is in use" in line


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["worker"]], ids=["serve", "worker"])
def test_a_redis_that_is_not_there_is_named_without_its_password(command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        line = sole_line(run(*command, "--redis-url", f"redis://:hunter2@127.0.0.1:{port}"))
    assert f"127.0.0.1:{port}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_malformed_redis_url_is_explained(command):
    assert "looks like redis://" in sole_line(run(command, "--redis-url", "hunter2@nowhere"))


def test_a_store_of_a_later_format_is_left_alone(site):
    site.redis.set(f"{site.prefix}:format", FORMAT + 1)
    result = run("worker", "--redis-url", site.redis_url, "--key-prefix", site.prefix)
    assert "A later release wrote this store" in sole_line(result)
    assert site.redis.keys(f"{site.prefix}*") == [f"{site.prefix}:format"]


@pytest.mark.slow
def test_a_server_on_the_path_is_used_if_it_is_new_enough(idle, tmp_path):
    [store] = idle.children("-server")
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "redis-server").symlink_to(store.exe())
    (programs / "valkey-server").write_text("#!/bin/sh\necho Redis server v=6.2.0\n")
    (programs / "valkey-server").chmod(0o755)
    with Service(tmp_path, PATH=str(programs), HOME=str(tmp_path), XDG_CACHE_HOME="") as service:
        assert service.guest().ask("Me")["name"] == "Ada"
    assert "Fetching" not in service.log


def test_with_no_server_to_be_had_it_says_how_to_get_one(tmp_path):
    no_cache = tmp_path / "a file"
    no_cache.touch()
    variables = {"PATH": os.devnull, "HOME": str(no_cache), "XDG_CACHE_HOME": str(no_cache)}
    line = sole_line(run("serve", "--port", 0, "--data-dir", tmp_path, **variables))
    assert "apt install redis-server" in line
    assert "--redis-url" in line


@pytest.mark.slow
def test_a_store_that_cannot_read_its_files_says_why_and_changes_none(tmp_path):
    with Service(tmp_path) as service:
        service.guest()
    [file] = service.data_dir.rglob("*.incr.aof")
    damaged = b"damaged\r\n" + file.read_bytes()
    file.write_bytes(damaged)
    line = sole_line(run("serve", "--port", 0, "--data-dir", service.data_dir))
    assert "The store did not start" in line
    assert "is damaged after byte 0" in line
    assert file.read_bytes() == damaged
