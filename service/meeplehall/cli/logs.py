"""Where the log goes."""

import logging


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")
    for ours in ("meeplehall", "meeplehall_workers"):
        logging.getLogger(ours).setLevel(logging.INFO)
