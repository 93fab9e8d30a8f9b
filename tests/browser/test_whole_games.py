"""Games played to their end by tapping, or with the keyboard alone."""

import re
from datetime import timedelta
from functools import partial

from django.utils import timezone
from playwright.sync_api import expect

from games import engine
from games.models import Action, MadeBy, Table
from tests.browser.playing import (
    KeyboardPlayer,
    Player,
    TouchPlayer,
    a_miss,
    late_table,
    play,
    settled,
    table_at,
)
from tests.factories import any_move, make_users, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll, sign_up
from tests.harness.waiting import wait_until

HOUSE_RULES = ({"ask": "card"}, {"book": 2}, {"extra_turn": False})


def moves_by_people(table):
    log = Action.objects.filter(table=table.id, made_by=MadeBy.PERSON)
    return [action.data["type"] for action in log]


def collect_a_set(state, _):
    """Take the first open set from the other team, card by card, and claim it."""
    seat, view = state.turn, engine.view_of(state, state.turn)
    if targets := engine.legal_moves(view).pass_targets:
        return engine.Pass(seat, targets[0])
    holder = {card: at for at, hand in enumerate(state.hands) for card in hand}
    cards = state.rules.deck.groups[engine.open_groups(view)[0]].cards
    for card in cards:
        if holder[card] in state.rules.opponents(seat):
            return engine.Ask(seat, holder[card], card=card)
    return engine.Claim.of(seat, {card: holder[card] for card in cards})


def expect_result(player, table):
    expect(player.page.locator("#result-sheet")).to_be_visible()
    if table.rules.teams:
        totals = player.sheet.locator(".result-team h3 b")
        best_first = sorted(table.state.scores[:2], reverse=True)
        expect(totals).to_have_text([re.compile(f"^{score} ") for score in best_first])
        return
    scores = player.sheet.locator("tbody td:first-of-type")
    expect(scores).to_have_text([str(score) for score in sorted(table.state.scores, reverse=True)])


def test_two_people_sign_up_play_rated_go_fish_and_find_their_ratings(new_page):
    ann_page, ben_page = new_page(), new_page(phone=True)
    sign_up(ann_page, "ann")
    sign_up(ben_page, "ben")
    ann_page.goto("/tables/new/?variant=go-fish")
    ann_page.check("[name=seats][value='2']")
    ann_page.get_by_text("More settings").click()
    ann_page.check("[name=rated]")
    ann_page.get_by_role("button", name="Open the table").click()
    ann = Player(ann_page)
    ben_page.goto(ann_page.locator("#invitation-link").input_value())
    ben_page.get_by_role("button", name="Sit down").click()
    expect(ann_page.locator("#room [data-facts]")).to_contain_text("Rated")
    expect(ann_page.locator("#room-status")).to_contain_text("Everyone is here")
    ann.button("Start the game").click()
    expect(ben_page.locator(".board")).to_be_visible()
    ben = Player(ben_page)

    table = play({0: ann, 1: ben})

    winner, loser = (ann, ben) if table.state.winners == (0,) else (ben, ann)
    expect(winner.sheet.get_by_role("heading")).to_have_text("You won!")
    expect(winner.sheet.locator(".is-you")).to_contain_text("1520 +20")
    expect(loser.sheet.locator(".is-you")).to_contain_text("1480 \N{MINUS SIGN}20")
    for player, rating in ((winner, "1520"), (loser, "1480")):
        player.sheet.get_by_role("link", name="Replay").click()
        expect(player.page).to_have_url(re.compile(f"/replays/{table.id}/"))
        expect(player.page.locator(".board .seat")).to_have_count(2)
        player.page.goto("/leaderboards/?variant=go-fish&pool=people")
        expect(player.page.locator("#you")).to_contain_text(rating)


def press_for(player, control, attribute, value):
    """As a person does, taps again if the control moved between the aim and the touch."""

    def pressed():
        if control.get_attribute(attribute) != value:
            player.press(control)
        return control.get_attribute(attribute) == value

    wait_until(pressed)


