"""The figures that the archive sorts by, its orders, and the game of the day."""

from datetime import timedelta

import pytest

from games.common.refusals import Refusal
from games.engine import Asked, Booked, rules_for
from games.models import Game, Result
from games.ratings import recount
from games.replays import archive, measuring, replays
from games.replays.archive import Filters, find_games
from games.tables.outcome import shapes
from tests.factories import finished_table
from tests.replays.test_archive import NOON, listed_game

FIGURES = ("leads", "closeness", "comeback", "rating")


@pytest.mark.parametrize("busy", [archive.BUSY_PLAYER, 0])
@pytest.mark.parametrize(("sort", "figure"), archive.FIGURES.items())
def test_each_order_pages_through_equals_with_filters(people, monkeypatch, sort, figure, busy):
    monkeypatch.setattr(archive, "BUSY_PLAYER", busy)
    ann, ben, cy = people
    games = [
        listed_game([ann, ben], at=NOON + timedelta(minutes=n // 4), **{figure: n % 3})
        for n in range(9)
    ]
    listed_game([ben, cy], private=True, **{figure: 9})
    listed_game([ann, ben], variant="authors", **{figure: 9})
    games.sort(key=lambda game: (getattr(game, figure), game.finished_at), reverse=True)
    for player in (None, ben):
        filters, seen, cursor = Filters(player, "go-fish", sort=sort), [], ""
        while cursor is not None:
            page, cursor = find_games(filters, ann, cursor, size=2)
            seen += page
        assert set(seen) == set(games)
        places = [[(getattr(g, figure), g.finished_at) for g in each] for each in (seen, games)]
        assert places[0] == places[1]
    with pytest.raises(Refusal, match="first page"):
        find_games(Filters(), cursor=find_games(filters, size=1).next_cursor)


def test_a_game_is_measured_as_it_ends_and_an_old_one_comes_out_the_same(client, people, caplog):
    ann, ben, _ = people
    table = finished_table([ann, ben], rated=True)
    damaged = listed_game([ann, ben], pool="people")  # It has no deal.
    row = Game.objects.filter(pk=table.id)
    at_its_end = row.values(*FIGURES).get()
    high, low = sorted(table.state.scores, reverse=True)
    assert at_its_end["leads"][-1] == high - low
    assert at_its_end["closeness"] == 1000 * low // high
    ratings = archive.ratings_in(archive.finished_game(table.id))
    assert ratings == [at_its_end["rating"]] * 2

    row.update(leads=None, closeness=0, comeback=0, rating=0)
    assert [measuring.measure_pending() for _ in range(2)] == [2, 0]
    assert row.values(*FIGURES).get() == at_its_end
    assert f"Game {damaged.pk} cannot be played through" in caplog.text

    first, second = client.get("/api/v1/games/", {"sort": "rating"}).json()["results"]
    assert (first["average_rating"], first["leads"]) == (ratings[0], at_its_end["leads"])
    assert (second["id"], second["average_rating"]) == (damaged.pk, None)
    assert client.get("/api/v1/games/", {"sort": "best"}).status_code == 400
    page = client.get("/replays/").text
    featured = page[page.index("Game of the day") : page.index("Filter the games")]
    assert table.id in featured
    assert f"</span>{at_its_end['rating']}</span>" in featured
    assert replays.verdict_of(archive.finished_game(table.id))["by_cards"]
    assert shapes.in_words(table.rules, at_its_end["leads"]) in featured

    recount.set_voided(row, True)
    measuring.measure_pending()
    assert row.get().rating == 0


@pytest.mark.parametrize(
    ("ending", "outcomes", "leads", "comeback"),
    [
        ("complete", ("win", "loss"), [0, 0, -2, 1], 1000 * 2 // 13),
        ("resignation", ("win", "loss"), [0, 0, -2, 1], 0),
        ("complete", ("loss", "win"), [0, 0, 2, -1], 0),  # The leader was away at the end.
    ],
)
def test_a_comeback_is_a_win_by_the_cards(ending, outcomes, leads, comeback):
    ask = Asked(0, 1, "2", ())
    deal, bens, anns = ([Booked(seat, "2", ()) for seat in s] for s in ([1, 0], [1, 1], [0, 0, 0]))
    results = [Result(side=side, score=4 - side, outcome=outcomes[side]) for side in (0, 1)]
    events = [*deal, ask, *bens, ask, *anns]
    shape = shapes.shape_of(rules_for("go-fish", 2), events, ending, results)
    assert (shape["leads"], shape["comeback"]) == (leads, comeback)
