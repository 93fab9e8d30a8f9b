"""Nights at which anything may happen at any moment. FISH_TEST_NIGHTS=50 tries more of them."""

import csv
import io
import os
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import chain
from random import Random

import pytest
from bs4 import BeautifulSoup

from games import engine
from games.clubs import attendance, by_hand, nights, results, rounds, standings
from games.clubs.names import Roster
from games.common.refusals import Refusal
from games.models import ClubGame, ClubResult, Place, Standing
from games.tables import commands
from games.tables.outcome import results as table_results
from games.tables.presence import connections
from games.tables.state import loading
from tests.accounts.helpers import client_of, streamed
from tests.clubs.helpers import delete_account, find_no_shows, make_club, make_night
from tests.factories import play_on

pytestmark = pytest.mark.django_db

SEEDS = range(int(os.environ.get("FISH_TEST_NIGHTS", "1")))
NIGHTS = [
    ("mixer", "go-fish", 3, 7),
    ("mixer", "literature", 4, 6),
    ("round-robin", "go-fish", 2, 5),
    ("round-robin", "literature", 4, 8),
    ("swiss", "go-fish", 2, 6),
    ("swiss", "literature", 4, 7),
]
NEVER = -1


class Evening:
    """Does things through the services, and keeps its own notes of what people did."""

    def __init__(self, random, kind, variant, seats, size):
        self.random = random
        self.boss, self.people = make_club(size)
        self.night = make_night(self.boss, self.people[:-1], variant, seats, format=kind)
        self.browser = client_of(self.boss.me.user)
        self.checked_out = {self.people[-1].me.pk}
        self.dealt = {}  # each table's users, by seat
        self.came = set()  # (table, user)
        self.resigned = {}  # (table, user): the scores at that moment, in order
        self.checked = set()
        self.kept = None

    def step(self):
        playing = self.tables()
        steps = {self.arrive: 4, self.leave: 3, self.be_deleted: 0.5, self.strike: 0.5}
        if playing:
            steps |= {self.play: 4, self.resign: 8, self.come_late: 1, self.take_over: 2}
            steps |= {self.finish: 4}
        else:
            steps |= {self.deal: 6, self.draft: 3, self.swap: 2}
        with suppress(Refusal):
            self.random.choices(list(steps), list(steps.values()))[0]()

    def tables(self):
        numbers = rounds.in_play(self.night).order_by("number")
        return [loading.load(row.pk) for row in numbers]

    def someone(self):
        return self.random.choice(self.people)

    def arrive(self):
        here = set(attendance.present(self.night).values_list("member", flat=True))
        visit = self.random.choice([v for v in self.people if v.me.pk not in here] or self.people)
        attendance.check_in(visit, self.night, attendance.PHONE_LEASE)
        self.checked_out.discard(visit.me.pk)

    def leave(self):
        attendance.check_out(visit := self.someone(), self.night)
        self.checked_out.add(visit.me.pk)

    def be_deleted(self):
        if len(self.people) > 3:
            self.people.remove(visit := self.someone())
            for table in self.tables():
                self.resigned.setdefault((table.id, visit.me.user_id), table.state.scores)
            delete_account(visit.me.user)
            self.checked_out.add(visit.me.pk)

    def strike(self):
        if games := list(ClubGame.objects.order_by("pk")):
            game = self.random.choice(games)
            (by_hand.confirm if game.status == "struck" else by_hand.strike)(self.boss, game.pk)

    def draft(self):
        rounds.draft(self.boss, self.night)

    def swap(self):
        if places := list(Place.objects.filter(round__started_at=None).order_by("pk")):
            chosen = {place.pk: place.member_id for place in self.random.sample(places, 2)}
            rounds.swap(self.boss, self.night, chosen)

    def deal(self):
        before = self.account().progress
        here = set(attendance.free(self.night).values_list("member", flat=True))
        teams = set(attendance.free(self.night).values_list("team", flat=True))
        if before.over or len(here) < 2:
            with pytest.raises(Refusal):
                rounds.seat_everyone(self.boss, self.night)
            return
        if len(teams - {None}) == 1 and None not in teams:
            return
        try:
            dealt, _ = rounds.seat_everyone(self.boss, self.night)
        except Refusal as refusal:
            pytest.fail(f"A round was offered, and then refused as {refusal.code}.")
        placed = list(dealt.places.exclude(member=None).values_list("member", flat=True))
        assert sorted(placed) == sorted(here)
        assert not here & self.checked_out
        if self.night.format == "swiss" and dealt.number > 1:
            assert dealt.number <= self.account().progress.total == before.total
        idle = set(dealt.places.filter(table_number=Place.BYE).values_list("team", flat=True))
        idle -= set(dealt.places.exclude(table_number=Place.BYE).values_list("team", flat=True))
        assert len(idle) <= {"mixer": 0, "swiss": 1}.get(self.night.format, len(idle))
        for table in self.tables():
            self.dealt[table.id] = {person.number: person.user_id for person in table.people}
            for person in table.people:
                if self.random.random() < 0.88:
                    self.sit(table, person.user_id)
        find_no_shows()

    def sit(self, table, user_id):
        connections.visit(table.id, user_id)
        self.came.add((table.id, user_id))

    def at_a_table(self):
        table = self.random.choice(self.tables())
        staying = [person.user_id for person in table.people if not person.resigned]
        return table, self.random.choice(staying)

    def come_late(self):
        self.sit(*self.at_a_table())

    def resign(self):
        table, user_id = self.at_a_table()
        self.sit(table, user_id)
        self.resigned[table.id, user_id] = table.state.scores
        commands.perform(table.id, user_id, "leave")

    def take_over(self):
        visit = self.someone()
        offered = visit.me.pk in rounds.may_take_over(self.night)
        try:
            rounds.take_over(visit, self.night)
        except Refusal:
            assert not offered
        self.checked_out.discard(visit.me.pk)

    def play(self):
        table = self.random.choice(self.tables())
        play_on(table, 0 if table.paused else 10, self.random.random())

    def finish(self):
        if self.random.random() < 0.2 or any(table.paused for table in self.tables()):
            rounds.play_out(self.boss, self.night)
        for table in self.tables():
            play_on(table, seed=self.random.random())

    def account(self):
        self.night.refresh_from_db()
        return standings.account(self.night)

    def check(self):
        account = self.account()
        for dealt in self.night.rounds.exclude(tables=None).exclude(pk__in=self.checked):
            stored = results.of_round(dealt).values()
            for each in stored:
                self.check_game(each)
            if len(stored) == dealt.tables.count():
                self.checked.add(dealt.pk)
        members = [m for row in account.rows + account.left_out for m in row.members]
        assert len(members) == len(set(members))
        if self.kept is not None:
            assert account == self.kept
            return
        self.check_rows(account)
        if self.night.format == "round-robin":
            self.check_leavers(account)
        if self.night.ended_at and not account.progress.playing:
            self.kept = account

    def check_game(self, stored):
        """One point, forfeits and their margins, and the table's own word for it."""
        table, users = loading.load(stored.table_id), self.dealt[stored.table_id]
        side, moments = table.rules.side, list(self.resigned)
        rows = list(ClubResult.objects.filter(game=stored.game_id).order_by("place__seat"))
        assert [row.outcome for row in rows] == [p["outcome"] for p in table.result["players"]]
        points = [
            max(row.points for row in rows if row.side == s) for s in range(len(stored.sides))
        ]
        winners = {side(seat) for seat in table_results.winners(table.result)}
        assert winners == {number for number, got in enumerate(points) if got}

        def gave_up(user):
            if (table.id, user) not in self.came:
                return NEVER
            return moments.index((table.id, user)) if (table.id, user) in moments else None

        whens = defaultdict(list)
        for seat, user in users.items():
            whens[side(seat)].append(gave_up(user))
        out = {number: max(each) for number, each in whens.items() if None not in each}
        if len(out) == len(points) and set(out.values()) == {NEVER}:
            assert (sum(points), stored.struck or stored.note == "Nobody came") == (0, True)
            return
        assert sum(points) == pytest.approx(1)
        if len(out) == len(points):
            del out[max(out, key=out.get)]
        assert {n for n, each in enumerate(stored.sides) if each.forfeited} == out.keys()
        assert not winners & out.keys()
        if out and len(points) == 2:
            ((loser, when),) = out.items()
            scores = (0, 0) if when == NEVER else self.resigned[moments[when]]
            lead = max(scores[1 - loser] - scores[loser], 0)
            assert {row.margin for row in rows if row.side == loser} == {-lead}
            assert {row.margin for row in rows if row.points} == {lead}

    def check_rows(self, account):
        for row in account.rows:
            assert row.points == pytest.approx(sum(game.points for game in row.games), abs=1e-5)
            assert row.rank == 1 + sum(other.order > row.order for other in account.rows)
        if self.night.has_fixed_teams:  # What one row got from a game, its rival did not.
            got = Counter()
            for row in account.rows:
                for game in filter(lambda game: game.counts, row.games):
                    got[game.round, frozenset([row.entrant, game.rival])] += game.points
            assert set(got.values()) <= {1}
        assert bool(account.podium) <= account.progress.over

    def check_leavers(self, account):
        places = Place.objects.exclude(round__started_at=None).exclude(table_number=Place.BYE)
        tables = defaultdict(set)
        for place in places:
            tables[place.round_id, place.table_number].add(place.team)
        met = list(map(frozenset, tables.values()))
        assert len(met) == len(set(met))
        here = set(attendance.present(self.night).values_list("member", flat=True))
        teams = account.rows + account.left_out
        staying = {row.entrant for row in teams if here & set(row.members)}
        last = rounds.latest(self.night)
        for row in teams:
            came = places.filter(team=row.entrant, result__member__isnull=False)
            is_early = 2 * len(set(came.values_list("round"))) < len(teams) - 1
            owed = {team for team in staying if frozenset([team, row.entrant]) not in met}
            if row.entrant in staying:
                assert not row.withdrew
            elif owed and not last.places.filter(team=row.entrant).exists():
                assert row.withdrew
            assert (row in account.left_out) == (row.withdrew and is_early)
            if row.withdrew and not is_early:
                assert owed <= {game.rival for game in row.games if game.label == "Lost by forfeit"}
        rivals = {game.rival for row in account.rows for game in row.games}
        assert not rivals & {row.entrant for row in account.left_out}

    def check_pages(self):
        account, roster, address = (
            self.account(),
            Roster(self.night.club),
            f"/events/{self.night.pk}/",
        )
        names = [", ".join(map(roster.name, row.members)) for row in account.rows]
        expected = [
            (r.rank, name, r.points, r.margin) for r, name in zip(account.rows, names, strict=True)
        ]
        event = self.browser.get(f"/api/v1{address}").json()
        assert [
            (r["rank"], r["name"], r["points"], r["margin"]) for r in event["standings"]
        ] == expected
        in_file = self.csv(f"{address}standings.csv")
        assert [
            (int(r["rank"]), r["name"], float(r["points"]), int(r["margin"])) for r in in_file
        ] == expected
        for page in (address, f"/tv/{self.night.projector_key}/"):
            self.check_screen(BeautifulSoup(self.browser.get(page).text, "html.parser"), account)

        games = self.csv(f"/api/v1/clubs/{self.night.club_id}/results.csv")
        counted = Counter((row["name"], row["outcome"]) for row in games if row["change"])
        on_ladder = Counter()
        for each in Standing.objects.all():
            record = {"win": each.wins, "tie": each.ties, "loss": each.losses}
            on_ladder.update({(roster.name(each.member_id), k): n for k, n in record.items() if n})
        assert counted == on_ladder

    def check_screen(self, page, account):
        rows = page.select("table.standings tr[data-members]")
        assert [(r.td.text, r["data-members"], float(r.b.text)) for r in rows] == [
            (str(row.rank), " ".join(map(str, row.members)), pytest.approx(row.points, abs=0.05))
            for row in account.rows
        ]
        on_steps = [int(step["value"]) for step in page.select(".podium__step")]
        assert on_steps == sorted({row.rank for row in account.podium})
        last = rounds.latest(self.night)
        stored = results.of_round(last) if last else {}
        for shown in page.select(".seating:has(.side--won, .badge)"):
            number = shown.h3.text.removeprefix("Table ")
            if each := number.isdigit() and stored.get(int(number)):
                stars = ["side--won" in side["class"] for side in shown.select(".side")]
                assert stars == [side.won for side in each.sides]
                assert each.note in shown.text

    def csv(self, address):
        text = streamed(self.browser.get(address)).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("about", NIGHTS, ids=lambda about: f"{about[0]}-{about[1]}")
def test_the_rulings_hold_and_every_page_agrees(about, seed, monkeypatch):
    random, shuffled = Random(f"{about}{seed}"), engine.shuffled_deal
    monkeypatch.setattr(engine, "shuffled_deal", lambda rules, *_: shuffled(rules, random, 0))
    evening = Evening(random, *about)
    for number in range(1, 41):
        evening.step()
        evening.check()
        if number % 20 == 0:
            evening.check_pages()
    nights.end(evening.boss, evening.night)
    for step in chain([evening.leave, evening.finish], [evening.strike, evening.be_deleted] * 2):
        step()
        evening.check()
    evening.check_pages()
    assert evening.kept.progress.dealt
