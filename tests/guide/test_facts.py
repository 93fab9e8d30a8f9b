"""What the pages promise to tell, as the words that tell it."""

import pytest

from tests.guide.helpers import structured_questions, words_of

GO_FISH_QUESTIONS = {
    "How many cards are dealt?": ["7 each for two", "6 each for three", "5 each for four", "pond"],
    "May I ask for any rank?": ["No, only", "in your hand", "something true"],
    "What if the other player has it?": ["every card", "go again", "One hit can follow another"],
    "What if my hand runs out?": ["as big as the one you were dealt", "you are out"],
    "What is a book?": ["four cards of one rank", "show them", "most books"],
    "Is there skill in it?": ["Yes: memory", "working things out", "keeps track of the asks"],
}

FACTS = {
    "go-fish": [
        *("Players 2–4", "Deck 52 cards", "5–12 minutes", "To learn Easy", "first card game"),
        # Strategy
        *("Every ask gives a card away", "your asks as much", "likely to bring in several"),
        *("Most of what you can learn", "at least two of that rank", "until they next draw"),
        *("make the safer one first", "only if the first one hits"),
        *("Spread your asks", "shows your hand and teaches you little"),
        # Variants
        *("Exact card Harder", "Shorter, and good for small children", "26 to collect"),
        "nobody runs away with a long chain",
        # History
        *("quartet games", "recorded ancestor is Authors", "United States in the nineteenth"),
        *("must ask for an exact card", "lets a five-year-old join in"),
        *("Britain", "about 1851", "John Tenniel", "Alice in Wonderland"),
        *("David Parlett and John McLeod", "seems to have begun in Europe"),
        *("American, from the twentieth century", "the one thing that this game added"),
    ],
    "russian-fish": [
        *("Alan De Smet", "Gen Con in 2007", "also known as Literature", "sit alternately"),
        *("rewards attention", "just one or two sets", "who else asks in your sets"),
        *("seldom ask for cards that they hold", "fairest when nobody has agreed signals"),
        *("fools your teammates just as well", "The classic example", "asks for it straight back"),
        *("Who may I ask?", "When should I claim?", "What if my claim is wrong?"),
        *("What if I run out of cards?", "Can the game be a tie?", "different from Literature?"),
        *("48 cards, 8 each", "eight sets of six", "4–4", "between a fifth and a third"),
    ],
    "authors": ["Players 3–6", "jacks 11, queens 12, kings 13 and aces 15", "nineteenth"],
    "happy-families": [
        "44 cards",
        "eleven families",
        "Block the barber",
        "Tape the tailor",
        "1851",
    ],
    "literature": ["Players 6 or 8", "8 each for six players or 6 each for eight", "cancelled"],
    "canadian-fish": ["54 cards, 9 each", "five are always enough", "need not wait for your turn"],
}


@pytest.mark.parametrize("variant", FACTS)
def test_a_games_page_tells_its_facts(client, db, variant):
    words = words_of(client.get(f"/rules/{variant}/").text)
    assert [fact for fact in FACTS[variant] if fact not in words] == []


@pytest.mark.parametrize("page", ["/rules/go-fish/", "/faq/"])
def test_the_six_questions_of_go_fish_come_first_and_in_order(client, db, page):
    first = structured_questions(client.get(page).text)[:6]
    assert [question["name"] for question in first] == list(GO_FISH_QUESTIONS)
    for question, points in zip(first, GO_FISH_QUESTIONS.values(), strict=True):
        assert [point for point in points if point not in question["acceptedAnswer"]["text"]] == []


def test_the_faq_gives_the_sites_own_numbers(client, db):
    words = words_of(client.get("/faq/").text)
    facts = ["start on 1500", "10 rated games", "30 days", "60 seconds", "from 15 to 300 seconds"]
    facts += ["After two in a row", "seven days", "more than three of your moves"]
    assert [fact for fact in facts if fact not in words] == []


def test_the_overview_compares_the_games(client, db):
    words = words_of(client.get("/rules/").text)
    assert "Cards each 7, 6 or 5 All are dealt All are dealt" in words
    assert "You ask for A rank One card One card" in words
    assert "You ask in Any set Sets you hold Sets you hold" in words
    assert "A mixed-up claim Other team scores Nobody scores Other team scores" in words
    assert "You claim On your turn On your turn At any time" in words
