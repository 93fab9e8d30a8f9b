import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from games.common import metrics
from games.engine import EngineError
from games.featured import audience, choosing, publishing
from games.featured.audience import Audience
from games.live import notices
from games.models import Game, Presence, Table
from games.tables import commands
from games.tables.presence.connections import Connection
from games.tables.state import loading
from games.tables.wire import presenting
from tests.factories import connect, finished_table, play_on, started_table
from tests.ratings.helpers import store_game

pytestmark = pytest.mark.django_db


class Screen:
    """What the job sends, on a clock that the test turns."""

    def __init__(self):
        self.now, self.editions = 1000.0, []
        self.publisher = publishing.Publisher(lambda: self.now, seed=1)

    def after(self, seconds):
        """The moves that are sent by then."""
        self.now += seconds
        sent = len(self.editions)
        self.publisher.run_once()
        return [json.loads(text) for each in self.editions[sent:] for text in each["moves"]]

    def game(self, language="en"):
        return json.loads(self.editions[-1]["introductions"][language])


@pytest.fixture
def screen(monkeypatch):
    screen, send = Screen(), notices.send
    monkeypatch.setattr(
        notices,
        "send",
        lambda notice: (screen.editions.append if notice["group"] == "featured" else send)(notice),
    )
    audience.write(Audience(1, frozenset({"en", "fr"})))
    yield screen
    audience.write(Audience())


def attended(players, variant="go-fish", **settings):
    table = started_table(players, variant, **settings)
    return connect(Connection(table.id, table.id, players[0].pk))


def every_row():
    return {
        model: list(model.objects.values()) for model in apps.get_app_config("games").get_models()
    }


def test_with_nobody_watching_it_makes_no_query(screen, django_assert_num_queries):
    audience.write(Audience(2))
    with django_assert_num_queries(0):
        screen.after(60)
    assert screen.editions == []


def test_on_an_empty_site_bots_play_a_whole_game_say_so_and_store_nothing(screen):
    rows, moves = every_row(), screen.after(0)
    assert screen.after(0.5) == []
    assert (screen.game()["badge"], screen.game("fr")["badge"]) == ("Bots", "Robots")
    while not screen.game()["verdict"]:
        moves += screen.after(10)
    assert [move["moves"] for move in moves] == list(range(len(moves)))
    assert len(moves[-1]["position"]["books"]) == 13
    events = [event for move in moves for event in move["events"]]
    assert events[0]["hands"] == [None] * 4
    assert {e["cards"] for e in events if e["type"] == "drew" and not e["lucky"]} == {None}
    assert screen.after(1) == []
    screen.after(publishing.RESULT_SECONDS)
    assert screen.game()["title"] == "Russian Fish"
    assert every_row() == rows


def test_a_live_game_is_followed_as_a_spectator_sees_it_and_left_untouched(screen, ann, bob):
    screen.after(0)
    table = play_on(attended([ann, bob]), moves=3)
    (first,) = screen.after(publishing.LOOK_AROUND_SECONDS)
    assert (screen.game()["kind"], screen.game()["url"]) == ("live", f"/tables/{table.id}/")
    assert [event["type"] for event in first["events"]].count("asked") == 1
    table = play_on(table, moves=3)
    rows, moves = every_row(), screen.after(0.5)
    assert every_row() == rows
    assert [move["moves"] for move in moves] == [4, 5, 6]
    view = json.loads(notices.to_text(presenting.table_view(table, None)))
    events = [event for move in [first, *moves] for event in move["events"]]
    assert events == view["log"][-len(events) :]
    assert moves[-1]["position"].items() <= view.items()

    commands.perform(table.id, ann.pk, "leave", {})
    play_on(loading.load(table.id))
    assert screen.after(publishing.LOOK_AROUND_SECONDS)[-1]["position"]["winners"] == [1]
    assert "bob" in screen.game()["verdict"]["summary"]


