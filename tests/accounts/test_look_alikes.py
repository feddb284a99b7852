"""Which names are alike, and the indexing of those that are stored already."""

import asyncio
from functools import partial

import pytest
from argon2 import PasswordHasher
from msgspec.structs import replace

from meeplehall.hall.accounts.names import NameIndex
from meeplehall.hall.accounts.skeletons import skeletons_of, skeletons_version
from meeplehall.hall.clock import now
from meeplehall.hall.ids import new_id
from meeplehall.hall.texts import folded
from meeplehall.store.accounts.accounts import Account
from tests.support.service import Site, run
from tests.support.stocking import with_store
from tests.support.waiting import eventually

PASSWORD = "correct horse"
TWINS = ["Marta", "M\u0430rta", "Mart\u0430", "M\u0430rt\u0430", "\u041carta", "Marta\ufe0f"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Marta", "M\u0430rta"),
        ("Marta", "\u041c\u0410R\u0422\u0410"),
        ("Marta", "Mar\u200ata\u034f"),
        ("Bill", "BiII"),
        ("Tom", "Torn"),
        ("Zoë", "Zo\u0451"),
        ("O'Dwyer", "o\u2019dwyer"),
        ("O'Dwyer", "O\u00b4DWYER"),
        ("Ka\u02bbiulani", "Ka'iulani"),
        ("Anne-Marie", "Anne\u2014Marie"),
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),  # noqa: RUF001
        ("Işık", "ışık"),  # noqa: RUF001
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Strauß", "STRAUSS"),
        ("علي", "علی"),
        ("カナ", "力ナ"),
        ("\u2764\ufe0f", "\u2764"),
    ],
)
def test_these_names_are_alike(one, other):
    assert skeletons_of(one) & skeletons_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ian", "Lan"),
        ("Ali", "All"),
        ("Rene", "René"),
        ("Søren", "Soren"),
        ("Ann A", "Anna"),
        ("Маша", "Маща"),
        ("Мария", "Maria"),
        ("하늘", "하날"),
        ("はな", "ばな"),
        ("👍🏽", "👍🏿"),
    ],
)
def test_these_names_are_not_alike(one, other):
    assert not skeletons_of(one) & skeletons_of(other)


def add_unindexed(site, names, password_of=lambda name: PASSWORD):
    """As the first release stored them. Returns their ids."""
    hasher = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)

    async def add(store):
        transaction, ids = store.transaction(), []
        for name in names:
            account = Account(id=new_id("player"), name=name, created_at=now(), login=folded(name))
            account = replace(account, password_hash=hasher.hash(password_of(name)))
            store.accounts.stage(transaction, None, account)
            ids.append(account.id)
        assert await transaction.commit()
        return ids

    return with_store(site, add)


def holders_of(site, name):
    holders = with_store(site, lambda store: NameIndex(store).holders(skeletons_of(name)))
    return set().union(*holders.values())


def signed_in_id(api, name, password=PASSWORD):
    return api.anonymous().ok("SignIn", name=name, password=password)["player"]["id"]


@pytest.mark.slow
def test_stored_accounts_all_sign_in_and_get_no_new_look_alikes(site):
    names = [*TWINS, "Anonymous", "\ufe0f", "O'Dwyer", "İpek"]
    ids = dict(zip(names, add_unindexed(site, names), strict=True))
    add_unindexed(site, ["D'Arcy"])
    [curly] = add_unindexed(site, ["D\u2019Arcy"], lambda name: "another password")
    with site.api() as api:
        for name in ("\u041c\u0430rta", "O\u2019Dwyer", "ipek"):
            assert api.guest().refused("Register", name=name, password=PASSWORD) == "INVALID_INPUT"
        assert {name: signed_in_id(api, name) for name in names} == ids
        assert signed_in_id(api, "o\u2019dwyer") == ids["O'Dwyer"]
        assert signed_in_id(api, "D'Arcy", "another password") == curly

        api.anonymous(api.anonymous().ok("SignIn", name="Marta", password=PASSWORD)["token"]).ok(
            "DeleteAccount"
        )
        assert api.guest().refused("Register", name="Marta", password=PASSWORD) == "INVALID_INPUT"
    assert holders_of(site, "Marta") == {ids[name] for name in TWINS[1:]}
    assert "Traceback" not in api.log


