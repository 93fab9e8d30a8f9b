from games.engine import VARIANTS, Ask, Claim, rules_for
from games.guide import shared
from games.guide.examples import ANN, BEN, CLEO, DEV, EVE, Example, Move
from games.guide.parts import Guide, Question, Rule, Tip, Variation, pile
from games.guide.wording import cards_each, sets_to_win, spelt

_GAME = VARIANTS["canadian-fish"]
_SETS = len(_GAME.deck.groups)

_RULES = (
    Rule(
        "Make two teams",
        "Six players form two teams of three and sit alternately. Teammates may not see each "
        "other’s cards or talk about them.",
    ),
    Rule(
        "Deal the sets",
        f"Put both jokers in and deal all {len(_GAME.deck.cards)} cards, {cards_each(_GAME)} each. "
        "Each suit has a low set, 2 to 7, and a high set, 9 to ace. The four 8s and the two jokers "
        "make a ninth.",
        (shared.LOW_CLUBS, pile("8C 8D 8H 8S RJ BJ", "The 8s and jokers")),
    ),
    shared.strict_asking(pile("8C", "Holding an 8…"), pile("RJ", "…you may ask for a joker")),
    shared.HIT_OR_MISS,
    shared.claiming("Get even one wrong and it goes to the other team."),
    Rule(
        "Claim whenever you like",
        "As long as you have cards, you need not wait for your turn to claim. Play then carries on "
        "from where it was.",
    ),
    shared.OUT_OF_CARDS,
    shared.winning(_GAME, "With an odd number of sets, a game that is played out cannot be a tie."),
)

_EXAMPLE = Example(
    title="A claim out of turn",
    rules=rules_for(_GAME.name, 6),
    hands=("8C", "8D", "", "8H 8S RJ", "BJ", ""),
    follow=("eights",),
    opening="We will follow just the 8s and jokers. Watch what Dev can work out without a turn.",
    moves=(
        Move(Ask(ANN, BEN, card="BJ"), "A miss, and it shows that Ann has a card of this set."),
        Move(Ask(BEN, ANN, card="8C"), "Ben guesses which. To ask at all, he must have one too."),
        Move(Ask(BEN, EVE, card="BJ"), "Ann asked for this joker, so he knew not to try her."),
        Move(Ask(BEN, CLEO, card="8H"), "Ben cannot tell that his teammate has the other three."),
        Move(
            Claim.of(
                DEV,
                dict.fromkeys(("8C", "8D", "BJ"), BEN) | dict.fromkeys(("8H", "8S", "RJ"), DEV),
            ),
            "Dev holds three and saw Ben take two. The card that let Ben ask can only be the 8 of "
            "diamonds. Dev claims at once, and it is still Cleo’s turn.",
        ),
    ),
)

GUIDE = Guide(
    variant=_GAME,
    introduction="The team game with the whole deck and both jokers. You may claim at any moment, "
    "so it pays to stay awake when it is not your turn.",
    cover=("8C", "8D", "8H", "8S", "RJ", "BJ"),
    glance={"To win": f"{sets_to_win(_GAME)} sets of {_SETS}", "To learn": "Medium"},
    rules=_RULES,
    rulings=shared.TEAM_RULINGS,
    example=_EXAMPLE,
    strategy=(
        Tip(
            "Think on other people’s turns",
            "Any ask may be the last clue that you need, and you can use it straight away.",
        ),
        Tip(
            "Claim when you are sure, and not before",
            "One wrong name gives the set away. If your team has all six, the other team cannot "
            "ask for any, so there is time to find out who has which.",
        ),
        Tip(
            "Treat the 8s and jokers as one suit",
            "They look nothing alike, so they are easy to lose track of. An ask for a joker is "
            "also a clue about the 8s.",
        ),
        shared.LOCK_OUT,
    ),
    variations=(
        Variation(
            "Claims on your turn only",
            f"A calmer game with the same {spelt(_SETS)} sets.",
            "Play with claims in turn",
            _GAME,
            {"claim_anytime": False},
        ),
        shared.RUSSIAN_FISH,
        shared.LITERATURE,
    ),
    history=(
        "Canadian Fish is a close relative of Russian Fish and Literature, with the 8s put back "
        "and the jokers added. We have no record of where or when it began.",
    ),
    questions=(
        Question(
            "canadian-fish-jokers",
            "Are the jokers wild?",
            "No. They are two ordinary cards of the ninth set, and you ask for each by its colour: "
            "the red joker or the black joker.",
        ),
        Question(
            "canadian-fish-out-of-turn",
            "May I claim when it is not my turn?",
            "In Canadian Fish, yes, as long as you have at least one card.",
            ruling="The turn stays with the player who had it.",
        ),
        Question(
            "canadian-fish-ties",
            "Can Canadian Fish end in a tie?",
            f"Not when it is played out. There are {spelt(_SETS)} sets and each goes to one team "
            "or the other.",
            ruling="A game that is stopped for going nowhere is scored as it stands, level or not.",
        ),
    ),
)
