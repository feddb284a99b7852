"""Two API processes and two workers on one store, any of which can be stopped and replaced."""

import signal
from contextlib import ExitStack

from tests.support.service import COMMAND, COMPILING, Process, Service

PREFIX = "meeplehall"
THINK_MS = 20


def start_api(folder, url):
    return Service(folder, MEEPLEHALL_REDIS_URL=url, MEEPLEHALL_RATE_LIMITS="off")


def start_worker(folder, url):
    """It is not yet ready."""
    return Process(folder, *COMMAND, "worker", "--bot-think-ms", THINK_MS, MEEPLEHALL_REDIS_URL=url)


def once_ready(worker):
    worker.says("ready for jobs", COMPILING)
    return worker


class Cluster:
    def __init__(self, folder, stores):
        self.stores, self.url = stores, stores.url(replicas=1)
        self._folder, self._stack = folder, ExitStack()
        self.apis, self.workers = [], []

    def __enter__(self):
        try:
            for _ in range(2):
                self.add_worker()
                self.add_api()
        except BaseException:
            self._stack.close()
            raise
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def add_api(self):
        api = start_api(self._folder / "api", self.url)
        self._stack.callback(api.stop, signal.SIGKILL)
        self.apis.append(api)

    def add_worker(self):
        worker = start_worker(self._folder / "worker", self.url)
        self._stack.callback(worker.stop, signal.SIGKILL)
        self.workers.append(once_ready(worker))

    def replace_api(self, api, number):
        self.apis.remove(api)
        api.stop(number)
        self.add_api()

    def replace_worker(self, worker, number):
        self.workers.remove(worker)
        worker.stop(number)
        self.add_worker()

    def api_tracebacks(self):
        logs = (self._folder / "api").glob("*.log")
        return [log for log in logs if "Traceback" in log.read_text()]
