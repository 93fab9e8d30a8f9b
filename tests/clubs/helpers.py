"""Clubs and nights in known positions, made through the services."""

from datetime import timedelta

from django.db.models import F
from django.test import TestCase
from django.utils import timezone

from accounts import lifecycle
from games.clubs import attendance, by_hand, clubs, ladder, members, nights, rounds, standings
from games.clubs.names import Roster
from games.engine import VARIANTS
from games.models import Round
from games.tables import commands
from games.tables.presence import connections
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from tests.factories import make_users, play_on

GO_FISH = TableSettings.checked(variant="go-fish", seats=2)


def make_club(size, name="Pond Life", prefix="p"):
    """The owner's visit, and those of so many members."""
    owner, *others = make_users(f"{prefix}-owner", *(f"{prefix}{n:02}" for n in range(size)))
    boss = clubs.found(owner, name, "Europe/London")
    return boss, [members.join(boss.club, user, boss.club.invite) for user in others]


def make_night(boss, people=(), variant="go-fish", seats=2, options=None, **about):
    settings = TableSettings.checked(variant=variant, seats=seats, options=options)
    night = nights.plan(boss, nights.Plan(settings, **about))
    for visit in people:
        attendance.check_in(visit, night, attendance.PHONE_LEASE)
    return night


def seat(boss, night):
    dealt, _ = rounds.seat_everyone(boss, night)
    return [loading.load(row.pk) for row in dealt.tables.order_by("number")]


def play_round(boss, night):
    return [play_on(table) for table in seat(boss, night)]


def time_passes(night, seconds):
    ago = timedelta(seconds=seconds)
    night.check_ins.update(seen_at=F("seen_at") - ago, present_until=F("present_until") - ago)


def find_no_shows():
    Round.objects.exclude(roll_call_at=None).update(roll_call_at=timezone.now())
    attendance.find_no_shows()


def enter(visit, *scores, variant="go-fish"):
    """Each of `scores` is a visit, or a team of them, and its score."""
    sides = [
        by_hand.Side([each.me.pk for each in (who if isinstance(who, list) else [who])], score)
        for who, score in scores
    ]
    return by_hand.enter(visit, VARIANTS[variant], sides)


def ratings(club, season=None):
    return {r.name: r.rating for r in ladder.rungs(ladder.season_of(club, season), Roster(club))}


def names_at(table):
    return [seat.name if seat.user_id else None for seat in table.seats]


def seated(tables):
    return sorted(name for table in tables for name in names_at(table) if name)


def teams_at(table):
    return [frozenset(filter(None, names_at(table)[side::2])) for side in (0, 1)]


def sit_down(table, *but):
    for person in table.people:
        if person.name not in but:
            connections.visit(table.id, person.user_id)


def win(table, winner):
    """At a table for two, with no move made."""
    (loser,) = (person for person in table.people if person is not winner)
    commands.perform(table.id, loser.user_id, "leave")
    return commands.perform(table.id, winner.user_id, "take-win")


def named_rows(night):
    night.refresh_from_db()
    roster = Roster(night.club)
    return [(row, ", ".join(map(roster.name, row.members))) for row in standings.of(night)]


def delete_account(user):
    with TestCase.captureOnCommitCallbacks(execute=True):
        lifecycle.delete_account(user)
