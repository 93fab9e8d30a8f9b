from games.engine import VARIANTS, Ask, rules_for
from games.engine.cards import TRADES
from games.guide import go_fish, shared
from games.guide.examples import ANN, BEN, CLEO, Example, Move
from games.guide.parts import Guide, Question, Rule, Tip, pile
from games.guide.wording import listed, spelt

_GAME = VARIANTS["happy-families"]
_FAMILIES = spelt(len(_GAME.deck.groups))

_RULES = (
    Rule(
        "Meet the families",
        f"The deck has {_FAMILIES} families of four: Mr, Mrs, Master and Miss. Deal out all "
        f"{len(_GAME.deck.cards)} cards.",
        (pile("bun-mr bun-mrs bun-master bun-miss", "The Buns, who are bakers"),),
    ),
    Rule(
        "Ask for one person",
        "On your turn, pick a player who has cards and ask for someone by name. You must already "
        "hold somebody else from that family.",
        (pile("soot-mr", "Holding Mr Soot…"), pile("soot-miss", "…ask for Miss Soot")),
    ),
    Rule(
        "At home, or not at home",
        "If they have that card, they hand it over and you ask again. If they do not, they say "
        f"“{_GAME.miss_phrase}” and it is their turn.",
    ),
    Rule(
        "Lay down whole families",
        "When you have all four of a family, show them and put them down. If you have no cards "
        "left you are out, and your families still count.",
    ),
    Rule(
        "Count the families",
        "When every family is together, whoever has most wins. Players who are level at the top "
        "share the win.",
    ),
)

_EXAMPLE = Example(
    title="Bringing the Buns home",
    rules=rules_for(_GAME.name, 3),
    hands=("bun-mr bun-mrs soot-miss", "bun-master soot-mr soot-mrs", "bun-miss soot-master"),
    follow=("bun", "soot"),
    opening="We will follow just two families, the Buns and the Soots.",
    moves=(
        Move(Ask(ANN, BEN, card="bun-master"), "Ann has three Buns now, and goes again."),
        Move(Ask(ANN, BEN, card="bun-miss"), "Ben has not got her, so it is his turn."),
        Move(
            Ask(BEN, ANN, card="bun-master"),
            "Ben would like him back, but he has no Bun left to ask with.",
            refused=True,
        ),
        Move(Ask(BEN, ANN, card="soot-miss"), "He tries the Soots instead, and is lucky."),
        Move(Ask(BEN, ANN, card="soot-master"), "A miss, so the turn goes back to Ann."),
        Move(
            Ask(ANN, CLEO, card="bun-miss"),
            "No guess this time. Miss Bun was not with Ann or Ben, so she had to be with Cleo.",
        ),
    ),
)

GUIDE = Guide(
    variant=_GAME,
    introduction="A collecting game with pictures in place of numbers. Bring the baker’s family "
    "together, then the doctor’s, then the sweep’s.",
    cover=("dose-mr", "bun-mrs", "soot-master", "pots-miss"),
    glance={"To win": "Most families", "To learn": "Easy"},
    rules=_RULES,
    rulings=shared.WHOLE_DECK_RULINGS,
    example=_EXAMPLE,
    strategy=(
        Tip(
            "Listen for your families",
            "Whoever asks for a Bun has a Bun. If you have one too, you know whom to visit.",
        ),
        Tip(
            "Take the sure cards first",
            "If you saw someone take Mrs Dose, ask for her before you guess at the others.",
        ),
        Tip(
            "Start with the family that you have most of",
            "The fewer cards you need, the better your chance of finishing before someone who was "
            "listening takes them all away.",
        ),
        shared.CHOOSE_WHO_PLAYS_NEXT,
    ),
    variations=(shared.AUTHORS, go_fish.PAIRS),
    history=(
        "Happy Families came out in Britain about 1851. John Tenniel, the illustrator of Alice in "
        "Wonderland, drew its families. The pictures on this site are our own.",
        "It is one of the quartet games, like Authors and Go Fish.",
    ),
    questions=(
        Question(
            "happy-families-who",
            "Who are the families?",
            f"There are {_FAMILIES}: "
            f"{listed(f'{family.title()} the {trade}' for family, trade in TRADES.items())}.",
        ),
        Question(
            "happy-families-asking",
            "May I ask for anyone in Happy Families?",
            "Only for someone whose family is already in your hand, and not for a card that you "
            "are holding yourself.",
        ),
        Question(
            "happy-families-or-authors",
            "Is Happy Families the same as Authors?",
            "It is played the same way, with a different deck. The scoring differs: here every "
            "family counts one, while Authors gives more for high cards.",
        ),
    ),
)
