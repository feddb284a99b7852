"""What can be told of the client without running it."""

import json
import re

import pytest
from graphql import parse, separate_operations, validate

from meeplehall.web import STATIC
from tests.support.operations import SCHEMA

SCRIPTS = "\n".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
ENTRIES = {
    language.name: [
        entry
        for part in language.iterdir()
        for entry in json.loads(part.read_text("utf-8")).items()
    ]
    for language in (STATIC / "words").iterdir()
}
WORDS = {language: dict(entries) for language, entries in ENTRIES.items()}
OPERATIONS = separate_operations(
    parse("\n".join(path.read_text() for path in STATIC.glob("graphql/*.graphql")))
)


def blanks_in(entry):
    return set(re.findall(r"\{(\w+)\}", json.dumps(entry)))


def test_every_operation_is_valid_and_used():
    for name, operation in OPERATIONS.items():
        assert validate(SCHEMA, operation) == [], name
        assert f'"{name}"' in SCRIPTS


def test_every_operation_that_is_sent_exists():
    sent = re.findall(
        r'\b(?:query|mutate|subscribe|subscribeAfresh|send|move|PagedList)\("(\w+)"', SCRIPTS
    )
    assert set(sent) <= set(OPERATIONS)


def test_every_mutation_that_can_take_a_request_id_has_one():
    for operation in OPERATIONS.values():
        [root] = (each for each in operation.definitions if hasattr(each, "operation"))
        [field] = root.selection_set.selections
        offered = SCHEMA.get_root_type(root.operation).fields[field.name.value].args
        given = {argument.name.value for argument in field.arguments or ()}
        assert {"requestId", "expectedVersion"} & set(offered) <= given, root.name.value


@pytest.mark.parametrize("language", sorted(set(WORDS) - {"en"}))
def test_each_language_has_the_keys_and_blanks_of_english(language):
    def shape(words):
        return {key: blanks_in(entry) for key, entry in words.items()}

    assert shape(WORDS[language]) == shape(WORDS["en"])


@pytest.mark.parametrize("language", sorted(WORDS))
def test_no_key_is_in_two_parts(language):
    assert [key for key, _ in ENTRIES[language]] == list(WORDS[language])


def test_every_key_that_a_script_names_has_words():
    assert set(re.findall(r'\b(?:t|phrase)\(\s*"([\w.]+)"', SCRIPTS)) <= set(WORDS["en"])


@pytest.mark.parametrize(
    ("prefix", "enum"),
    [
        ("error", "ErrorCode"),
        ("reason", "RefusalReason"),
        ("visibility", "Visibility"),
        ("timeout", "TimeoutAction"),
        ("openTo", "TournamentOpenTo"),
        ("bot", "BotLevel"),
        ("color", "CardColor"),
        ("feature", "FeatureKind"),
        ("feature", "Terrain"),
        ("figure", "Figure"),
        ("format", "TournamentFormat"),
        ("exit", "TournamentExit"),
        ("entry", "TournamentExit"),
        ("goods", "Goods"),
        ("parade.log", "LastRoundCause"),
    ],
)
def test_every_value_that_is_shown_has_words(prefix, enum):
    assert {f"{prefix}.{value}" for value in SCHEMA.type_map[enum].values} <= set(WORDS["ko"])
