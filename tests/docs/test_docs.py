"""The docs are true: their operations run, their links lead somewhere, their flags exist."""

import re
from dataclasses import fields

import click
import pytest
from graphql import OperationType, get_operation_ast, parse

from meeplehall.cli.serve import serve
from meeplehall.hall.limits import Limits
from tests.support.operations import ROOT
from tests.support.playing import SHORT_PILE, once, play_on, start_game

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SHOWN = [
    pytest.param(text, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, text in enumerate(re.findall(r"```graphql\n(.*?)```", page.read_text(), re.S), 1)
]


@pytest.mark.parametrize("text", SHOWN)
def test_an_operation_in_the_docs_succeeds(service, text):
    people = service.guests(2)
    game = start_game(people)
    variables = {
        "gameId": game["id"],
        "card": game["myHand"][0],
        "version": game["version"],
        "afterVersion": 0,
        "requestId": "1",
        "name": people[0].id,
        "botId": people[1].id,
    }
    if "$finishedGameId" in text:
        short = play_on(people, start_game(people, "Carcassonne", {"tiles": SHORT_PILE}))
        variables["finishedGameId"] = once(people[0], short, status="FINISHED")["id"]
    if "Tournament(" in text:
        people[0].ok("Register", name=people[0].id, password="a password")
    if "$openGameId" in text:
        variables["openGameId"] = people[0].do("CreateParadeGame")["id"]

    with people[0].socket() as socket:
        is_live = get_operation_ast(parse(text)).operation is OperationType.SUBSCRIPTION
        answer = (socket if is_live else people[0]).send(text, **variables)
    assert "errors" not in answer, answer
    for value in answer["data"].values():
        assert value
        assert value.get("error") is None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    listed = re.findall(r"\]\((docs/[^)#]*\.md)\)", readme.read_text().split("## Docs")[1])
    assert sorted(ROOT / path for path in listed) == pages


def test_every_page_that_the_code_names_exists():
    folders = ("benchmarks/serving", "examples", "service", "workers")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    named = {path for file in files for path in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_table_of_settings_has_the_flags_of_serve():
    settings = (
        (ROOT / "docs/operators/operations.md")
        .read_text()
        .split("## Settings")[1]
        .split("\n## ")[0]
    )
    listed = {
        flag
        for row in re.findall(r"^\| (`--.*?) \|", settings, re.M)
        for flag in re.findall(r"--[\w-]+", row)
    }
    assert listed == {option.opts[0] for option in serve.params if not option.hidden}


def test_the_help_of_serve_gives_no_default_twice():
    context = click.Context(serve)
    helps = filter(None, (option.get_help_record(context) for option in serve.params))
    assert [flag for flag, text in helps if text.count("default:") > 1] == []


def test_the_tables_of_limits_have_each_limit_as_it_is():
    page = (ROOT / "docs/operators/limits.md").read_text()
    for limit in fields(Limits):
        assert f"| `{limit.name}` | {limit.default:,} | {limit.metadata['counts']} |" in page
