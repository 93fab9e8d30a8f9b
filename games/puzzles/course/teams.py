"""The path through the team games. What play-outs bear out only in Literature is taught there."""

from dataclasses import replace

from games.engine import Claim, rules_for
from games.engine.messages import gettext as _
from games.puzzles.solving import CLAIM, SURE_CARD

from .steps import Lesson, Path, asks, drills, example, script, told, worked

_RULES = rules_for("russian-fish", 6)
_HANDS = (
    "2H 3H 4H 5H 9S TS 2C JD / 6H 3C 4C 9C TC 2D 3D KS / 7H JS 5C JC 4D 9D 9H 2S /"
    "QS 6C QC 5D TD TH 3S 4S / AS 7C KC 6D QD JH QH 5S / AC 7D KD AD KH AH 6S 7S"
)
_FIVE_SPADES = (
    "9S TS JS KS AS 2C 4H JD / 6H 3C 4C 9C TC 2D 3D 2H / 7H 3H 5C JC 4D 9D 9H 2S /"
    "QS 6C QC 5D TD TH 3S 4S / 5H 7C KC 6D QD JH QH 5S / AC 7D KD AD KH AH 6S 7S"
)
GAME = replace(
    script(_RULES, _HANDS, ""),
    actions=(
        *asks(_RULES, "016H 017H 127H 102S 017H"),
        Claim.of(0, {f"{rank}H": 0 for rank in "234567"}),
        *asks(_RULES, "01QS 12QS 25QS 54QS 432D 303C 03QS"),
        *asks(_RULES, "01JS 12JS 14AS 126C 21KS 21JS 239C 344C 41AS 453D 504D"),
    ),
)

