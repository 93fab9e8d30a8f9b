"""Queueing, challenges, blocks, bans, signing up, leaving, pausing and club nights, in any order.

The referee keeps its own account of who was where, and asks the site's owners of these questions
nothing. `FISH_EVENINGS=200 pytest tests/meetings/test_any_order.py` tries more seeds.
"""

import os
from collections import Counter
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import (
    CURRENT_ROLES,
    OPEN_STATUSES,
    Block,
    CheckIn,
    Club,
    Seat,
    Status,
    Strike,
    Table,
)
from games.online import banners
from tests.harness.cluster import ON_CLUSTER
from tests.meetings.evening import Evening

STEPS = 200
EVENINGS = int(os.environ.get("FISH_EVENINGS", 2))
FIRST_SEED = EVENINGS if ON_CLUSTER else 0  # New evenings teach more than the same ones again.


class Referee:
    def __init__(self, evening):
        self.evening, self.site = evening, evening.site
        self.dealt, self.strikes, self.seen = set(), set(), Counter()
        self.live, self.at = {}, {}  # by user, at the last look
        self.last_at, self.called, self.gave_up = {}, set(), set()  # by user and table
        self.heads = Counter()  # by table: the people who still play, on whatever account
        self.paused = {}  # by table: when it was paused, and its last move

    def look(self):
        evening, now = self.evening, timezone.now()
        actor = evening.actor and evening.actor.pk
        told = banners.banners_for(
            [person.pk for person in self.site.people if person.sees_banners]
        )
        self.called |= {(pk, banner.table) for pk, theirs in told.items() for banner in theirs}
        for person in self.site.people:
            if person.at:
                self.last_at[person.pk, person.at] = now
        if evening.deed in ("leave", "Not now", "Stop waiting", "log out", "delete"):
            self.gave_up |= {(pk, t) for pk, t in self.called | self.last_at.keys() if pk == actor}
        games = self._games()
        new = games.keys() - self.dealt
        self.dealt |= new
        for table_id in new:
            self._check_deal(*games[table_id], games, new, actor)
        for strike in Strike.objects.exclude(pk__in=self.strikes).select_related("table"):
            self.strikes.add(strike.pk)
            self._check_strike(strike)
        self._check_clubs()
        self._check_days(told)
        self._check_pauses(games)
        self._check_companions()
        self.live = self._live(games)
        self.at = {(person.pk, person.at) for person in self.site.people}

    def _games(self):
        games, self.heads = {}, Counter()
        seats = Seat.objects.filter(table__status=Status.PLAYING, resigned=False).exclude(user=None)
        for seat in seats.select_related("table"):
            games.setdefault(seat.table_id, (seat.table, set()))[1].add(seat.user_id)
            self.heads[seat.table_id] += 1
        return games

    def _live(self, games):
        """Games that anyone would call live: someone is at them, or their clocks never rest."""
        live, lately = {}, timezone.now() - timedelta(minutes=9)
        for table, people in games.values():
            if table.by_days:
                continue
            attended = any(each.at == table.pk and each.pk in people for each in self.site.people)
            if table.paused_at and not (attended and table.moved_at > lately):
                continue
            if table.origin == "event":
                gone = CheckIn.objects.filter(night__rounds__tables=table.pk, left=True)
                people = people - set(gone.values_list("member__user", flat=True))
            elif self.heads[table.pk] < 2 or not (
                table.origin == "queue" or (attended and table.moved_at > lately)
            ):
                continue
            for user_id in people:
                live.setdefault(user_id, set()).add(table.pk)
        return live

    def _check_deal(self, table, people, games, new, actor):
        self.seen[f"{table.origin} deal"] += len(people) > 1
        if table.origin != "event":
            assert not Block.objects.filter(blocker__in=people, blocked__in=people).exists()
            self.seen["deal by days"] += table.by_days
            if len(people) < 2 or table.by_days:
                return
        for user_id in people:
            ids = (self.live.get(user_id, set()) | new) - {table.pk}
            others = [games[pk] for pk in ids if pk in games and user_id in games[pk][1]]
            others = [(t, company) for t, company in others if not t.by_days]
            origins = {t.origin for t, _ in others if self.heads[t.pk] > 1 or t.origin == "event"}
            started_it = user_id == actor and self.evening.deed == "start"
            stayed = origins == {table.origin} == {"person"} and self._was_just_at(user_id, table)
            assert not origins or started_it or stayed, f"{user_id} is in two games: {origins}"

    def _was_just_at(self, user_id, table):
        times = (self.last_at.get((user_id, pk)) for pk in (table.pk, table.rematch_of_id))
        return any(timezone.now() - at < timedelta(seconds=21) for at in times if at)

    def _check_strike(self, strike):
        self.seen[strike.kind] += 1
        key, table = (strike.user_id, strike.table_id), strike.table
        if strike.kind == Strike.Kind.WALK_OUT:
            seat = table.seats.get(user=strike.user)
            assert key in self.gave_up if seat.resigned else seat.stand_in
            return
        assert key in self.called, "They were never called."
        assert key not in self.at, "They were at the table."
        if key not in self.gave_up:
            assert strike.at - table.created_at >= timedelta(seconds=35), "They had time left."
            assert not self.live.get(strike.user_id), "They were in another game."

    def _check_days(self, told):
        """A table by days waits for nobody's other game, and nothing waits for one."""
        waiting = Seat.objects.filter(table__by_days=True, table__status=Status.WAITING)
        assert not waiting.filter(Q(busy=True) | Q(table__origin="challenge")).exists()
        seats = Seat.objects.filter(table__status__in=OPEN_STATUSES, resigned=False)
        by_days, live = (
            set(seats.filter(table__by_days=kind).values_list("user", flat=True))
            for kind in (True, False)
        )
        little = set(Table.objects.filter(little_ones=True).values_list("pk", flat=True))
        lately = timezone.now() - timedelta(seconds=21)
        at_little_ones = {pk for (pk, t), at in self.last_at.items() if t in little and at > lately}
        for user_id in by_days - live - at_little_ones - {None}:
            self.seen["free by days"] += 1
            texts = (banner.text for banner in told.get(user_id, ()))
            assert [text for text in texts if text.endswith("your game.")] == []  # the holds
            assert not seats.filter(user=user_id, busy=True).exists()

    def _check_pauses(self, games):
        for table, people in games.values():
            now = table.paused_at, table.moved_seq
            before = self.paused.get(table.pk, (None, None))
            if table.paused_at and table.paused_at == before[0]:
                assert now == before, "It moved while it was paused."
            self.seen["pause"] += bool(table.paused_at and not before[0])
            self.paused[table.pk] = now
            if not table.paused_at and table.origin != "event":
                assert table.seats.filter(user__in=people, stand_in=False), "It plays itself."

    def _check_companions(self):
        added = Seat.objects.filter(companion__gt=0, table__status__in=OPEN_STATUSES)
        for seat in added.select_related("table", "user"):
            self.seen["shared device"] += seat.table.status == Status.PLAYING
            assert seat.table.unrated_reason
            assert seat.table.seats.filter(user=seat.user, companion=0), "They were left behind."
            assert seat.user.is_active or seat.resigned

    def _check_clubs(self):
        signed_in = {person.pk for person in self.site.people}
        able = User.objects.filter(is_active=True).values_list("pk", "is_guest")
        able = {pk for pk, is_guest in able if not is_guest or pk in signed_in}
        for club in Club.objects.all():
            here = club.members.filter(role__in=CURRENT_ROLES, user__in=able)
            assert not here or any(member.organises for member in here), "Nobody can run the club."


@pytest.fixture
def seeded(monkeypatch):
    """The site's own draws decide who sits where and which ids sort first."""

    def seed(number):
        chance, draws = Random(number), count()
        for module in ("tables.setup.starting", "matchmaking.matcher", "friends.challenges"):
            monkeypatch.setattr(f"games.{module}.SystemRandom", lambda: Random(next(draws)))
        monkeypatch.setattr("games.clubs.drawing.Random", lambda: Random(next(draws)))
        monkeypatch.setattr("games.models.tables.secrets", chance)
        monkeypatch.setattr("games.common.analysis.compute", lambda _limit, job, *args: job(*args))

    return seed


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + EVENINGS))
def test_whatever_people_do_in_whatever_order(site, seeded, seed):
    seeded(seed)
    evening = Evening(site, seed)
    referee = Referee(evening)
    evening.after_each_beat = referee.look
    try:
        for _ in range(STEPS):
            evening.step()
            referee.look()
    finally:
        print(*evening.story[-40:], referee.seen, evening.done, sep="\n")
    assert Table.objects.exclude(started_at=None).count() >= 3, "The evening tested too little."
