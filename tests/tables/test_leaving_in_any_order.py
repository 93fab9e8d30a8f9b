"""Resigning, timeouts, returns, pauses, expiry and closing in any order, against a plain model.

The model keeps its own account of who did what, and states each rule of docs/ratings.md directly.
"""

import json
import os
import re
from collections import Counter
from datetime import timedelta
from html import unescape
from random import Random
from unittest.mock import patch

import hypothesis
import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games import elo
from games.common.refusals import Refusal
from games.models import Game, Presence, Rating, Seat
from games.models.tables import DAY
from games.ratings import players, recount
from games.replays import archive, replays
from games.tables import availability, clocks, days
from games.tables.commands import perform
from games.tables.outcome import ending
from games.tables.state import cache, loading
from games.tables.wire.presenting import table_view
from games.templatetags.archive import game_list
from tests.factories import Companion, any_move, make_move, started_table, turn_to
from tests.tables.leaving import expire, hand_to_a_bot, time_out

SEATS = st.integers(0, 11)
in_play = precondition(lambda self: self.table.playing)


class Leaving(RuleBasedStateMachine):
    turn_seconds = 60

    def __init__(self, users, variant, seat_counts, seen, devices):
        """`devices` has the seats that play under seat 0's account, each with its device."""
        super().__init__()
        self.devices = devices
        self.users, self.variant, self.seat_counts, self.seen = users, variant, seat_counts, seen
        self.savepoint = transaction.savepoint()
        self.table = None
        self.resigned, self.victors, self.away = [], set(), set()
        self.timeouts, self.surplus = Counter(), Counter()  # made for them, less made by them
        self.stopped_by = None
        self.paused, self.asked, self.pauses = False, set(), 0

    @initialize(
        size=SEATS,
        bots=st.sampled_from([(), (), (1,), (2,), (1, 3, 5), (1, 2, 3, 4, 5)]),
        rated=st.sampled_from([True, True, False]),
        seed=st.integers(0, 999),
    )
    def deal(self, size, bots, rated, seed):
        seats = range(self.seat_counts[size % len(self.seat_counts)])
        bots = set(bots) - self.devices.keys()
        line_up = ["easy" if seat in bots else self.users[seat] for seat in seats]
        for seat in self.devices.keys() & set(seats):
            line_up[seat] = Companion(self.devices[seat])
        self.table = started_table(
            line_up, self.variant, seed, rated=rated, turn_seconds=self.turn_seconds
        )
        self.people = [seat for seat in seats if seat not in bots]
        self.rated = rated and not self.devices
        self.rules, self.random = self.table.rules, Random(seed)
        at = {"table_id": self.table.id, "until": timezone.now() + timedelta(hours=1)}
        Presence.objects.bulk_create(
            Presence(connection=s.number, user_id=s.user_id, device=s.device, is_socket=True, **at)
            for s in self.table.people
            if not self.table.by_days
        )

    @property
    def remaining(self):
        return [seat for seat in self.people if seat not in self.resigned]

    @property
    def playing_their_own(self):
        return set(self.remaining) - self.away

    def on_the_device_of(self, seat):
        ours = {0: ""} | self.devices
        return {s for s in self.people if s == seat or ours.get(s, s) == ours.get(seat)}

    def take_the_device(self, seat):
        """Whoever is handed it is back."""
        before, self.table = self.table, turn_to(self.table, seat)
        if self.table is not before and seat in self.away:
            self.seen.add("back by taking the device")
            self.away.remove(seat)
            self.timeouts[seat] = 0

    def send(self, seat, command):
        self.take_the_device(seat)
        if command != "return" or seat in self.away:
            sender = self.table.seats[seat]
            self.table = perform(self.table.id, sender.user_id, command, device=sender.device)

    def move(self, in_time=True):
        seat = self.table.on_turn.number
        if seat not in self.people or seat in self.away:
            self.table = make_move(self.table, any_move(self.table.state, self.random))
            self.surplus[seat] += 1
        elif in_time:
            self.table = make_move(self.table, any_move(self.table.state, self.random))
            self.surplus[seat] -= 1
            self.timeouts[seat] = 0
        else:
            self.table = time_out(self.table, self.random)
            self.surplus[seat] += 1
            self.timeouts[seat] += 1
            if self.timeouts[seat] >= 2 and self.playing_their_own == {seat}:
                self.paused = True
                self.seen.add("paused itself")
            elif self.timeouts[seat] >= 2:
                self.away.add(seat)

    def resume(self, seat):
        self.send(seat, "resume")
        for each in self.on_the_device_of(seat) & set(self.remaining) if self.paused else ():
            self.away.discard(each)
            self.timeouts[each] = 0
        self.paused, self.asked = False, set()

    def pause_if_agreed(self):
        self.paused |= bool(self.asked) and (not self.rated or self.playing_their_own <= self.asked)

    @in_play
    @rule(moves=st.integers(1, 8), in_time=st.booleans())
    def play(self, moves, in_time):
        for _ in range(moves):
            if self.table.playing and not self.paused:
                self.move(in_time)

    @precondition(lambda self: self.table.playing and not self.paused and self.pauses < 5)
    @rule(pick=SEATS, everyone=st.booleans())
    def pause(self, pick, everyone):
        self.pauses += 1
        for seat in self.remaining if everyone else [self.remaining[pick % len(self.remaining)]]:
            if not self.paused:
                self.send(seat, "pause")
                self.asked.add(seat)
                self.pause_if_agreed()
        self.seen.add("paused" if self.paused else "asked for a pause")

    @precondition(lambda self: self.table.playing and (self.paused or self.asked))
    @rule(pick=SEATS)
    def end_the_pause(self, pick):
        self.resume(self.remaining[pick % len(self.remaining)])

    @in_play
    @rule(pick=SEATS, whole_side=st.booleans())
    def resign(self, pick, whole_side):
        first = self.remaining[pick % len(self.remaining)]
        side = [seat for seat in self.remaining if self.rules.side(seat) == self.rules.side(first)]
        for seat in side if whole_side else [first]:
            if not self.table.playing:  # By days, it does not wait for winners who are away.
                assert set(self.remaining) <= self.victors
                break
            self.send(seat, "leave")
            self.resigned.append(seat)
            self.away.add(seat)
            self.asked.discard(seat)
            self.pause_if_agreed()
            self.paused |= not self.playing_their_own
            for other in set(range(self.rules.seats)) - set(self.resigned):
                if set(self.rules.opponents(other)) <= set(self.resigned):
                    self.victors.add(other)

    @in_play
    @rule(pick=SEATS)
    def go_away_or_come_back(self, pick):
        seat = self.remaining[pick % len(self.remaining)]
        if seat in self.away:
            self.send(seat, "return")
            self.timeouts[seat] = 0
            self.away.discard(seat)
        elif not self.paused and self.playing_their_own != {seat}:
            self.table = hand_to_a_bot(self.table, seat)
            self.away.add(seat)

    @precondition(lambda self: self.table.playing and self.victors & set(self.remaining))
    @rule()
    def take_the_win(self):
        self.send(min(self.victors & set(self.remaining)), "take-win")

    @in_play
    @rule(how=st.sampled_from(["not yet", "not yet", "expired", "closed"]))
    def stop(self, how):
        if how != "not yet":
            self.stopped_by = how
            self.table = (
                expire(self.table) if how == "expired" else ending.close_table(self.table.id)
            )

    @precondition(lambda self: not self.table.playing)
    @rule()
    def nothing_changes_a_stored_result(self):
        ending.close_table(self.table.id)
        assert expire(self.table).result == self.table.result

    @invariant()
    def the_table_says_what_is_at_stake(self):
        for person in self.table.people if self.table.playing else ():
            view = table_view(self.table, person.user_id, device=person.device)
            assert set(view["device_seats"]) == self.on_the_device_of(person.number)
            assert (person.stand_in, person.resigned) == (
                person.number in self.away,
                person.number in self.resigned,
            )
            if (seat := view["seat"]) != person.number or person.resigned:
                continue
            assert ("take-win" in view["can"]) == (seat in self.victors)
            capped = self.rated and self.surplus[seat] > 0 and seat not in self.victors
            assert ((view["rating_warning"] or {}).get("code") == "capped") == capped

    @invariant()
    def nothing_moves_in_a_pause_and_no_game_plays_itself(self):
        assert self.table.paused == (self.paused and self.table.playing)
        if self.table.paused:
            with pytest.raises(Refusal, match="paused"):
                make_move(self.table, any_move(self.table.state, Random(0)))
            self.table = loading.load(self.table.id)  # A device can still be passed round.
        elif self.table.playing:
            assert any(not person.stand_in for person in self.table.people)

    def teardown(self):
        try:
            if self.table:
                while self.table.playing:
                    if self.paused:
                        self.resume(self.remaining[0])
                    if self.table.playing:
                        cache.store(self.table)  # As a commit would, or each move reads the log.
                    self.move()
                cache.forget(self.table.id)
                self.check_the_rules()
                self.check_that_all_tell_it_alike()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def check_the_rules(self):
        table, rules, results = self.table, self.rules, self.table.result["players"]
        losers = [seat for seat in self.resigned if seat not in self.victors]
        others = [seat for seat in self.remaining if seat not in self.victors]
        against_bots = len({rules.side(seat) for seat in self.remaining}) < 2
        blameless = self.stopped_by == "closed" or (
            self.stopped_by == "expired" and not against_bots and not self.resigned
        )
        assert table.rated == (self.rated and not blameless)
        gone = set(losers)
        if table.state.finished and self.rated:
            gone |= self.away & set(others)
        if self.stopped_by == "expired" and against_bots:
            gone |= set(others)
        assert {seat for seat, result in enumerate(results) if result["leaver"]} == gone

        expected = dict.fromkeys(losers, "loss") | dict.fromkeys(self.victors, "win")
        for seat in others:
            rivals = [table.state.scores[s] for s in rules.opponents(seat) if s not in gone]
            lead = table.state.scores[seat] - max(rivals, default=-1)
            if seat in gone:
                expected[seat] = "tie" if len(gone) == rules.seats else "loss"
            elif self.stopped_by:
                expected[seat] = "tie"
            else:
                expected[seat] = "win" if lead > 0 else "loss" if lead else "tie"
        assert {seat: results[seat]["outcome"] for seat in expected} == expected

        def place(seat):
            if seat in gone:
                return 0, losers.index(seat) if seat in losers else rules.seats
            return 1, table.state.scores[seat] if table.state.finished else 0

        self.check_ratings(expected, place, capped={s for s in others if self.surplus[s] > 0})
        self.seen.update(reason["code"] for reason in self.verdict()["reasons"])

    def check_ratings(self, outcomes, place, capped):
        stored = {rating.user: rating for rating in Rating.objects.all()}
        if not self.table.rated:
            assert not stored
            return
        rows, rules = list(Game.objects.get().results.order_by("seat")), self.rules
        before = [row.bot_rating or elo.START for row in rows]
        for seat in self.people:
            rivals = rules.opponents(seat)
            if rules.teams:
                ours, theirs = (sum(before[s::2]) / len(rivals) for s in (seat % 2, 1 - seat % 2))
                result = {"win": 1, "tie": 0.5, "loss": 0}[outcomes[seat]]
                gain = result - elo.expected_score(ours, theirs)
            else:
                gain = sum(
                    (place(seat) > place(rival))
                    + (place(seat) == place(rival)) / 2
                    - elo.expected_score(elo.START, before[rival])
                    for rival in rivals
                ) / len(rivals)
            gain = min(gain, 0) if seat in capped else gain
            rating = stored[self.users[seat]]
            assert rating.value == pytest.approx(elo.START + elo.PROVISIONAL_K * gain)
            record = {"win": rating.wins, "tie": rating.ties, "loss": rating.losses}
            assert record[outcomes[seat]] == rating.games == 1
        assert recount.rebuild(self.variant, self.table.pool, write=False)[2:] == (0, 0)

    def verdict(self):
        return table_view(loading.load(self.table.id), None)["result"]["verdict"]

    def check_that_all_tell_it_alike(self):
        table, client, verdict = self.table, Client(), self.verdict()
        outcomes = [result["outcome"] for result in table.result["players"]]
        view = table_view(table, None)
        assert view["winners"] == verdict["winners"]
        assert all(e["winners"] == verdict["winners"] for e in view["log"] if e["type"] == "ended")
        assert all(outcomes[seat] != "loss" for seat in verdict["winners"])
        assert {s for s, outcome in enumerate(outcomes) if outcome == "win"} <= {*view["winners"]}
        assert verdict["by_cards"] or verdict["reasons"]

        page = client.get(f"/replays/{table.id}/").text
        viewer = json.loads(re.search(r'id="replay-data"[^>]*>(.*?)</script>', page, re.S)[1])
        assert viewer["frames"][-1]["position"]["winners"] == verdict["winners"]
        (listed,) = client.get("/api/v1/games/").json()["results"]
        for told in (viewer, listed, replays.export_game(table.id)):
            assert told["verdict"] == verdict
            assert [player["outcome"] for player in told["players"]] == outcomes
            assert told["rated"] == table.rated
        if not verdict["by_cards"]:
            assert verdict["text"] in unescape(re.sub("<.*?>", "", client.get("/replays/").text))

        for seat in set(self.people) - self.devices.keys():
            user, outcome = self.users[seat], outcomes[seat]
            for asked in ("win", "tie", "loss"):
                games = archive.find_games(archive.Filters(user, result=asked)).games
                assert len(games) == (asked == outcome)
            ((_, row),) = game_list(archive.find_games(archive.Filters(user)).games, user)["rows"]
            assert row["verdict"] == {"win": "Won", "tie": "Tied", "loss": "Lost"}[outcome]
            headline = table_view(table, user.pk)["result"]["verdict"]["headline"]
            speaks_to_one = len(self.on_the_device_of(seat)) == 1
            assert (headline in ("You won!", "Your team won!")) == (
                outcome == "win" and speaks_to_one
            )
            for record in players.rivals_of(user):
                other = self.users.index(record.user)
                if self.rules.teams:
                    assert (record.wins, record.losses) == (outcome == "win", outcome == "loss")
                elif not record.ties:
                    above = verdict["order"].index(seat) < verdict["order"].index(other)
                    assert (record.wins, record.losses) == (above, not above)
                if outcome == outcomes[other] == "tie":
                    assert record.ties == 1


