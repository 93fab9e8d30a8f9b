"""Clubs and nights in known positions, made through the services."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.clubs import attendance, by_hand, clubs, ladder, members, nights, rounds
from games.clubs.names import Roster
from games.engine import VARIANTS
from games.models import Round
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
