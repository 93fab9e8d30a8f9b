"""The example on each game's page: a deal, a few moves, and a note on each."""

from games.engine import Ask, Claim, rules_for
from games.engine.messages import gettext as _
from games.guide.frames import Example, Lesson

ANN, BEN, CLEO, DEV, EVE = range(5)
ALEX, BETH, CARL, DINA = range(4)

_GO_FISH = Example(
    title=_("The first round of a game for three"),
    rules=rules_for("go-fish", 3),
    hands=("3H 7C 7D 9S QD KC", "2C 5D 7H JS KD KH", "3C 3D 4S 7S 9H AC"),
    pond="5S 2H 8C",
    opening=_("You can see all three hands. The players see only their own."),
    moves=(
        Lesson(
            Ask(ANN, BEN, rank="7"), _("A hit, so Ann goes again. Everyone now knows about her 7s.")
        ),
        Lesson(
            Ask(ANN, CLEO, rank="7"), _("Four of a rank: the first book. It is still Ann’s turn.")
        ),
        Lesson(
            Ask(ANN, CLEO, rank="K"),
            _("A miss, and the card is no king. The turn goes left to Ben, not to Cleo."),
        ),
        Lesson(
            Ask(BEN, ANN, rank="K"),
            _("Ben was listening. Ann could ask for kings only because she had one."),
        ),
        Lesson(
            Ask(BEN, CLEO, rank="2"),
            _("A lucky catch! It is the rank he wanted, so he goes again."),
        ),
        Lesson(
            Ask(BEN, CLEO, rank="5"),
            _("Ann has a 5, but she drew it in secret, so Ben could not have known."),
        ),
        Lesson(
            Ask(CLEO, BEN, rank="K"),
            _("Cleo knows that Ben has kings. Until she draws one, she cannot ask for them."),
            refused=True,
        ),
        Lesson(
            Ask(CLEO, ANN, rank="3"), _("A good guess. So it goes on, until every book is down.")
        ),
    ),
)

_AUTHORS = Example(
    title=_("A fight over the aces"),
    rules=rules_for("authors", 4),
    hands=("3C AC AD", "3D AH", "3H 3S", "AS"),
    follow=("3", "A"),
    opening=_("We will follow just the 3s and the aces. Ann has two aces, and wants the others."),
    moves=(
        Lesson(Ask(ANN, BEN, card="AH"), _("A hit. Ann has three aces, and goes again.")),
        Lesson(
            Ask(ANN, CLEO, card="AS"),
            _("A miss. The turn goes to Cleo, who was asked, and not round to Ben."),
        ),
        Lesson(Ask(CLEO, ANN, card="3C"), _("Cleo has no ace, so she cannot go after Ann’s.")),
        Lesson(
            Ask(CLEO, DEV, card="3D"), _("That gives the turn to Dev, who has been waiting for it.")
        ),
        Lesson(Ask(DEV, ANN, card="AH"), _("He starts with the card that he saw her take.")),
        Lesson(
            Ask(DEV, ANN, card="AC"),
            _("Ann needed an ace to ask at all, so she had to have this one or the diamond."),
        ),
        Lesson(
            Ask(DEV, ANN, card="AD"),
            _("She had both. One ace and a good memory have earned Dev 15 points."),
        ),
    ),
)

_HAPPY_FAMILIES = Example(
    title=_("Bringing the Buns home"),
    rules=rules_for("happy-families", 3),
    hands=("bun-mr bun-mrs soot-miss", "bun-master soot-mr soot-mrs", "bun-miss soot-master"),
    follow=("bun", "soot"),
    opening=_("We will follow just two families, the Buns and the Soots."),
    moves=(
        Lesson(Ask(ANN, BEN, card="bun-master"), _("Ann has three Buns now, and goes again.")),
        Lesson(Ask(ANN, BEN, card="bun-miss"), _("Ben has not got her, so it is his turn.")),
        Lesson(
            Ask(BEN, ANN, card="bun-master"),
            _("Ben would like him back, but he has no Bun left to ask with."),
            refused=True,
        ),
        Lesson(Ask(BEN, ANN, card="soot-miss"), _("He tries the Soots instead, and is lucky.")),
        Lesson(Ask(BEN, ANN, card="soot-master"), _("A miss, so the turn goes back to Ann.")),
        Lesson(
            Ask(ANN, CLEO, card="bun-miss"),
            _("No guess this time. Miss Bun was not with Ann or Ben, so she had to be with Cleo."),
        ),
    ),
)

