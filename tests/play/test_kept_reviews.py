"""A game has one review for each thinkMs, whoever asks and however often."""

from functools import partial

import pytest

from meeplehall.store.play.reviews import KEPT_SECONDS, MOST_KEPT
from meeplehall.store.redis.keys import Keys
from tests.store.test_backup import invoke
from tests.support.playing import SHORT_PILE, at_once, once, play_on, shuffled_deck, start_game
from tests.support.service import Site


def finished_game(people, kind, rules):
    game = start_game(people, kind, rules)
    return once(people[0], play_on(people, game), status="FINISHED")


@pytest.mark.parametrize(
    ("kind", "rules"),
    [("Parade", {"deck": shuffled_deck(1)}), ("Carcassonne", {"tiles": SHORT_PILE * 2})],
)
def test_all_who_may_see_a_game_get_the_same_review(service, kind, rules):
    people = service.guests(2)
    asked = {"gameId": finished_game(people, kind, rules)["id"], "thinkMs": 15}
    ada, bo = (partial(person.ok, f"Review{kind}", **asked) for person in people)

    first, simultaneous = at_once(ada, bo)
    assert first["turns"]
    assert first == simultaneous == ada()
    assert service.guest().refused(f"Review{kind}", **asked) == "NOT_FOUND"


@pytest.mark.slow
def test_a_kept_review_needs_no_worker_and_the_oldest_makes_room(site):
    index, key = f"{site.prefix}:reviews", f"{site.prefix}:review:{{}}:{{}}".format
    with site.api() as api:
        people = api.guests(2)
        with site.worker():
            game_id = finished_game(people, "Carcassonne", {"tiles": SHORT_PILE})["id"]
            review = partial(people[0].ask, "ReviewCarcassonne", gameId=game_id)
            review(thinkMs=1)
            site.redis.zadd(index, {f"game_{n}:1": "inf" for n in range(MOST_KEPT - 1)})
            assert 0 < site.redis.ttl(key(game_id, 1)) <= KEPT_SECONDS
            newer = review(thinkMs=2)
        site.redis.delete(f"{site.prefix}:advising")

        assert site.redis.zcard(index) == MOST_KEPT
        assert not site.redis.exists(key(game_id, 1))
        assert review(thinkMs=1)["error"]["code"] == "UNAVAILABLE"
        assert newer["turns"]
        assert review(thinkMs=2) == newer


@pytest.mark.slow
def test_a_kept_review_is_in_a_backup_and_asking_again_is_not_free(site, tmp_path):
    with site.api() as api, site.worker():
        people = api.guests(2)
        game_id = finished_game(people, "Carcassonne", {"tiles": SHORT_PILE})["id"]
        review = people[0].ok("ReviewCarcassonne", gameId=game_id, thinkMs=1)
        assert invoke("backup", tmp_path / "backup", site, site.prefix).exit_code == 0

    copy = Site(tmp_path, site.redis_url, f"{site.prefix}-copy")
    assert invoke("restore", tmp_path / "backup", copy, copy.prefix).exit_code == 0
    with copy.api() as api, copy.redis:
        bo = people[1].at(api)
        assert bo.ok("ReviewCarcassonne", gameId=game_id, thinkMs=1) == review
        assert int(copy.redis.get(Keys(copy.prefix).rate("advice_seconds", bo.id))) > 0
