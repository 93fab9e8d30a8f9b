"""The guide's facts against the code and the record. Any sentence may be reworded."""

import re

import pytest

from games.engine import VARIANTS, rules_for
from games.engine.cards import TRADES
from games.guide import numbers
from games.guide.comparison import compare
from tests.guide.helpers import structured_questions, words_of

SPELT = {4: "four", 5: "five", 6: "six", 8: "eight", 9: "nine", 11: "eleven", 13: "thirteen"}
GO_FISH_QUESTIONS = ["deal", "any-rank", "hit", "empty-hand", "book", "skill"]
RUSSIAN_FISH_QUESTIONS = [
    "who",
    "when-to-claim",
    "wrong-claim",
    "no-cards",
    "ties",
    "or-literature",
]
HISTORY = {
    "go-fish": [
        *("Authors", "United States", "nineteenth", "Britain", "1851", "John Tenniel"),
        *("Alice in Wonderland", "David Parlett", "John McLeod", "Europe", "twentieth"),
    ],
    "authors": ["United States", "nineteenth"],
    "happy-families": ["Britain", "1851", "John Tenniel"],
    "russian-fish": ["Alan De Smet", "Gen Con", "2007", "Literature"],
}


def section(client, variant, name):
    html = client.get(f"/rules/{variant}/").text
    return re.search(rf'(?s)<section [^>]*id="{name}".*?</section>', html)[0]


def words(client, variant, name):
    return words_of(f"<main>{section(client, variant, name)}</main>")


def figures(text):
    return {int(number) for number in re.findall(r"\d+", text)}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_rules_give_the_engines_deck_hands_and_scores(client, db, variant):
    text, cards = words(client, variant.name, "how-to-play"), len(variant.deck.cards)
    due = {*variant.hand_sizes.values()} or {cards}
    due |= {variant.points[rank] for rank in "JQKA" if variant.points}
    if variant.family == "teams":
        due |= {cards // seats for seats in variant.seat_counts}
        assert SPELT[len(variant.deck.groups) // 2 + 1] in text
    assert due <= figures(text)
    assert variant.points or SPELT[len(variant.deck.groups)] in text
    glance = figures(words(client, variant.name, "at-a-glance"))
    assert {cards, min(variant.standard_seats), max(variant.standard_seats)} <= glance


@pytest.mark.parametrize("variant", HISTORY)
def test_a_history_has_its_names_and_dates(client, db, variant):
    text = words(client, variant, "history")
    assert [fact for fact in HISTORY[variant] if fact not in text] == []


def test_go_fish_gives_its_length_its_pairs_and_five_points_of_strategy(client, db):
    assert {5, 12} <= figures(words(client, "go-fish", "at-a-glance"))
    assert len(rules_for("go-fish", 2).deck.cards) // 2 in figures(
        words(client, "go-fish", "variants")
    )
    assert section(client, "go-fish", "strategy").count("<li>") == 5


def test_go_fish_is_for_two_to_four_and_its_house_rule_is_among_the_variants(client, db):
    assert "2–4" in words(client, "go-fish", "at-a-glance")
    assert "7, 6 or 5" in words(client, "go-fish", "at-a-glance")
    assert "Five or six players" in words(client, "go-fish", "variants")
    assert "five or six can play with 5 each" in client.get("/faq/").text


def test_every_family_is_named_with_its_trade(client, db):
    text = words(client, "happy-families", "questions")
    assert all(re.search(rf"{name.title()}\W+\w+ {trade}", text) for name, trade in TRADES.items())


@pytest.mark.parametrize(
    ("page", "game", "anchors"),
    [
        ("/rules/go-fish/", "go-fish", GO_FISH_QUESTIONS),
        ("/faq/", "go-fish", GO_FISH_QUESTIONS),
        ("/rules/russian-fish/", "russian-fish", RUSSIAN_FISH_QUESTIONS),
    ],
)
def test_the_six_questions_come_first_and_in_order(client, db, page, game, anchors):
    first = structured_questions(client.get(page).text)[:6]
    assert [q["url"].split("#")[1] for q in first] == [f"{game}-{anchor}" for anchor in anchors]


def test_the_guide_follows_every_number_in_the_code(client, db, monkeypatch):
    changed = {name: 700 + place for place, name in enumerate(numbers.NUMBERS)}
    for name, number in changed.items():
        monkeypatch.setitem(numbers.NUMBERS, name, number)
    told = figures(words_of(client.get("/faq/").text) + words(client, "go-fish", "how-to-play"))
    assert [name for name, number in changed.items() if number not in told] == []


def test_the_overview_compares_the_games(client, db):
    quartets, teams = (
        compare([variant for variant in VARIANTS.values() if variant.family == family])
        for family in ("quartets", "teams")
    )
    assert quartets["Cards each"] == ["7, 6 or 5", "All are dealt", "All are dealt"]
    assert quartets["You ask for"] == ["A rank", "One card", "One card"]
    assert teams["You ask in"] == ["Any set", "Sets you hold", "Sets you hold"]
    assert teams["A mixed-up claim"] == ["Other team scores", "Nobody scores", "Other team scores"]
    assert teams["You claim"] == ["On your turn", "On your turn", "At any time"]
    page = words_of(client.get("/rules/").text)
    for label, cells in [*quartets.items(), *teams.items()]:
        assert " ".join([label, *cells]) in page
