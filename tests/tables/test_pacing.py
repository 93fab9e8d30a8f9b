"""How long bots wait, skipping that wait, and what a player could ask for meanwhile."""

import json
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import engine
from games.models import Table
from games.tables import clocks, pacing
from games.tables.commands import perform
from games.tables.presence import connections
from games.tables.state import cache, loading
from games.tables.wire.presenting import askable_field, table_view
from tests.browser.playing import a_miss
from tests.factories import Companion, any_move, make_move, started_table

BOTS = ["easy"] * 5


def wait_at(table):
    """As stored, for the runner."""
    due_at, moved_at = Table.objects.values_list("due_at", "moved_at").get(pk=table.id)
    return due_at and (due_at - moved_at).total_seconds()


def miss(table, target):
    return make_move(table, a_miss(table.state, target))


def take(table, target, card):
    return make_move(table, engine.Ask(table.state.turn, target, card=card))


@pytest.mark.parametrize(
    ("settings", "waits"),
    [
        ({}, [1.3, 2.6, 0.87, 2.6]),
        ({"pace": "fast"}, [0.8, 1.2, 0.8, 1.2]),
        ({"pace": "slow"}, [4.5] * 4),
        ({"pace": "instant"}, [0] * 4),
    ],
)
def test_bots_are_quicker_only_after_taking_back_a_card_that_all_saw_move(people, settings, waits):
    table = started_table([people[0], *BOTS], "russian-fish", **settings)
    first, second = table.state.hands[1][:2]
    table = miss(take(take(table, 1, first), 1, second), 1)
    seen = []
    for card in (first, table.state.hands[0][0], second):
        table = take(table, 0, card)
        seen.append(round(wait_at(table), 2))
    assert [*seen, wait_at(miss(table, 2))] == waits


def test_a_bots_wait_depends_on_no_hidden_card(people):
    table, waits = started_table([people[0], *BOTS], "russian-fish"), set()
    random = Random(1)
    while not table.state.finished:
        state, events = engine.apply(table.state, any_move(table.state, random))
        table = replace(table, state=state, events=table.events + events)
        public = replace(
            table,
            state=replace(state, hands=((),) * 6),
            events=engine.visible_events(table.events, None),
        )
        assert pacing.seconds_to_wait(public) == pacing.seconds_to_wait(table)
        waits.add(pacing.seconds_to_wait(table))
    assert len(waits) == 3


def test_little_ones_keep_an_even_pace(people):
    for little_ones, seconds in ((False, 1.3), (True, 2.6)):
        settings = {"options": {"ask": "card"}, "private": True, "little_ones": little_ones}
        table = started_table([people[0], "easy"], first=1, **settings)
        events = (engine.Asked(0, 1, "2C", ("2C",)), engine.Asked(1, 0, "2C", ("2C",)))
        assert pacing.seconds_to_wait(replace(table, events=events)) == seconds


def test_a_skip_lasts_until_the_turn_comes_even_in_a_new_process(people):
    ann = people[0]
    table = started_table([ann, *BOTS], "russian-fish", pace="slow", turn_seconds=30)
    assert perform(table.id, ann.pk, "skip").seq == table.seq  # There is nothing to skip yet.
    table = miss(table, 1)
    assert wait_at(table) == 4.5

    table = perform(table.id, ann.pk, "skip")
    assert (wait_at(table), perform(table.id, ann.pk, "skip").seq) == (0, table.seq)
    table = miss(table, 2)
    cache.forget(table.id)
    table = miss(loading.load(table.id), 3)
    assert (wait_at(table), table_view(table, None)["skipping"]) == (0, True)

    table = miss(table, 0)
    assert (wait_at(table), table_view(table, ann.pk)["skipping"]) == (30, False)
    table = miss(miss(table, 1), 2)
    assert (wait_at(table), table.pace) == (4.5, "slow")


def test_only_someone_alone_with_bots_can_skip(people, refused):
    ann, bob, cat = people[:3]
    table = started_table([ann, bob, "easy"], first=2, turn_seconds=None)
    assert refused(perform, table.id, cat.pk, "skip") == ("not_seated", 403)
    perform(table.id, ann.pk, "hand-over", {"seat": 1})
    assert refused(perform, table.id, ann.pk, "skip") == ("not_alone", 409)
    perform(table.id, bob.pk, "leave")
    assert refused(perform, table.id, bob.pk, "skip")[0] == "resigned"
    assert perform(table.id, ann.pk, "skip").skipping

    shared = started_table([cat, Companion(), "easy"], first=2)
    assert refused(perform, shared.id, cat.pk, "skip") == ("not_alone", 409)


def test_a_pause_a_late_arrival_or_a_claim_of_your_own_ends_a_skip(people, refused):
    ann, bob = people[:2]
    table = started_table([ann, *BOTS], "canadian-fish", first=1, late_arrivals=True)
    perform(table.id, ann.pk, "skip")
    perform(table.id, ann.pk, "pause")
    assert refused(perform, table.id, ann.pk, "skip") == ("paused", 409)
    assert wait_at(perform(table.id, ann.pk, "resume")) > 0

    table = perform(table.id, ann.pk, "skip")
    eights = table.rules.deck.groups["eights"].cards
    assert wait_at(make_move(table, engine.Claim.of(0, dict.fromkeys(eights, 0)))) > 0

    assert wait_at(perform(table.id, ann.pk, "skip")) == 0
    assert wait_at(perform(table.id, bob.pk, "take-over", {"seat": 2})) > 0


def test_each_move_of_a_skip_queues_behind_the_tables_that_were_due_before_it(people):
    ann, bob = people[:2]
    skipped, other = (started_table([each, *BOTS], "russian-fish", first=1) for each in (ann, bob))
    connections.visit(skipped.id, ann.pk)
    connections.visit(other.id, bob.pk)
    skipped = perform(skipped.id, ann.pk, "skip")
    Table.objects.filter(pk=other.id).update(due_at=timezone.now() - timedelta(microseconds=1))
    miss(skipped, 2)
    assert [clocks.take_due_tables(1)[0].id for _ in range(2)] == [other.id, skipped.id]


@pytest.mark.parametrize("variant", ["go-fish", "happy-families", "literature"])
def test_updates_keep_up_what_each_seat_could_ask_on_its_turn(people, notices, variant):
    table = started_table(people[:4], variant, turn_seconds=None)
    views = {seat.viewer: askable_field(table, seat) for seat in table.people}
    random, left_out = Random(1), 0
    while table.playing:
        table = make_move(table, any_move(table.state, random))
        texts = next(n for n in reversed(notices) if "texts" in n)["texts"]
        assert not json.loads(texts[""]).get("askable")
        for seat in table.people:
            update = json.loads(texts[seat.viewer])
            left_out += "askable" not in update
            views[seat.viewer] |= update
            on_turn = replace(table.state, turn=seat.number) if table.playing else table.state
            legal = engine.view_to_json(engine.view_of(on_turn, seat.number))["legal"]
            assert json.dumps(views[seat.viewer]["askable"]) == json.dumps(legal.get("ask"))
    assert left_out
