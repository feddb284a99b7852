"""Automatic persisted queries."""

import hashlib
import json
from uuid import uuid4

import pytest

from meeplehall.api.transports.operations import Operation, Rejection
from meeplehall.api.transports.persisted import (
    LARGEST_QUERY,
    MOST_BYTES,
    MOST_QUERIES,
    PersistedQueries,
)
from tests.support.playing import open_table
from tests.transports.wires import code_of, first_result, on_every_transport, version_of


def hashed(query):
    digest = hashlib.sha256(query.encode()).hexdigest()
    return {"extensions": {"persistedQuery": {"version": 1, "sha256Hash": digest}}}


def fresh(query):
    return f"{query} # {uuid4()} é"


@on_every_transport
def test_a_hash_stands_for_a_query_that_was_sent_with_it(idle, transport):
    ada = idle.guest()
    query = fresh("subscription($id: ID!) { gameUpdates(gameId: $id) { version } }")
    body = hashed(query) | {"variables": {"id": open_table(ada)["id"]}}

    [error] = first_result(transport, ada, body)["errors"]
    assert error["message"] == "PersistedQueryNotFound"
    assert error["extensions"] == {"code": "PERSISTED_QUERY_NOT_FOUND"}

    impostor = body | {"query": "{ me { id } }"}
    assert code_of(first_result(transport, ada, impostor)) == "INVALID_INPUT"
    assert code_of(first_result(transport, ada, body)) == "PERSISTED_QUERY_NOT_FOUND"

    assert version_of(first_result(transport, ada, body | {"query": query})) == 1
    assert version_of(first_result(transport, ada, body)) == 1


def test_get_carries_the_hash_of_a_query_but_not_of_a_mutation(idle):
    def by_get(query):
        idle.http.post("/graphql", json=hashed(query) | {"query": query})
        extensions = json.dumps(hashed(query)["extensions"])
        return idle.http.get("/graphql", params={"extensions": extensions})

    assert by_get(fresh("{ me { id } }")).json() == {"data": {"me": None}}
    assert by_get(fresh('mutation { signInAsGuest(name: "Ada") { token } }')).status_code == 405


@pytest.mark.parametrize("sent", [7, {}, {"version": 2, "sha256Hash": "ab"}, {"version": 1}])
def test_a_malformed_extension_is_invalid_input(idle, sent):
    response = idle.http.post("/graphql", json={"extensions": {"persistedQuery": sent}})
    assert code_of(response.json()) == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("size", "room"), [(10, MOST_QUERIES), (LARGEST_QUERY, MOST_BYTES // LARGEST_QUERY)]
)
def test_the_least_recently_used_query_makes_room(size, room):
    persisted = PersistedQueries()
    used, unused, *others, last = (str(number).ljust(size) for number in range(room + 1))
    for query in (used, unused, unused, *others):
        persisted.query_of(Operation(query, **hashed(query)))
    persisted.query_of(Operation(**hashed(used)))
    persisted.query_of(Operation(last, **hashed(last)))

    for query in (used, *others, last):
        assert persisted.query_of(Operation(**hashed(query))) == query
    with pytest.raises(Rejection, match="PersistedQueryNotFound"):
        persisted.query_of(Operation(**hashed(unused)))


def test_a_very_large_query_is_run_but_not_kept():
    persisted, query = PersistedQueries(), " " * (LARGEST_QUERY + 1)
    assert persisted.query_of(Operation(query, **hashed(query))) == query
    with pytest.raises(Rejection, match="PersistedQueryNotFound"):
        persisted.query_of(Operation(**hashed(query)))
