"""What is true of more than one game, said once."""

from games.engine import STALL_LIMIT, STALL_WARNING, VARIANTS, Variant
from games.guide.parts import Pile, Rule, Tip, Variation, pile
from games.guide.wording import sets_to_win, spelt

FIRST_PLAYER = "The site draws lots for who goes first."
STALLING = (
    f"No game goes on for ever. After {STALL_LIMIT} asks in a row in which nothing is laid down, "
    f"drawn or claimed, it ends with the scores as they are. A warning shows from {STALL_WARNING}."
)

AUTHORS = Variation(
    "Authors",
    "The older game. You name exact cards, there is no pond, and high books score more.",
    "Play Authors",
    VARIANTS["authors"],
)
HAPPY_FAMILIES = Variation(
    "Happy Families",
    "Authors with pictures: collect the baker’s family, the doctor’s, the sweep’s and the rest.",
    "Play Happy Families",
    VARIANTS["happy-families"],
)
RUSSIAN_FISH = Variation(
    "Russian Fish",
    "The loose way to play: ask in any set, and bluff if you dare.",
    "Play Russian Fish",
    VARIANTS["russian-fish"],
)
LITERATURE = Variation(
    "Literature",
    "The strict way to play: every ask is a true clue, and a mixed-up claim scores for nobody.",
    "Play Literature",
    VARIANTS["literature"],
)
CANADIAN_FISH = Variation(
    "Canadian Fish",
    "The 8s and jokers make an extra set, and you may claim out of turn.",
    "Play Canadian Fish",
    VARIANTS["canadian-fish"],
)

# Authors and Happy Families

WHOLE_DECK_RULINGS = (
    FIRST_PLAYER,
    "When the deck does not share out evenly, some players simply start with one card more.",
    "If the turn comes to someone with no cards, it goes to the next on their left who has some.",
    STALLING,
)
CHOOSE_WHO_PLAYS_NEXT = Tip(
    "Choose who plays next",
    "A miss gives the turn to the player you asked. When you are only guessing, ask someone who "
    "knows little about your hand.",
)

# The team games

LOW_CLUBS = pile("2C 3C 4C 5C 6C 7C", "The low clubs")
HIGH_HEARTS = pile("9H TH JH QH KH AH", "The high hearts")

TEAM_RULINGS = (
    FIRST_PLAYER,
    "After a claim, right or wrong, the turn stays with whoever had it.",
    "If you have no cards on your turn and nor have your teammates, pass to an opponent who has.",
    "The game stops as soon as one team cannot be caught; the last sets are not played out.",
    STALLING,
)
HIT_OR_MISS = Rule(
    "Hit or miss",
    "If they have the card, they hand it over where all can see, and you ask again. If they do "
    "not, the turn is theirs.",
)
OUT_OF_CARDS = Rule(
    "Run out of cards",
    "Nobody may ask a player who has no cards. If your hand is empty on your turn, pass to a "
    "teammate who has some. Once the other team has no cards at all, the player on turn must claim "
    "all the remaining sets, whether or not they still hold a card.",
)
LOCK_OUT = Tip(
    "Keep the turn from the dangerous player",
    "An opponent gets the turn only when someone asks them and misses. If one of them knows where "
    "your cards are, ask the others.",
)


def strict_asking(*piles: Pile) -> Rule:
    return Rule(
        "Ask in a set that you hold",
        "On your turn, pick an opponent and name one exact card. You must hold another card of its "
        "set, and you may not name a card in your own hand.",
        piles,
    )


def claiming(wrong: str) -> Rule:
    return Rule(
        "Claim a set",
        "Instead of asking, you may claim a set by saying who on your team holds each of its six "
        f"cards; you need not hold any yourself. Get all six right and it is your team’s. {wrong} "
        "Everyone then sees who really had what, and the six cards leave the game.",
        (pile("2C 3C 4C", "“I have these…"), pile("5C 6C 7C", "…and Eve has these.”")),
    )


def winning(variant: Variant, ties: str) -> Rule:
    sets, total = variant.book_words[1], spelt(len(variant.deck.groups))
    return Rule(
        f"Take {spelt(sets_to_win(variant))} {sets}",
        f"The team with more of the {total} {sets} wins, so {spelt(sets_to_win(variant))} are "
        f"always enough. {ties}",
    )
