"""What a player's page says that they should work on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.coaching import reviews
from games.learn.lapses import commonest
from games.models import Figures, Game
from games.ratings import players
from tests.factories import finished_table
from tests.learn.test_course import texts
from tests.puzzles.test_solving import browser

pytestmark = pytest.mark.django_db


@pytest.fixture
def played(ann):
    """Gives Ann figures for some games, the oldest first. Rows of one game stand in for many."""
    game = Game.objects.get(pk=finished_table([ann, "easy"]).id)

    def store(*games, variant="go-fish", accuracy=50):
        for lapses in games:
            number = Figures.objects.count()
            Figures.objects.create(
                game=game,
                seat=number,
                user=ann,
                variant=variant,
                asks=20,
                hits=9,
                expected_hits=9,
                sure_offered=0,
                sure_taken=0,
                finished_at=timezone.now() + timedelta(seconds=number),
                lapses=lapses,
                accuracy=accuracy,
            )

    return store


@pytest.mark.parametrize(
    ("counts", "trend"),
    [
        ([5, 5, 1, 0], "rarer"),
        ([0, 1, 5, 5], "commoner"),
        ([3, 2, 2, 2], "steady"),
        ([5, 5, 0], None),
    ],
)
def test_a_trend_is_named_only_when_there_is_one(ann, played, counts, trend):
    played(*({"listening": count, "counting": 1} for count in counts))
    lapse = commonest(ann)
    assert (lapse.theme, lapse.recent.lapses, lapse.trend) == ("listening", sum(counts), trend)


def test_it_is_from_recent_games_of_the_one_played_most(ann, played):
    played(*[{"counting": 9}] * 5, *[{"guessing": 1}] * 20, None)
    played({"claiming": 50}, variant="literature")
    lapse = commonest(ann)
    assert (lapse.variant.name, lapse.theme, lapse.recent.games) == ("go-fish", "guessing", 20)


def test_without_a_lapse_nothing_is_named(ann, played):
    assert commonest(ann) is None
    played({}, {})
    assert commonest(ann) is None


def test_a_real_games_lapses_reach_the_pages_with_their_lesson_and_drills(ann):
    review = reviews.review_of(finished_table([ann, "easy", "easy"]).id)
    assert Figures.objects.get().lapses == review["players"][0]["lapses"] != {}
    for address in ("/players/ann/", "/learn/"):
        assert texts(browser(ann), address, "#lapse h2") == [commonest(ann).title]
        assert f"/learn/go-fish/{commonest(ann).theme}/drills/" in browser(ann).get(address).text


def test_accuracy_is_never_averaged_across_games(ann, played, client):
    played({}, {}, accuracy=60)
    played({}, variant="literature", accuracy=90)
    assert players.figures_of(ann).accuracy == 60
    figures = client.get("/api/v1/players/ann/").json()["figures"]
    assert (figures["accuracy"], figures["accuracy_variant"]) == (60, "go-fish")
    assert texts(client, "/players/ann/?variant=literature", ".figures .panel")[0].startswith(
        "Accuracy in Literature 90%"
    )
