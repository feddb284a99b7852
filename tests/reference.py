"""The reference games and tile set, which lie beside the checkout and are never committed."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "games"

needed = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="The reference games are not in ../shared/games."
)


def lines(file_name):
    """The records of a .jsonl file or of a .json list; none if the folder is absent."""
    if not FOLDER.is_dir():
        return []
    text = (FOLDER / file_name).read_text(encoding="utf-8")
    if file_name.endswith(".jsonl"):
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text)