_ASK = Lesson(
    "team-ask",
    _("Ask for a card"),
    _(
        "Two teams of three sit in turn round the table, and collect sets of six: the low cards of "
        "a suit, 2 to 7, or its high cards, 9 to ace. You ask an opponent for one exact card. A "
        "hit keeps the turn, and a miss gives it to the player you asked."
    ),
    "russian-fish",
    "",
    (
        told(
            GAME,
            range(0),
            "016H",
            _("Ask"),
            _(
                "Two teams of three collect sets of six, such as the low hearts, 2 to 7. You have "
                "four of those. On your turn you ask an opponent for any one card: ask Coral for "
                "the 6 of hearts."
            ),
            _("Coral had it, and must hand it over. After a hit, it is still your turn."),
        ),
        told(
            GAME,
            range(1, 1),
            "017H",
            _("Ask again"),
            _("It is still your turn, and you need only one more. Ask Coral for the 7 of hearts."),
            _("Coral has not got it. After a miss, the turn goes to the player you asked."),
        ),
    ),
    (
        told(
            script(_RULES, _HANDS, "016H"),
            range(1, 1),
            "017H 037H 057H",
            _("Find the missing card"),
            _("You hold five cards of one set. Ask any opponent for the sixth."),
            _("That was the right card, though a partner has it. You can never ask a partner."),
            drill=True,
        ),
        told(
            script(_RULES, _FIVE_SPADES, ""),
            range(0),
            "01QS 03QS 05QS",
            _("Find the missing card"),
            _("You hold five cards of one set. Ask any opponent for the sixth."),
            _("That was the right card. Whom to ask was a guess, until you learn to listen."),
            drill=True,
        ),
    ),
    ids=("lesson-1", "lesson-2"),
)
_LISTEN = Lesson(
    "team-listen",
    _("Listen to every ask"),
    _(
        "Everyone sees every card that changes hands. It stays where it went until someone asks "
        "for it, so an opponent’s hit is a card that you can take for certain. Strong players "
        "sometimes leave one for later: when the coach does, it says why."
    ),
    "russian-fish",
    "listening",
    (
        worked(
            GAME,
            SURE_CARD,
            _("Listen"),
            _(
                "Everyone hears every ask. Follow the 7 of hearts, then take it from whoever has "
                "it."
            ),
            range(2, 4),
        ),
    ),
    drills("russian-fish", "listening", after=0),
    ids=("lesson-3",),
)
_CLAIM = Lesson(
    "claim",
    _("Claim a set"),
    _(
        "Holding cards scores nothing. To win a set, claim it: say who on your team has each of "
        "its six cards. Russian Fish calls a won set a trick, and five win the game."
    ),
    "russian-fish",
    "",
    (
        worked(
            GAME,
            CLAIM,
            _("Claim"),
            _(
                "A set scores only when it is claimed, and five sets win the game. You hold all "
                "six low hearts: press Claim."
            ),
            range(5, 5),
        ),
        worked(
            GAME,
            CLAIM,
            _("Claim with your team"),
            _(
                "You need not hold a set yourself: it is enough to say who on your team has each "
                "card. One wrong name gives it to the other team. Follow the high spades, then "
                "claim them."
            ),
            range(13, 24),
        ),
    ),
    drills("russian-fish", "claiming", after=0),
    ids=("lesson-4", "lesson-6"),
)
_COUNT = Lesson(
    "count",
    _("Count the misses"),
    _(
        "A miss shows that one player has not got a card. Never ask them for it again, unless you "
        "see them take it. When only one player is left, the card is sure, though nobody has seen "
        "it."
    ),
    "russian-fish",
    "counting",
    (
        worked(
            script(_RULES, _FIVE_SPADES, "01QS 12QS 25QS 54QS 432D 303C"),
            SURE_CARD,
            _("Listen to the misses"),
            _(
                "A miss tells you something too. Notice who does not have the queen of spades, "
                "then ask the one player who must."
            ),
        ),
    ),
    (
        *drills("russian-fish", "counting", says="so_only_player", after=0)[:2],
        *drills("russian-fish", "counting", says="so_ask", after=0)[:1],
    ),
    ids=("lesson-5",),
)
_GUESS = Lesson(
    "read",
    _("Read what they collect"),
    _(
        "People mostly ask in the sets that they hold, and seldom for a card that they have. So "
        "when no ask is sure, try an opponent who keeps asking in a set, for a card that they have "
        "not named."
    ),
    "russian-fish",
    "guessing",
    (
        example(
            "russian-fish",
            "guessing",
            _("Follow the keen player"),
            _(
                "One opponent keeps asking in the same set. Ask that player for one of its cards "
                "that nobody has seen, and that they have not asked for."
            ),
            says="keen",
        ),
    ),
    drills("russian-fish", "guessing", says="keen"),
)
_TURN = Lesson(
    "turn",
    _("Choose who gets the turn"),
    _(
        "This lesson and the next two are in Literature, where you may ask only in a set that you "
        "hold. An opponent who has asked in a set can take back what your team took of it. So when "
        "you have to guess, risk the turn with someone else."
    ),
    "literature",
    "turn",
    (
        example(
            "literature",
            "turn",
            _("Avoid the dangerous player"),
        ),
    ),
    drills("literature", "turn"),
)
_HIDE = Lesson(
    "hide",
    _("Hide a set"),
    _(
        "In Literature an ask proves that you hold a card of that set, and tells its other "
        "collectors where to look. While you are only guessing, guess in a set that you have "
        "already shown."
    ),
    "literature",
    "hiding",
    (
        example(
            "literature",
            "hiding",
            _("Stay with what they know"),
            _(
                "No ask is sure. Ask in a set in which you have already asked, and keep your other "
                "sets secret."
            ),
        ),
    ),
    drills("literature", "hiding"),
)
_SIGNAL = Lesson(
    "signal",
    _("Signal to your team"),
    _(
        "Your team may hold a whole set without knowing who has which card. In Literature nobody "
        "may ask for a card that they hold, so a miss on purpose tells your partners one that you "
        "lack. It costs the turn: do it only when you have no sure card."
    ),
    "literature",
    "signalling",
    (
        example(
            "literature",
            "signalling",
            _("Miss on purpose"),
            _(
                "Whoever asks in a set already holds one of its cards. Use that to find an unseen "
                "card that only a partner can have, and ask any opponent for it."
            ),
        ),
    ),
    drills("literature", "signalling"),
)
_WHEN = Lesson(
    "when-to-claim",
    _("When to claim"),
    _(
        "A wrong claim gives the set away, so wait until you are sure, or nearly. But in Russian "
        "Fish anyone may ask for any card, so wait no longer than that: claim before they break "
        "the set up."
    ),
    "russian-fish",
    "claiming",
    (
        told(
            script(
                _RULES,
                "4C 6D 2H 3H 4H 5H 9H JH / 3D TD KD TH 2S 3S 4S JS / 5C 6C JC QC KC AH 6S AS /"
                "6H 5D 7D QH KH 7S QS KS / 3C 7C 9C TC 2D 9D QD AD / 2C AC 4D JD 7H 5S 9S TS",
                "257H 214C 106S",
            ),
            range(3),
            "016H 036H 056H",
            _("Not too soon"),
            _(
                "Your team will have five low hearts for certain. A claim would be a guess, so ask "
                "for the sixth."
            ),
            _(
                "Pearl was holding the 6 of hearts. A claim would have given the set to the other "
                "team."
            ),
        ),
        worked(
            script(
                _RULES,
                "4C 6D 2H 3H 4H 9H JH 4S / 3D TD KD 5H TH 2S 3S JS / 5C 6C JC QC 7D AH 6S AS /"
                "KC 5D 6H QH KH 7S QS KS / 3C 7C 9C TC 2D 9D QD AD / 2C AC 4D JD 7H 5S 9S TS",
                "215H 236H 257H 214C 106S",
            ),
            CLAIM,
            _("Not too late"),
            _(
                "Everyone sees Gill take three low hearts, and any opponent could ask for them "
                "back. Do not risk the turn: claim."
            ),
        ),
    ),
    drills("russian-fish", "claiming", after=3),
)

PATH = Path(
    _("The team games"),
    _(
        "Russian Fish and Literature, from asking for a card to signalling and the timing of a "
        "claim."
    ),
    "russian-fish",
    (_ASK, _LISTEN, _CLAIM, _COUNT, _GUESS, _TURN, _HIDE, _SIGNAL, _WHEN),
)
