"""Python's gql, as it comes, against a real server."""

import asyncio
from contextlib import aclosing

import pytest
from gql import Client, GraphQLRequest
from gql.transport.exceptions import TransportQueryError
from gql.transport.httpx import HTTPXTransport
from gql.transport.websockets import WebsocketsTransport
from graphql import GraphQLError

from tests.support.operations import text_of
from tests.support.playing import legal_moves, start_game
from tests.support.waiting import PATIENCE


def request(operation, **variables):
    return GraphQLRequest(text_of(operation), variable_values=variables)


def test_gql_learns_the_schema_and_moves_over_http(idle):
    people = idle.guests(2)
    game = start_game(people)
    transport = HTTPXTransport(
        idle.url, headers=people[0].headers, trust_env=False, timeout=PATIENCE
    )
    with Client(transport=transport, fetch_schema_from_transport=True) as session:
        operation, variables = legal_moves(game)[0]
        assert session.execute(request(operation, **variables))["playCard"]["error"] is None
        with pytest.raises(GraphQLError, match="Cannot query field"):
            session.execute(request("{ me { hand } }"))


@pytest.mark.parametrize("protocol", ["graphql-transport-ws", "graphql-ws"])
def test_gql_moves_follows_and_resumes_over_a_websocket(idle, protocol):
    people = idle.guests(2)
    game = start_game(people)

    async def play():
        transport = WebsocketsTransport(
            idle.url.replace("http", "ws", 1),
            init_payload=people[0].headers,
            subprotocols=[protocol],
            connect_timeout=PATIENCE,
            ack_timeout=PATIENCE,
            connect_args={"proxy": None},
        )
        async with Client(transport=transport, execute_timeout=PATIENCE) as session:
            operation, variables = legal_moves(game)[0]
            moved = (await session.execute(request(operation, **variables)))["playCard"]["game"]
            resuming = request("GameUpdates", gameId=game["id"], afterVersion=game["version"])
            async with aclosing(session.subscribe(resuming)) as updates:
                assert (await anext(updates))["gameUpdates"]["game"] == moved

            with pytest.raises(TransportQueryError) as refused:
                await anext(session.subscribe(request("GameUpdates", gameId="game_unknown")))
            assert refused.value.errors[0]["extensions"]["code"] == "NOT_FOUND"

    asyncio.run(play())
