"""What the home page leads with, and what it knows of someone who has been before."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.engine import rules_for
from games.lobby import habits
from games.lobby.habits import Played, StepUp
from games.models import Block, DailyResult, Game, Origin, Rating, Table
from games.models.tables import DAY
from games.online import sightings
from games.puzzles.choosing import today
from games.tables import commands
from tests.clubs.helpers import make_club, make_night
from tests.factories import finished_table, make_users, started_table
from tests.harness.forms import Browser
from tests.lobby.helpers import record_games

pytestmark = pytest.mark.django_db

GO_FISH, RUSSIAN_FISH = rules_for("go-fish", 3), rules_for("russian-fish", 6)
LEVELS = {"e": "easy", "m": "medium", "h": "hard"}


def read(browser, selector):
    soup = BeautifulSoup(browser.get("/").text, "html.parser")
    return [" ".join(each.text.split()) for each in soup.select(selector)]


def queries_for(browser):
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        browser.get("/")
    return len(queries)


def games(record, rules=GO_FISH):
    """The newest first: each level's initial, as a capital for a win."""
    return [Played(rules, LEVELS[letter.lower()], letter.isupper()) for letter in record]


def test_people_lead_only_when_someone_is_there_whom_the_reader_may_meet():
    ann, bob, cat, dan = make_users("ann", "bob", "cat", "dan")
    robot = User.objects.create_user("robot", is_bot=True)
    hidden = User.objects.create_user("hidden", shows_online=False)
    Block.objects.bulk_create([Block(blocker=ann, blocked=bob), Block(blocker=cat, blocked=ann)])
    bots_first = ["Play with bots", "Play with friends", "Play with people", "Little ones"]
    assert read(Browser(), ".way b") == bots_first
    sightings.record_sockets([ann.pk, bob.pk, cat.pk, robot.pk, hidden.pk], ())
    cache.clear()
    assert read(Browser(ann), ".way b") == bots_first
    sightings.record_sockets([dan.pk], ())
    cache.clear()
    for browser in (Browser(), Browser(ann)):
        assert read(browser, ".way b")[:2] == ["Play with people", "Play with friends"]
    assert read(Browser(robot), ".way b") == bots_first  # The queue would refuse it.


def test_a_site_without_guests_offers_a_visitor_nothing_that_would_refuse(settings):
    settings.GUESTS, settings.SIGNUP = False, "invitation"
    visitor = Browser()
    page = visitor.get("/")
    assert {form.path for form in visitor.forms_in(page)} == {"/languages/"}
    assert set(read(visitor, ".start .button")) == {"Log in"}


@pytest.mark.parametrize(
    ("record", "rules", "level", "offer"),
    [
        ("EE", GO_FISH, "easy", None),
        ("EEE", GO_FISH, "easy", StepUp("medium", 3, 3)),
        ("EEE", RUSSIAN_FISH, "easy", None),  # A team wins every other game by luck.
        ("MMMM", RUSSIAN_FISH, "medium", StepUp("hard", 4, 4)),
        ("MmMMM", GO_FISH, "medium", StepUp("hard", 4, 5)),
        ("MMMmmmmm", GO_FISH, "medium", None),
        ("MMMMMMmmmm" + "m" * 10, GO_FISH, "medium", StepUp("hard", 6, 10)),
        ("HHHHH", GO_FISH, "hard", None),
        ("hMMMM", GO_FISH, "medium", None),  # They tried, and are not pressed to again.
        ("HMMMM", GO_FISH, "hard", None),
        ("hhMMM", GO_FISH, "hard", None),
        ("MMMhMM", GO_FISH, "medium", StepUp("hard", 3, 3)),
        ("EmMm", GO_FISH, "medium", None),
    ],
)
def test_the_level_follows_their_games_and_the_next_is_offered_beyond_luck(
    record, rules, level, offer
):
    assert habits.usual(games(record, rules)) == (rules, level, offer)