def test_each_move_is_rendered_once_and_the_game_once_a_language(screen):
    def rendered():
        counter = metrics.of_all_processes().get_sample_value
        name = "fish_featured_renderings_total"
        return [counter(name, {"part": part}) for part in ("game", "move")]

    screen.after(0)
    games, moves = rendered()
    for mark in range(2, 20):
        audience.write(Audience(mark, frozenset({"en", "es", "fr"})))
        screen.after(0)
    assert screen.editions[-1]["mark"] == 19
    screen.after(10)
    assert rendered() == [games + 1, moves + 1]


def test_tables_that_are_not_featured_live(ann, bob):
    table = attended([ann, bob])
    long_ago = timezone.now() - timedelta(minutes=2)
    for change in (
        {"private": True},
        {"little_ones": True},
        {"practice": True},
        {"history": "last"},
        {"by_days": True},
        {"paused_at": long_ago},
        {"moved_at": long_ago},
        {"rules_version": 999},
    ):
        assert choosing.best_live_table() == table.id
        before = Table.objects.values(*change).get()
        Table.objects.update(**change)
        assert choosing.best_live_table() is None, change
        Table.objects.update(**before)
    User.objects.filter(pk=bob.pk).update(shows_online=False)
    assert choosing.best_live_table() is None
    User.objects.update(shows_online=True)
    Presence.objects.all().delete()
    assert choosing.best_live_table() is None


def test_people_are_preferred_to_bots(six):
    between_people = attended(six[:2])
    attended([six[2], "easy"], rated=True)
    assert choosing.best_live_table() == between_people.id


@pytest.mark.parametrize("cause", ["private", "banned"])
def test_a_live_game_drops_out_before_its_next_move_is_sent(screen, ann, bob, cause):
    table = attended([ann, bob])
    screen.after(0)
    play_on(table, moves=1)
    if cause == "private":
        Table.objects.update(private=True)
    else:
        User.objects.filter(pk=bob.pk).update(is_active=False)
    assert [move["moves"] for move in screen.after(0.1)] == [0]
    assert screen.game()["kind"] == "bots"
    assert table.id not in json.dumps(screen.editions[-1])


def test_the_days_best_is_replayed_until_it_is_voided(screen, ann, bob):
    table = finished_table([ann, bob])
    (deal,) = screen.after(0)
    assert (screen.game()["kind"], screen.game()["url"]) == ("replay", f"/replays/{table.id}/")
    assert deal["events"][0]["hands"] == [None, None]
    assert screen.game()["verdict"] is None
    assert [move["moves"] for move in screen.after(10)] == [1]
    Game.objects.update(voided=True)
    screen.after(0.1)
    assert screen.game()["kind"] == "bots"


def test_the_days_best_is_the_closest_public_game_between_people(six):
    pair, close = six[:2], [7, 6]
    store_game(pair, close, private=True)
    store_game(pair, close, assisted=True)
    store_game(pair, close, ending="resignation")
    store_game(pair, close, at=timezone.now() - timedelta(hours=25))
    Table.objects.filter(pk=store_game(pair, close).pk).update(little_ones=True)
    store_game(six[2:4], close)
    User.objects.filter(pk=six[2].pk).update(is_active=False)
    assert choosing.best_of_the_day() is None
    best = store_game(pair, [8, 5])
    store_game(pair, [12, 1])
    store_game([six[0], "easy"], close)
    assert choosing.best_of_the_day() == best.pk


def test_bots_stand_in_for_a_game_that_cannot_be_read(screen, ann, bob):
    store_game([ann, bob], [7, 6])  # It has no deal.
    with pytest.raises(EngineError):
        screen.after(0)
    assert screen.after(5)
    assert screen.game()["kind"] == "bots"


@pytest.mark.parametrize("path", ["/lobby/", "/replays/", "/leaderboards/"])
def test_a_new_sites_empty_lists_lead_to_it(client, path):
    assert 'href="/watch/"' in client.get(path).text