def read_the_log_and_claim_from_notes(player, table):
    """All of the log is Ann's asks for the low clubs. Returns how many marks she makes."""
    page, shown = player.page, player.log.filter(visible=True)
    claim = collect_a_set(table.state, None)
    asks = [event for event in table.events if isinstance(event, engine.Asked)]
    target = asks[0].target
    player.press(player.button("Moves"))
    for chip, count in (
        ("high-spades", 0),
        ("low-clubs", len(asks)),
        (f"seat-{target}", sum(ask.target == target for ask in asks)),
    ):
        player.press(page.locator(f'#log-filter [data-key="chip-{chip}"]'))
        expect(shown).to_have_count(count)
    expect(shown.last.locator(".log__number")).to_have_attribute("data-text", "1")

    press_for(player, player.button("Notes"), "aria-pressed", "true")
    theirs = [(card, seat) for card, seat in claim.holders if seat != 0]
    for card, seat in theirs:
        press_for(player, page.locator(f'[data-key="{card}@{seat}"]'), "data-mark", "has")
    assert_accessible(page, "#panel")
    assert_no_sideways_scroll(page)
    player.press(player.button("Claim from these notes"))
    card, seat = theirs[0]
    player.sheet.locator(f'input[name="{card}"]:not(:checked)').check()
    page.keyboard.press("Escape")
    player.press(player.button("Claim from these notes"))
    expect(player.sheet.locator(f'[data-key="{card}-{seat}"]')).to_be_checked()
    expect(player.sheet.locator("input:checked")).to_have_count(len(theirs))
    expect(page.locator("#claim-log li")).to_have_count(len(asks))
    for name in ("Check", "Claim it", "Carry on"):
        player.press(player.button(name, player.sheet))
    player.press(page.locator("#panel-close"))
    return len(theirs)


def prepare_an_ask_and_skip(player, table):
    """Returns once a prepared ask has been made. One whose card a bot moves is dropped."""
    while True:
        player.wait_for(table)
        player.make(a_miss(table.state), table.rules)
        # The bots wait for the skip, however slow this machine is.
        waiting = Table.objects.filter(pk=table.id, seq__gt=table.seq)
        wait_until(partial(waiting.update, due_at=timezone.now() + timedelta(hours=1)))
        ask = a_miss(table.state)
        player.prepare(ask, table.rules)
        table = player.skip()
        if player.sheet.is_visible():
            player.press(player.button("Make your move"))
        expect(player.dock).to_have_class(re.compile("is-acting"))
        if player.choice("prepared").is_visible():
            player.ask_prepared()
            made = Action.objects.filter(table=table.id, seq__gt=table.seq, made_by=MadeBy.PERSON)
            assert wait_until(made.first).data == engine.action_to_json(ask)
            return


def test_russian_fish_on_a_phone_with_the_filter_notes_a_prepared_ask_and_skip(new_page):
    (ann,) = make_users("ann")
    table = started_table([ann, *["medium"] * 5], "russian-fish", rated=True, pace="slow")
    player = TouchPlayer(new_page(ann, phone=True), table)
    while isinstance(collect_a_set(table.state, None), engine.Ask):
        table = play({0: player}, moves=1, choose=collect_a_set)
    player.wait_for(table)

    marks = read_the_log_and_claim_from_notes(player, table)
    prepare_an_ask_and_skip(player, settled(table.id, {0}, after=table.moves))
    player.open_settings()
    player.sheet.get_by_label("Instant").check()
    player.page.keyboard.press("Escape")

    def take_three_sets_then_play_on(state, random):
        return (any_move if len(state.books) >= 3 else collect_a_set)(state, random)

    table = play({0: Player(player.page)}, choose=take_three_sets_then_play_on)

    assert table.pace == "instant"
    expect_result(player, table)
    expect(player.page.locator('.team-score[data-team="0"]')).to_contain_text("low clubs")
    expect(player.sheet.locator(".is-you")).to_contain_text(re.compile(r"\d{4} .\d+"))
    player.page.goto(f"/replays/{table.id}/")
    assert marks
    expect(player.page.locator("#replay-notes")).to_contain_text(f"{marks} of {marks} right")