def test_the_usual_game_is_the_commonest_of_late_and_then_the_latest():
    teams = games("m", RUSSIAN_FISH)
    assert habits.usual(teams + games("ee")).rules == GO_FISH
    assert habits.usual(teams + games("e")).rules == RUSSIAN_FISH
    assert habits.usual(teams * 6 + games("e" * 14)).rules == RUSSIAN_FISH
    with_people = Played(rules_for("go-fish", 2, {"book": 2}), "", won=True)
    assert habits.usual([with_people] * 5) == (GO_FISH, "", None)


def test_only_games_that_they_chose_and_won_unaided_against_one_level_count():
    ann, bob = make_users("ann", "bob")
    record_games([ann, "easy", "easy"], "W", origin=Origin.WARM_UP)
    record_games([ann, "easy", "easy"], "W", little_ones=True)
    assert habits.latest_games(ann.pk) == []
    record_games([ann, "easy", "easy"], "WW")
    record_games([ann, "easy", "medium"], "W")
    record_games([ann, bob, "easy"], "W")
    Game.objects.filter(pk__in=record_games([ann, "easy", "easy"], "W")).update(assisted=True)
    assert habits.usual(habits.latest_games(ann.pk)) == (GO_FISH, "easy", None)
    record_games([ann, "easy", "easy"], "W")
    assert habits.usual(habits.latest_games(ann.pk)).step_up == ("medium", 3, 3)


def test_play_again_and_the_next_level_deal_their_usual_table():
    (ann,) = make_users("ann")
    options = {"ask": "rank", "book": 2, "extra_turn": False}
    finished_table([ann, "easy"], options=options)
    record_games([ann, "easy"], "W" * 7, options=options)
    for button, level in (("Play again", "easy"), ("Try the medium bots", "medium")):
        address = Browser(ann).form("/", button).send().url
        table = Table.objects.get(pk=address.split("/")[-2])
        assert (table.status, table.options) == ("playing", options)
        assert sorted(seat.bot_level for seat in table.seats.all()) == ["", level]


def test_a_table_has_the_offer_ready_only_if_winning_there_would_earn_it():
    ann, bob = make_users("ann", "bob")
    table, shared = started_table([ann, "easy", "easy"]), started_table([ann, bob, "easy"])
    record_games([ann, "easy", "easy"], "W")
    assert "Try the" not in Browser(ann).get(f"/tables/{table.id}/").text
    record_games([ann, "easy", "easy"], "W")
    assert Browser(ann).form(f"/tables/{table.id}/", "Try the").fields["level"] == "medium"
    assert "Try the" not in Browser(ann).get(f"/tables/{shared.id}/").text
    assert "Try the" not in Browser(bob).get(f"/tables/{table.id}/").text


def test_a_regular_is_shown_what_is_theirs_in_as_few_queries_however_much_it_is():
    boss, (member,) = make_club(1)
    ann, bob, browser = member.me.user, boss.me.user, Browser(member.me.user)
    commands.perform(started_table([ann, "easy"]).id, ann.pk, "pause")
    record_games([ann, "easy", "easy"], "L")
    assert read(browser, ".resume") == ["Go Fish 1 bot Paused"]
    few = queries_for(browser)

    for first in (0, 0, 1, 0, 0):
        started_table([ann, bob], first=first, turn_seconds=DAY)
    record_games([ann, "easy", "easy"], "WL" * 3)
    make_night(make_club(0, "Strangers", "s")[0])
    night = make_night(boss, starts_at=timezone.now() + timedelta(days=3))
    for ago in (1, 2):
        DailyResult.objects.create(user=ann, day=today() - timedelta(ago), correct=True)
    for variant, value in (("go-fish", 1543.4), ("authors", 1400)):
        board = {"variant": variant, "pool": "bots", "played_at": timezone.now()}
        Rating.objects.create(user=ann, value=value, games=3, **board)

    my_turn = "Go Fish p-owner Your turn · 23 hours"
    assert read(browser, ".resume") == [*[my_turn] * 3, "3 more tables Your move at 1"]
    puzzle, rating, club = read(browser, ".today a")
    assert puzzle == "Today’s puzzle Solve it Streak: 2 days"
    assert rating == "Go Fish Rating 1543 With bots"
    assert club.startswith("Club night Pond Life")
    assert f"/{night.pk}/" in browser.get("/").text
    assert queries_for(browser) == few <= 20
