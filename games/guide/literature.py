from games.engine import VARIANTS, Ask, Claim, rules_for
from games.guide import shared
from games.guide.examples import ANN, BEN, CLEO, DEV, Example, Move
from games.guide.parts import Guide, Question, Rule, Tip, Variation, pile
from games.guide.wording import listed, sets_to_win, spelt

_GAME = VARIANTS["literature"]
_SETS, _CARDS = len(_GAME.deck.groups), len(_GAME.deck.cards)
_DEALT = listed((f"{_CARDS // n} each for {spelt(n)} players" for n in _GAME.seat_counts), "or")

_RULES = (
    Rule(
        "Make two teams",
        "Six or eight players form two equal teams and sit alternately. Teammates may not see each "
        "other’s cards or talk about them.",
    ),
    Rule(
        "Deal the sets",
        f"Take out the 8s and deal the other {_CARDS} cards: {_DEALT}. Each suit has a low set, 2 "
        "to 7, and a high set, 9 to ace.",
        (shared.LOW_CLUBS, shared.HIGH_HEARTS),
    ),
    shared.strict_asking(
        pile("9H TH", "Holding these…"), pile("JH QH KH AH", "…ask for any of these")
    ),
    shared.HIT_OR_MISS,
    shared.claiming(
        "If an opponent has any of them, the other team takes the set. If your team has them all "
        "but you mix up who has which, the set is cancelled and nobody gets it."
    ),
    shared.OUT_OF_CARDS,
    shared.winning(_GAME, "Fewer will do when sets have been cancelled. Equal scores are a tie."),
)

_EXAMPLE = Example(
    title="True clues, and a hasty claim",
    rules=rules_for(_GAME.name, 6),
    hands=("9H TH", "JH 3S", "QH", "KH", "AH", "2S"),
    follow=("high-hearts",),
    opening="We will follow just the high hearts. The Orange team has four, but does not know it.",
    moves=(
        Move(Ask(ANN, BEN, card="9H"), "There is no bluffing in Literature.", refused=True),
        Move(
            Ask(ANN, BEN, card="JH"),
            "A hit, and a promise to the whole table: Ann had a high heart already.",
        ),
        Move(Ask(ANN, BEN, card="KH"), "Now everyone knows that neither of them has the king."),
        Move(
            Ask(BEN, ANN, card="JH"),
            "The jack was his only high heart, so Ben is shut out of this set for good.",
            refused=True,
        ),
        Move(Ask(BEN, CLEO, card="2S"), "He asks in a set that he does hold, and misses."),
        Move(
            Ask(CLEO, DEV, card="KH"),
            "The king was not with Ben, which narrowed it down. Her team now has all six.",
        ),
        Move(
            Claim.of(CLEO, dict.fromkeys(("9H", "TH", "JH", "AH"), ANN) | {"QH": CLEO, "KH": CLEO}),
            "Cleo guessed that Ann had all the rest, but the ace was with Eve. She could have "
            "waited: with no high heart, the Blue team could never have asked for one.",
        ),
    ),
)

GUIDE = Guide(
    variant=_GAME,
    introduction="The team game at its strictest. Nobody may bluff, so every ask is a fact, and a "
    "careful player can prove where the cards are.",
    cover=("9H", "TH", "JH", "QH", "KH", "AH"),
    glance={"To win": f"{sets_to_win(_GAME)} sets of {_SETS}", "To learn": "Medium"},
    rules=_RULES,
    rulings=shared.TEAM_RULINGS,
    example=_EXAMPLE,
    strategy=(
        Tip(
            "Read each ask twice",
            "The asker has a card of that set, and has not got the card they named. Both are true "
            "whether the ask hits or misses.",
        ),
        Tip(
            "Take their last card of a set",
            "An opponent with none of a set can never ask in it again. Once all of them are out of "
            "it, the set is safe for as long as you like.",
        ),
        Tip(
            "Miss on purpose to tell your team",
            "When your team holds a whole set, asking for one of its cards costs the turn, but it "
            "shows your teammates which card you lack. That is often the clue that makes a claim "
            "certain.",
        ),
        shared.LOCK_OUT,
    ),
    variations=(
        Variation(
            "Eight players",
            "Two teams of four. Hands are smaller, and there are more places for a card to hide.",
            "Play with eight",
            _GAME,
            seats=max(_GAME.seat_counts),
        ),
        Variation(
            "Harsher claims",
            "Any slip in a claim gives the set to the other team.",
            "Play with harsher claims",
            _GAME,
            {"misplaced": "opponents"},
        ),
        shared.RUSSIAN_FISH,
        shared.CANADIAN_FISH,
    ),
    history=(
        "Literature is another name for the game that Alan De Smet learnt as Russian Fish, at Gen "
        "Con in 2007. This site keeps the name Literature for the stricter rules on this page.",
    ),
    questions=(
        Question(
            "literature-ask-back",
            "May I ask for a card straight back in Literature?",
            "Only if you still hold another card of its set. If they took your last one, you "
            "cannot ask in that set again.",
        ),
        Question(
            "literature-cancelled",
            "What is a cancelled set?",
            "One that a team held whole, but claimed with a card given to the wrong teammate. It "
            "leaves the game and counts for neither side.",
        ),
        Question(
            "literature-eight",
            "What changes with eight players?",
            f"Only the teams and the hands: deal {_DEALT}.",
        ),
    ),
)