_RUSSIAN_FISH = Example(
    title=_("The classic example: the low clubs"),
    rules=rules_for("russian-fish", 6),
    hands=("2C 6C", "7C", "", "3C 4C 5C", "KD", "9S"),
    follow=("low-clubs",),
    names=("Alex", "Beth", "Carl", "Dina", "Emma", "Femi"),
    opening=_("We will follow just the low clubs. Dina has three, and will keep quiet and listen."),
    moves=(
        Lesson(Ask(ALEX, BETH, card="7C"), _("A hit. That was Beth’s only low club.")),
        Lesson(
            Ask(ALEX, BETH, card="5C"),
            _("A miss, so it is Beth’s turn. Everyone now suspects that Alex collects low clubs."),
        ),
        Lesson(
            Ask(BETH, ALEX, card="7C"),
            _(
                "She asks for it straight back. In Russian Fish you may, with none of the set "
                "in hand."
            ),
        ),
        Lesson(Ask(BETH, ALEX, card="6C"), _("Alex surely had a reason to ask. A good guess.")),
        Lesson(Ask(BETH, CARL, card="KD"), _("Beth tries another set, and loses the turn.")),
        Lesson(Ask(CARL, DINA, card="9S"), _("A costly miss: it lets Dina in.")),
        Lesson(
            Ask(DINA, ALEX, card="2C"),
            _(
                "Dina holds the 3, 4 and 5, and saw Beth take the 6 and 7. That left only the "
                "2, and Alex had shown an interest."
            ),
        ),
        Lesson(
            Claim.of(
                DINA, {"2C": DINA, "3C": DINA, "4C": DINA, "5C": DINA, "6C": BETH, "7C": BETH}
            ),
            _(
                "“I have the 2, 3, 4 and 5, and Beth has the 6 and 7.” That is the first trick,"
                " and it is still Dina’s turn."
            ),
        ),
    ),
)

_LITERATURE = Example(
    title=_("True clues, and a hasty claim"),
    rules=rules_for("literature", 6),
    hands=("9H TH", "JH 3S", "QH", "KH", "AH", "2S"),
    follow=("high-hearts",),
    opening=_(
        "We will follow just the high hearts. The Orange team has four, but does not know it."
    ),
    moves=(
        Lesson(Ask(ANN, BEN, card="9H"), _("There is no bluffing in Literature."), refused=True),
        Lesson(
            Ask(ANN, BEN, card="JH"),
            _("A hit, and a promise to the whole table: Ann had a high heart already."),
        ),
        Lesson(
            Ask(ANN, BEN, card="KH"), _("Now everyone knows that neither of them has the king.")
        ),
        Lesson(
            Ask(BEN, ANN, card="JH"),
            _("The jack was his only high heart, so Ben is shut out of this set for good."),
            refused=True,
        ),
        Lesson(Ask(BEN, CLEO, card="2S"), _("He asks in a set that he does hold, and misses.")),
        Lesson(
            Ask(CLEO, DEV, card="KH"),
            _("The king was not with Ben, which narrowed it down. Her team now has all six."),
        ),
        Lesson(
            Claim.of(CLEO, {"9H": ANN, "TH": ANN, "JH": ANN, "AH": ANN, "QH": CLEO, "KH": CLEO}),
            _(
                "Cleo guessed that Ann had all the rest, but the ace was with Eve. She could "
                "have waited: with no high heart, the Blue team could never have asked for one."
            ),
        ),
    ),
)

_CANADIAN_FISH = Example(
    title=_("A claim out of turn"),
    rules=rules_for("canadian-fish", 6),
    hands=("8C", "8D", "", "8H 8S RJ", "BJ", ""),
    follow=("eights",),
    opening=_("We will follow just the 8s and jokers. Watch what Dev can work out without a turn."),
    moves=(
        Lesson(
            Ask(ANN, BEN, card="BJ"), _("A miss, and it shows that Ann has a card of this set.")
        ),
        Lesson(
            Ask(BEN, ANN, card="8C"), _("Ben guesses which. To ask at all, he must have one too.")
        ),
        Lesson(Ask(BEN, EVE, card="BJ"), _("Ann asked for this joker, so he knew not to try her.")),
        Lesson(
            Ask(BEN, CLEO, card="8H"), _("Ben cannot tell that his teammate has the other three.")
        ),
        Lesson(
            Claim.of(DEV, {"8C": BEN, "8D": BEN, "BJ": BEN, "8H": DEV, "8S": DEV, "RJ": DEV}),
            _(
                "Dev holds three and saw Ben take two. The card that let Ben ask can only be "
                "the 8 of diamonds. Dev claims at once, and it is still Cleo’s turn."
            ),
        ),
    ),
)

EXAMPLES = {
    example.rules.variant.name: example
    for example in (_GO_FISH, _AUTHORS, _HAPPY_FAMILIES, _RUSSIAN_FISH, _LITERATURE, _CANADIAN_FISH)
}
