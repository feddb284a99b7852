"""Real `meeplehall` processes, started as a user starts them."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from urllib.parse import unquote
from uuid import uuid4

import httpx
import psutil
import redis
from prometheus_client.parser import text_string_to_metric_families

from tests.support.people import Person
from tests.support.waiting import PATIENCE, eventually

COMMAND = [sys.executable, "-m", "meeplehall"]
COMPILING = 400

ROOMY = "guests=100000 passwords=1000 query_cost=10000000 busy_ms=1000000"
"""All tests call from one address, and some ask for every field that there is."""


def clean_environment(**more):
    """A developer's own settings must not point a test at a real service."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("MEEPLEHALL")}
    return ours | {"no_proxy": "127.0.0.1", "MEEPLEHALL_LIMIT": ROOMY} | more


def socket_path(redis_url):
    """Of a private store."""
    return unquote(redis_url.removeprefix("unix://"))


def run(*arguments, **variables):
    """A command that is expected to end by itself."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=clean_environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


class Process:
    def __init__(self, folder, *command, cwd=None, **variables):
        folder.mkdir(parents=True, exist_ok=True)
        self._log = folder / f"{len(list(folder.glob('*.log')))}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                env=clean_environment(**variables),
                cwd=cwd or folder,
                stdout=log,
                stderr=log,
            )

    @property
    def log(self):
        return self._log.read_text()

    def says(self, pattern, patience=PATIENCE):
        def found():
            is_alive = self.process.poll() is None
            match = re.search(pattern, self.log)
            assert match or is_alive, self.log
            return match

        return eventually(found, patience)

    @contextmanager
    def paused(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def stop(self, number=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(number)
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop(signal.SIGTERM)


class Service(Process):
    """`meeplehall serve` on a free port. Its data folder is `folder`/data."""

    def __init__(self, folder, *flags, workers=0, port=0, command=COMMAND, **variables):
        self.data_dir = folder / "data"
        usual = ["--port", port, "--data-dir", self.data_dir, "--workers", workers]
        super().__init__(folder, *command, "serve", *usual, *flags, **variables)
        self.port = int(self.says(r"serving at http://127\.0\.0\.1:(\d+)/graphql")[1])
        self.url = f"http://127.0.0.1:{self.port}/graphql"
        self.http = httpx.Client(base_url=self.url[:-8], timeout=PATIENCE, trust_env=False)

    def is_ready(self):
        return self.http.get("/readyz").status_code == 200

    def once_ready(self):
        eventually(self.is_ready, COMPILING)
        return self

    def metrics(self, **options):
        text = self.http.get("/metrics", **options).raise_for_status().text
        return {
            (each.name.removeprefix("meeplehall_"), *sorted(each.labels.values())): each.value
            for family in text_string_to_metric_families(text)
            for each in family.samples
        }

    @property
    def redis_url(self):
        return (self.data_dir / "store" / "store.lock").read_text()

    def children(self, word):
        """The child processes whose command line has this word."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if word in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def anonymous(self, token=None):
        return Person(self, token)

    def guest(self, name="Ada"):
        return Person.of(self, self.anonymous().ok("SignInAsGuest", name=name))

    def guests(self, count):
        return [self.guest(f"Guest {number}") for number in range(count)]

    def stop(self, number=signal.SIGINT):
        self.http.close()
        return super().stop(number)


class Site:
    """One key prefix in a running store, to which a test adds API processes and workers."""

    def __init__(self, folder, redis_url, prefix=None):
        self.folder, self.redis_url = folder, redis_url
        self.prefix = prefix or f"test-{uuid4().hex[:8]}"
        self.redis = redis.Redis.from_url(redis_url, decode_responses=True)

    def api(self, *flags, redis_url=None, **options):
        url = redis_url or self.redis_url
        return Service(
            self.folder, "--redis-url", url, "--key-prefix", self.prefix, *flags, **options
        )

    def worker(self, *flags, command=COMMAND, redis_url=None):
        worker = Process(
            self.folder,
            *[*command, "worker", "--key-prefix", self.prefix, "--bot-think-ms", 5, *flags],
            MEEPLEHALL_REDIS_URL=redis_url or self.redis_url,
        )
        worker.says("ready for jobs", COMPILING)
        return worker

    def queued(self, name="games"):
        return self.redis.lrange(f"rq:queue:{self.prefix}-{name}", 0, -1)