class LeavingByDays(Leaving):
    """The same rules, with no page open from the deal to the end."""

    turn_seconds = DAY

    def send(self, seat, command):
        if command in ("pause", "resume"):  # From a page that is closed again at once.
            me, until = self.table.seats[seat], timezone.now() + timedelta(hours=1)
            page = {"user_id": me.user_id, "device": me.device, "is_socket": True, "until": until}
            Presence.objects.create(connection="page", table_id=self.table.id, **page)
        super().send(seat, command)
        Presence.objects.all().delete()

    @precondition(lambda self: self.table.playing)
    @rule()
    def a_day_passes(self):
        with patch.object(timezone, "now", return_value=timezone.now() + timedelta(days=1)):
            due = [table.id for table in clocks.take_due_tables(2)]
        assert due == ([] if self.paused else [self.table.id])
        if due:
            self.move(in_time=False)
            self.seen.add("a day passed")

    @invariant()
    def only_the_player_on_turn_is_awaited_and_nobody_is_busy(self):
        table, ids = self.table, [user.pk for user in self.users]
        turn = table.state.turn if table.playing and not self.paused else None
        awaited = {seat.number for seat in Seat.awaited(ids)}
        assert awaited == {turn} & self.playing_their_own
        assert bool(table.deadline) == bool(awaited)
        assert availability.engagements(ids) == {}

    def check_the_rules(self):
        super().check_the_rules()
        news = days.news_for([user.pk for user in self.users])
        told = [user_id for user_id, banner in news if "has ended" in banner.text]
        assert sorted(told) == sorted({self.table.seats[seat].user_id for seat in self.remaining})