def test_each_variant_and_house_rule_plays_to_its_end_against_bots(new_page):
    (ann,) = make_users("ann")
    page = new_page(ann, phone=True)
    games = [(variant, {}) for variant in engine.VARIANTS.values()]
    games += [(engine.VARIANTS["go-fish"], options) for options in HOUSE_RULES]
    for variant, options in games:
        seats = [ann, *["medium"] * (max(variant.seat_counts) - 1)]
        table = late_table(seats, variant.name, moves_left=4, options=options, pace="instant")
        player = Player(page, table)
        assert player.hand() == list(table.state.hands[0])
        for rule in table.rules.in_words:
            expect(page.locator("#settings-sheet")).to_contain_text(rule)

        table = play({0: player})

        assert moves_by_people(table), (variant.name, options)
        expect_result(player, table)


def test_six_people_play_russian_fish_while_a_visitor_watches(new_page):
    users = make_users("ann", "ben", "cat", "dan", "eve", "fay")
    table = started_table(users, "russian-fish", rated=True, turn_seconds=300)
    players = {seat: Player(new_page(user, phone=True), table) for seat, user in enumerate(users)}
    visitor = Player(new_page(), table)

    table = play(players, moves=7, choose=lambda state, _: a_miss(state, (state.turn + 1) % 6))

    for seat, player in players.items():
        player.wait_for(table)
        assert player.hand() == list(table.state.hands[seat])
        expect(player.page.locator(".board__edge--bottom .seat")).to_have_attribute(
            "data-seat", str(seat)
        )
        expect(player.button("Talk")).to_be_hidden()
        on_turn = seat == table.state.turn
        assert ("Your turn" in player.page.title()) == on_turn
    visitor.wait_for(table)
    expect(visitor.page.locator("#standing")).to_have_text("Watching")
    expect(visitor.page.locator(".is-on-turn")).to_contain_text(table.on_turn.name)
    expect(visitor.dock.get_by_role("button")).to_have_count(0)
    assert visitor.hand() == []

    table = play(players, choose=collect_a_set)

    for player in [*players.values(), visitor]:
        expect_result(player, table)
    assert len({action.data["seat"] for action in Action.objects.all()}) == 6


def test_games_can_be_played_by_keyboard_alone_and_are_spoken(new_page):
    (ann,) = make_users("ann")
    page = new_page(ann)
    table = started_table([ann, "easy"], pace="instant")
    player = KeyboardPlayer(page, table)
    assert not page.evaluate("document.querySelector('#play').contains(document.activeElement)")

    first, *_, last = page.locator(".hand button:visible").all()
    player.press(first)
    expect(player.choice("seat-1")).to_be_focused()
    page.keyboard.press("Escape")
    expect(first).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(last).to_be_focused()

    player.make(a_miss(table.state), table.rules)
    expect(page.locator("#announcer")).to_contain_text("You asked Coral for")
    expect(page.locator("#announcer p").last).to_have_text("Your turn.")
    expect(page.locator(".hand button:focus")).to_be_visible()
    expect_result(player, play({0: player}))
    expect(player.sheet.get_by_role("heading")).to_be_focused()

    def last_two_moves(_, left):
        return left == 2

    seats = [ann, *["medium"] * 5]
    player = KeyboardPlayer(
        page, table_at(seats, "russian-fish", last_two_moves, choose=collect_a_set)
    )
    table = play({0: player}, choose=collect_a_set)
    assert sorted(moves_by_people(table)) == ["ask", "claim"]
    expect_result(player, table)