def test_a_scan_that_is_cut_off_or_runs_twice_at_once_lists_everyone(site):
    names = [f"Player {number}" for number in range(300)]
    ids = add_unindexed(site, names)

    async def cut_off(store):
        scan = asyncio.create_task(NameIndex(store).holders([]))
        while not site.redis.keys(f"{site.prefix}:name:*"):
            await store.check()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await asyncio.wait([scan])
        return await store.names.next_scan(skeletons_version())

    async def twice(store):
        await asyncio.gather(NameIndex(store).holders([]), NameIndex(store).holders([]))
        return [await store.names.holders(skeletons_of(name)) for name in names]

    assert with_store(site, cut_off) is None
    for player_id, holders in zip(ids, with_store(site, twice), strict=True):
        assert all(player_id in listed for listed in holders.values())


def test_names_indexed_under_other_unicode_data_are_indexed_again(site):
    [marta] = add_unindexed(site, ["Marta"])

    async def index_otherwise(store):
        account, transaction = await store.accounts.load(marta), store.transaction()
        store.accounts.stage(transaction, account, after := replace(account, skeletons=("old",)))
        store.names.stage(transaction, after)
        transaction.write("HSET", f"{site.prefix}:name-scans", "0 old", "9999-01-01T00:00Z")
        assert await transaction.commit()

    async def remove(store):
        store.accounts.stage_removal(
            change := store.transaction(), await store.accounts.load(marta)
        )
        assert await change.commit()

    with_store(site, index_otherwise)
    assert holders_of(site, "M\u0430rta") == {marta}
    with_store(site, remove)
    assert site.redis.keys(f"{site.prefix}:name:*") == []


def test_a_damaged_account_does_not_stop_the_scan(site):
    damaged, marta = add_unindexed(site, ["Ben", "Marta"])
    site.redis.hset(f"{site.prefix}:player:{damaged}", "account", "{")
    assert holders_of(site, "M\u0430rta") == {marta}


@pytest.mark.slow
def test_the_leader_finds_what_an_earlier_release_did_after_the_scan(site):
    [deleted] = add_unindexed(site, ["Ben"])
    assert holders_of(site, "Ben") == {deleted}
    site.redis.delete(f"{site.prefix}:player:{deleted}", *site.redis.keys(f"{site.prefix}:login:*"))
    [marta] = add_unindexed(site, ["Marta"])
    site.redis.hset(f"{site.prefix}:name-scans", skeletons_version(), now().isoformat())
    with site.api() as api:
        assert eventually(partial(holders_of, site, "M\u0430rta")) == {marta}
        api.guest().ok("Register", name="Ben", password=PASSWORD)


@pytest.mark.slow
def test_names_restored_into_a_running_service_are_protected_at_once(site, tmp_path):
    earlier = Site(tmp_path, site.redis_url, f"{site.prefix}-earlier")
    [marta] = add_unindexed(earlier, ["Marta"])
    file, store = tmp_path / "backup.jsonl", ("--redis-url", site.redis_url, "--key-prefix")
    earlier.redis.set(f"{earlier.prefix}:format", 1)
    run("backup", file, *store, earlier.prefix).check_returncode()
    with site.api() as api:
        assert holders_of(site, "Marta") == set()
        run("restore", file, *store, site.prefix).check_returncode()
        refused = api.guest().refused("Register", name="M\u0430rta", password=PASSWORD)
        assert (refused, signed_in_id(api, "M\u0430rta")) == ("INVALID_INPUT", marta)
