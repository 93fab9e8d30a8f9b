from games.engine import VARIANTS, Ask, rules_for
from games.guide import go_fish, shared
from games.guide.examples import ANN, BEN, CLEO, DEV, Example, Move
from games.guide.parts import Guide, Question, Rule, Tip, pile
from games.guide.wording import listed

_GAME = VARIANTS["authors"]
_POINTS = _GAME.points
_SCORING = "Books of 2s to 10s score their number, " + listed(
    f"{_GAME.deck.groups[rank].name} {_POINTS[rank]}" for rank in "JQKA"
)

_RULES = (
    Rule(
        "Deal every card",
        f"Share out all {len(_GAME.deck.cards)} cards. There is no pond, so every card that you "
        "want is in somebody’s hand.",
    ),
    Rule(
        "Ask for one exact card",
        "On your turn, pick a player who has cards and name a card, suit and all. You must hold "
        "another of the same rank, and you may not name one that you already have.",
        (pile("AC AD", "Holding these…"), pile("AH AS", "…ask for either of these")),
    ),
    Rule(
        "Hit or miss",
        "If they have it, they hand it over and you ask again. If they do not, it is their turn.",
    ),
    Rule(
        "Lay down your books",
        "All four cards of a rank make a book. Show it and put it down at once. If that was the "
        "last of your hand you are out, and your books still count.",
    ),
    Rule(
        "Add up the points",
        f"{_SCORING}. When every book is down, the highest total wins. Equal totals share the win.",
        (
            pile("3C 3D 3H 3S", f"{_POINTS['3']} points"),
            pile("AC AD AH AS", f"{_POINTS['A']} points"),
        ),
    ),
)

_EXAMPLE = Example(
    title="A fight over the aces",
    rules=rules_for(_GAME.name, 4),
    hands=("3C AC AD", "3D AH", "3H 3S", "AS"),
    follow=("3", "A"),
    opening="We will follow just the 3s and the aces. Ann has two aces, and wants the others.",
    moves=(
        Move(Ask(ANN, BEN, card="AH"), "A hit. Ann has three aces, and goes again."),
        Move(
            Ask(ANN, CLEO, card="AS"),
            "A miss. The turn goes to Cleo, who was asked, and not round to Ben.",
        ),
        Move(Ask(CLEO, ANN, card="3C"), "Cleo has no ace, so she cannot go after Ann’s."),
        Move(Ask(CLEO, DEV, card="3D"), "That gives the turn to Dev, who has been waiting for it."),
        Move(Ask(DEV, ANN, card="AH"), "He starts with the card that he saw her take."),
        Move(
            Ask(DEV, ANN, card="AC"),
            "Ann needed an ace to ask at all, so she had to have this one or the diamond.",
        ),
        Move(
            Ask(DEV, ANN, card="AD"),
            f"She had both. One ace and a good memory have earned Dev {_POINTS['A']} points.",
        ),
    ),
)

GUIDE = Guide(
    variant=_GAME,
    introduction="The game that Go Fish grew from. Nothing is drawn and nothing is hidden in a "
    "pond, so once the cards are dealt it is all detective work.",
    cover=("JS", "QH", "KC", "AD"),
    glance={"To win": "Most points", "To learn": "Fairly easy"},
    rules=_RULES,
    rulings=shared.WHOLE_DECK_RULINGS,
    example=_EXAMPLE,
    strategy=(
        Tip(
            "Spend your memory on the high cards",
            f"The aces alone are worth more than the 2s, 3s, 4s and 5s together: {_POINTS['A']} "
            f"points against {sum(_POINTS[rank] for rank in '2345')}.",
        ),
        Tip(
            "A miss tells you three things",
            "The player who was asked lacks that card. So does the asker. And the asker holds "
            "another of its rank. With no draws, each stays true until you see a card move.",
        ),
        Tip(
            "Three of a rank is not safe",
            "Whoever has the fourth can take all of yours. A lone card is your ticket to do the "
            "same to someone else, so it can pay to keep quiet about it.",
        ),
        shared.CHOOSE_WHO_PLAYS_NEXT,
    ),
    variations=(shared.HAPPY_FAMILIES, go_fish.EXACT_CARD),
    history=(
        "Authors was played in the United States in the nineteenth century, and is the recorded "
        "ancestor of Go Fish. The younger game kept the books, asked for ranks in place of exact "
        "cards, and added the pond.",
        "Both are quartet games, a family that seems to have begun in Europe.",
    ),
    questions=(
        Question(
            "authors-or-go-fish",
            "How is Authors different from Go Fish?",
            "You ask for one exact card instead of a rank, every card is dealt, a miss gives the "
            "turn to the player you asked, and high books score more than low ones.",
        ),
        Question("authors-scoring", "What is each book worth in Authors?", f"{_SCORING}."),
        Question(
            "authors-empty-hand",
            "What if I run out of cards in Authors?",
            "There is no pond to refill from, so you sit out the rest. You keep your points, and "
            "can still win.",
        ),
    ),
)
