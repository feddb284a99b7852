"""Several identity providers at once, and trading their JWTs for tokens."""

import json
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed

from meeplehall.store.redis.keys import Keys
from tests.accounts.key_server import AUDIENCE, ISSUER, Provider, in_seconds, table
from tests.accounts.test_export import exported
from tests.support.people import Person
from tests.support.playing import at_once, make_a_move, open_table, start_game
from tests.support.service import Site
from tests.support.waiting import PATIENCE, eventually
from tests.support.web import web_server

pytestmark = pytest.mark.slow

PASSWORD = "correct horse"


@pytest.fixture(scope="module")
def studio(idle, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("providers"), idle.redis_url)
    apple, google, own = Provider("https://a.example"), Provider("https://g.example"), Provider()
    with ExitStack() as stack:
        urls = [stack.enter_context(web_server(each.answer)) for each in (apple, google, own)]
        file = site.folder / "providers.toml"
        file.write_text(
            table("apple", [apple.issuer], urls[0])
            + table("google", [google.issuer, "g.example"], urls[1], 'name_claim = "given_name"')
        )
        flags = ["--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE, "--jwks-url", urls[2]]
        (words := site.folder / "words.txt").write_text("twit")
        api = stack.enter_context(
            site.api("--jwt-providers", file, "--banned-words", words, *flags)
        )
        stack.enter_context(site.redis)
        yield SimpleNamespace(api=api, site=site, apple=apple, google=google, own=own)
    assert "Traceback" not in api.log


@pytest.fixture
def sub():
    """Also serves as a name that nobody has."""
    return uuid4().hex[:12]


def signed_in(caller, jwt, **more):
    return Person.of(caller.service, caller.ok("SignInWithProvider", jwt=jwt, **more))


def me(studio, jwt):
    return studio.api.anonymous(jwt).ask("Me")


def test_a_subject_is_one_player_for_each_provider_under_all_its_issuers(studio, sub):
    providers = studio.apple, studio.google, studio.own
    players = [me(studio, each.token(sub=sub)) for each in providers]
    assert len({player["id"] for player in players}) == 3
    assert me(studio, studio.google.token(sub=sub, iss="g.example")) == players[1]
    assert me(studio, studio.google.token(sub=sub, iss=studio.apple.issuer)) is None


@pytest.mark.parametrize(
    ("claims", "is_valid"),
    [
        ({"aud": "another app"}, True),
        ({"aud": ["else", AUDIENCE]}, True),
        ({"aud": None, "client_id": AUDIENCE}, True),
        ({"aud": None, "client_id": "else"}, False),
        ({"aud": None, "client_id": [AUDIENCE]}, False),
        ({"aud": "another service", "client_id": AUDIENCE}, False),
        ({"aud": None}, False),
        ({"exp": "never"}, False),
        ({"exp": 10**30}, True),
    ],
    ids=str,
)
def test_a_jwt_must_be_for_one_of_the_audiences(studio, claims, is_valid):
    assert bool(me(studio, studio.apple.token(**claims))) is is_valid


def test_a_clock_may_be_a_minute_off(studio):
    for claim, near, far in (("exp", -5, -65), ("nbf", 55, 300)):
        assert me(studio, studio.apple.token(**{claim: in_seconds(near)}))
        assert me(studio, studio.apple.token(**{claim: in_seconds(far)})) is None


def test_devices_that_trade_a_jwt_at_once_get_tokens_of_one_player(studio, sub):
    trade = partial(signed_in, studio.api.anonymous(), studio.apple.token(sub=sub), name=sub)
    devices = at_once(*(partial(trade, device=f"Phone {number}") for number in range(4)))
    [player] = {(each.id, each.player["name"], each.player["isGuest"]) for each in devices}
    assert player[1:] == (sub, False)
    assert len(devices[0].all_of("MyTokens")) == 4
    devices[0].ok("SignOut")
    assert [bool(each.ask("Me")) for each in devices] == [False, True, True, True]


def test_a_guest_keeps_its_games_and_name_and_can_link_two_providers(studio, sub):
    guest, rival = studio.api.guest(sub), studio.api.guest()
    game = start_game([guest, rival])
    linked = signed_in(guest, studio.apple.token(sub=sub, name="Ada Byron"))
    assert linked.player == guest.ask("Me") == guest.player | {"isGuest": False}
    assert studio.site.redis.zscore(Keys(studio.site.prefix).expiry, guest.id) is None
    signed_in(linked, studio.google.token(sub="g" + sub))
    tablet = studio.api.anonymous(studio.google.token(sub="g" + sub))
    tablet.player = linked.player
    assert make_a_move(tablet, game)["version"] == game["version"] + 1
    links = guest.all_of("MyLinkedProviders", first=1)
    assert {each["provider"]: each["subject"] for each in links} == {
        "apple": sub,
        "google": "g" + sub,
    }
    assert exported(tablet)["account"][0]["identities"] == [
        {"provider": "apple", "issuer": studio.apple.issuer, "subject": sub},
        {"provider": "google", "issuer": studio.google.issuer, "subject": "g" + sub},
    ]

    guest.ok("DeleteAccount")
    again = [me(studio, studio.apple.token(sub=sub, name=sub)), tablet.ask("Me")]
    assert len({guest.id, *(each["id"] for each in again)}) == 3
    assert again[0]["name"] == sub


def test_a_known_identity_signs_in_as_its_own_player_whoever_calls(studio, sub):
    jwt, guest = studio.apple.token(sub=sub, name=sub), studio.api.guest()
    first = signed_in(studio.api.anonymous("mh_ended"), jwt)
    assert signed_in(guest, jwt, name="Another").player == first.player
    assert guest.ask("Me") == guest.player


def test_a_refused_trade_links_nothing(studio, sub):
    guest, jwt = studio.api.guest(), studio.apple.token(sub=sub)
    bot = Person.of(studio.api, guest.ok("CreateBot", name="Robo"))
    late = studio.api.anonymous(studio.google.token(exp=1))
    trade = "SignInWithProvider"
    assert bot.refused(trade, jwt=jwt) == "FORBIDDEN"
    assert late.refused(trade, jwt=jwt) == "UNAUTHENTICATED"
    for wrong in ({"name": "ada@example.com"}, {"name": "Anonymous"}, {"device": "\0"}):
        assert guest.refused(trade, jwt=jwt, **wrong) == "INVALID_INPUT"
    for forged in ("", "a.b.c", "\ud800.é.", guest.token, Provider(studio.apple.issuer).token()):
        assert guest.refused(trade, jwt=forged) == "UNAUTHENTICATED"
    assert guest.ask("Me")["isGuest"]
    assert signed_in(guest, f" {jwt}\n", name=" ").id == guest.id


def test_a_provider_can_be_unlinked_unless_it_is_the_only_way_in(studio, sub):
    jwt = studio.apple.token(sub=sub)
    ada = signed_in(studio.api.anonymous(), jwt)
    assert ada.refused("UnlinkProvider", provider="apple") == "FORBIDDEN"
    signed_in(ada, studio.own.token(sub=sub))
    with studio.api.anonymous(jwt).socket() as socket:
        updates = socket.answers("TicketUpdates")
        next(updates)
        ada.ok("UnlinkProvider", provider="apple")
        assert next(updates)["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
    assert ada.refused("UnlinkProvider", provider="apple") == "NOT_FOUND"
    assert ada.all_of("MyLinkedProviders") == [{"provider": ISSUER, "subject": sub}]
    assert me(studio, jwt)["id"] != ada.id == me(studio, studio.own.token(sub=sub))["id"]


def test_a_player_with_a_password_keeps_it_and_its_name(studio, sub):
    ada = studio.api.guest()
    ada.ok("Register", name=sub, password=PASSWORD)
    assert signed_in(ada, studio.apple.token(sub=sub), name="Other").player["name"] == sub
    ada.ok("UnlinkProvider", provider="apple")
    assert ada.ok("SignIn", name=sub, password=PASSWORD)["player"]["id"] == ada.id


def test_an_email_address_is_passed_over_for_the_next_claim(studio, sub):
    long = f"{'a' * 45}@example.com"
    jwt = studio.apple.token(sub=sub, nickname=long, preferred_username="ada@x.org", name=sub)
    assert me(studio, jwt)["name"] == sub
    jwt = studio.google.token(sub=sub, name="Real Name", given_name=f"G {sub}")
    assert me(studio, jwt)["name"] == f"G {sub}"


def test_a_banned_word_is_refused_in_a_given_name_and_passed_over_in_a_claim(studio, sub):
    jwt, nobody = studio.apple.token(sub=sub, nickname="Big Tw1t"), studio.api.anonymous()
    assert nobody.refused("SignInWithProvider", jwt=jwt, name="Twit") == "INVALID_INPUT"
    assert signed_in(nobody, jwt).player["name"].startswith("Player")
    assert me(studio, studio.apple.token(sub=sub, nickname="Twit", name=sub))["name"] == sub


def test_a_claim_is_not_cut_to_what_looks_like_an_email_address(studio, sub):
    jwt = studio.apple.token(sub=sub, nickname=f"{'a' * 30} P@ul_the_Great", name=sub)
    assert me(studio, jwt)["name"] == sub


def test_a_placeholder_gives_way_to_the_first_name_that_comes(studio, sub):
    nameless = [me(studio, studio.apple.token(sub=sub + n, name="a@x.org")) for n in "12"]
    assert all(each["name"].startswith("Player") for each in nameless)
    assert nameless[0]["name"] != nameless[1]["name"]
    for claimed in (sub, "A later one"):
        assert me(studio, studio.apple.token(sub=sub + "1", name=claimed))["name"] == sub
    chooser = studio.api.anonymous(studio.apple.token(sub=sub + "2"))
    chooser.ok("Rename", name=f"Chosen {sub}")
    assert me(studio, studio.apple.token(sub=sub + "2", name="Late"))["name"] == f"Chosen {sub}"


def test_no_two_registered_players_share_a_name_however_they_sign_in(studio, sub):
    name = f"Marta {sub}".ljust(40, "x")
    studio.api.guest().ok("Register", name=name, password=PASSWORD)
    twin = studio.api.anonymous(studio.apple.token(sub=sub, name=name.replace("a", "\u0430")))
    linked = signed_in(studio.api.guest(name), studio.google.token(sub=sub))
    for given in (twin.ask("Me")["name"], linked.player["name"]):
        assert len(given) == 40
        assert given.split()[-1].isdigit()
    assert twin.refused("Rename", name=name) == "INVALID_INPUT"
    twin.ok("Rename", name=sub)
    assert studio.api.guest().refused("Register", name=sub, password=PASSWORD) == "INVALID_INPUT"

    jwts = [studio.apple.token(sub=f"{sub}{n}", name=f"Ben {sub}") for n in range(5)]
    assert len({each["name"] for each in at_once(*(partial(me, studio, j) for j in jwts))}) == 5


def test_a_key_that_an_earlier_release_left_behind_does_not_bar_its_identity(studio, sub):
    jwt, keys = studio.apple.token(sub=sub), Keys(studio.site.prefix)
    first = me(studio, jwt)
    studio.site.redis.delete(keys.player(first["id"]), keys.identity(studio.apple.issuer, sub))
    assert me(studio, jwt)["id"] != first["id"]


def close_code(socket):
    try:
        while True:
            assert json.loads(socket._socket.recv(PATIENCE))["type"] in ("ka", "pong", "complete")
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_a_socket_is_closed_once_its_subscriptions_know_that_the_jwt_has_expired(studio, sub):
    ada = studio.api.anonymous(studio.apple.token(sub=sub, exp=in_seconds(15)))
    traded = signed_in(studio.api.anonymous(), ada.token)
    with ExitStack() as stack:
        *sockets, unused, lasting = map(
            stack.enter_context,
            (ada.socket(), ada.socket(legacy=True), ada.socket(), traded.socket()),
        )
        streams = [each.answers("TicketUpdates") for each in sockets * 2]
        for first, last in streams:
            assert "errors" not in first
            assert "expired" in last["errors"][0]["message"]
        assert list(map(close_code, (*sockets, unused))) == [4403] * 3
        assert lasting.ask("Me") == traded.player


@pytest.mark.parametrize("legacy", [False, True])
def test_a_socket_that_opens_with_an_expired_jwt_is_told_before_it_is_closed(studio, legacy):
    with studio.api.anonymous(studio.apple.token(exp=1)).socket(legacy=legacy) as socket:
        assert socket.fails("MyTurns") == "UNAUTHENTICATED"
        assert close_code(socket) == 4403


def test_a_hung_key_server_holds_up_only_those_with_an_unknown_key(studio, sub):
    google, api = studio.google, studio.api
    google.keys["new"] = Provider().keys["old"]
    rotated = api.anonymous(google.token("new", sub=sub))
    with google.hanging():
        fetches = google.fetches
        assert set(at_once(*[partial(rotated.fails, "MyGames")] * 8)) == {"UNAVAILABLE"}
        assert google.fetches - fetches < 8
        api.says("keys of google .* no answer in 3 seconds. The last good keys stay in use")
        open_table(api.anonymous(google.token(sub=sub)))
    api.says("keys of google can be read again")  # With no request to set it off.
    assert eventually(lambda: rotated.all_of("MyGames"))


def test_accounts_follow_a_provider_from_the_flags_to_the_file_and_to_a_new_issuer(site):
    provider, file = Provider(), site.folder / "providers.toml"
    with web_server(provider.answer) as url:
        flags = ["--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE, "--jwks-url", url]
        with site.api(*flags) as api:
            player = api.anonymous(provider.token()).ask("Me")
        for issuers in (["https://new.example", ISSUER], ["https://newer.example"]):
            file.write_text(table("studio", issuers, url))
            with site.api(MEEPLEHALL_JWT_PROVIDERS=str(file)) as api:
                ada = api.anonymous(provider.token(iss=issuers[0]))
                assert ada.ask("Me") == player
                assert ada.all_of("MyLinkedProviders") == [
                    {"provider": "studio", "subject": "user-1"}
                ]