def explore(machine, examples, wanted):
    """Plays more games until all that is wanted has happened in some.

    Hypothesis mixes in the constants of whatever modules are loaded, so no seed can promise that.
    """
    seen = set()
    for number in range(5):
        run_state_machine_as_test(
            hypothesis.seed(number)(lambda: machine(seen)),
            settings=settings(max_examples=examples, stateful_step_count=12),
        )
        if seen >= wanted:
            break
    assert seen >= wanted


@pytest.mark.parametrize(
    ("variant", "seat_counts", "examples"),
    [
        ("go-fish", (2, 3, 4), 24),
        ("happy-families", (3,), 6),
        ("literature", (6,), 16),
        ("canadian-fish", (6,), 6),
    ],
)
def test_the_rules_of_leaving_hold_in_any_order(people, variant, seat_counts, examples):
    wanted = {"resigned"}
    if examples >= 20:
        wanted |= {"expired", "closed", "away", "overruled", "paused", "paused itself"}
    explore(lambda seen: Leaving(people, variant, seat_counts, seen, {}), examples, wanted)


@pytest.mark.parametrize(
    ("variant", "seat_counts", "devices", "examples"),
    [
        ("go-fish", (2, 3, 4), {1: "", 3: "tablet"}, 8),
        ("canadian-fish", (6,), {1: "", 2: "", 3: "tablet", 4: "tablet"}, 3),
    ],
)
def test_they_hold_for_each_seat_of_a_shared_device(
    people, variant, seat_counts, devices, examples
):
    explore(
        lambda seen: Leaving(people, variant, seat_counts, seen, devices), examples, {"resigned"}
    )


@pytest.mark.parametrize(
    ("variant", "seat_counts", "devices", "examples"),
    [("go-fish", (2, 3), {}, 9), ("go-fish", (3,), {1: ""}, 2), ("literature", (6,), {}, 3)],
)
def test_they_hold_by_days(people, variant, seat_counts, devices, examples):
    """`FISH_BY_DAYS=10` tries ten times as many games."""
    examples *= int(os.environ.get("FISH_BY_DAYS", 1))
    wanted = {"a day passed"} if examples >= 9 else set()
    explore(
        lambda seen: LeavingByDays(people, variant, seat_counts, seen, devices), examples, wanted
    )
