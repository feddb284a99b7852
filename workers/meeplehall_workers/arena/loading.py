"""Finding a user's bot function."""

import importlib
import importlib.machinery
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from meeplehall.games.catalog import Move, View
from meeplehall_workers.arena.errors import BadEntrant

Choose: TypeAlias = Callable[[View, list[Move]], Move]


@cache
def load_bot(source: str, name: str) -> Choose:
    """The function `name` of a file or a module."""
    module = _load(source)
    function: Choose | None = getattr(module, name, None)
    if function is None:
        own = [
            key
            for key, value in inspect.getmembers(module, inspect.isfunction)
            if value.__module__ == module.__name__
        ]
        others = f"It defines {', '.join(own)}." if own else "It defines none."
        raise BadEntrant(f"{source} has no function {name!r}. {others}")
    if inspect.iscoroutinefunction(function):
        raise BadEntrant(f"{source}:{name} is async, but a bot is a plain function.")
    try:
        inspect.signature(function).bind("view", "moves")
    except (TypeError, ValueError) as error:
        raise BadEntrant(
            f"{source}:{name} cannot be called as {name}(view, moves): {error}."
        ) from None
    return function


def users_traceback(error: BaseException) -> str:
    """The traceback, without the frames of the arena and the import system that led into it."""
    report = traceback.TracebackException.from_exception(error)
    machinery = ("<frozen", str(Path(__file__).parent), importlib.__file__)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(machinery)]
    return "".join(report.format()).rstrip()


def is_file_name(source: str) -> bool:
    return source.lower().endswith(".py") or Path(source).name != source


def _load(source: str) -> ModuleType:
    path = Path(source).expanduser()
    if is_file_name(source) and not path.is_file():
        raise BadEntrant(f"There is no file {source}.")
    try:
        return _run_file(path.resolve()) if is_file_name(source) else _import(source)
    except SystemExit:
        raise BadEntrant(
            f"{source} exited while it was loaded. Put what it does as a script under "
            '`if __name__ == "__main__":`.'
        ) from None
    except Exception as error:
        raise BadEntrant(f"{source} cannot be loaded:\n{users_traceback(error)}") from None


def _import(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


@cache
def _run_file(path: Path) -> ModuleType:
    # The name is the path's own, as two entrants may both be a bot.py.
    name = "_".join(path.with_suffix("").parts[1:]).replace(".", "_")
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))  # As for a script, so that it finds its neighbours.
    loader.exec_module(module)
    return module
