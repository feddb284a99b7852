"""Which sites' pages may call the API."""

import pytest
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from meeplehall.cli.serve import serve


def lets_in(service, origin):
    """What a preflight, a request and a websocket all say."""
    asking = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    responses = [
        service.http.options("/graphql", headers=asking),
        service.http.post("/graphql", json={"query": "{ me { id } }"}, headers={"Origin": origin}),
    ]
    said = {
        response.is_success and response.headers.get("access-control-allow-origin") == origin
        for response in responses
    }
    [verdict] = said | {opens_a_websocket(service, origin)}
    return verdict


def opens_a_websocket(service, origin):
    url = service.url.replace("http", "ws", 1)
    try:
        with connect(url, origin=origin, subprotocols=["graphql-transport-ws"], proxy=None):
            return True
    except InvalidStatus:
        return False


def test_without_the_setting_only_the_servers_own_pages_get_in(idle):
    assert not lets_in(idle, "https://example.com")
    assert opens_a_websocket(idle, f"http://127.0.0.1:{idle.port}")


def test_one_list_holds_for_http_and_websockets(site):
    origins = "https://Example.com:443/, capacitor://localhost"
    with site.api(MEEPLEHALL_ALLOWED_ORIGINS=origins) as api:
        assert lets_in(api, "https://example.com")
        assert lets_in(api, "capacitor://localhost")
        for other in ("http://example.com", "https://example.com:8443", "null"):
            assert not lets_in(api, other)


@pytest.mark.parametrize(
    "origin",
    ["example.com", "localhost:3000", "https://a.com/app", "https://*.a.com", "http://a:99999"],
)
def test_a_malformed_origin_is_named(origin):
    result = CliRunner().invoke(serve, ["--allowed-origins", f"https://example.com,{origin}"])
    assert result.exit_code == 2
    assert f"{origin!r} is not an origin" in result.output
