"""The path through Go Fish. Its last lesson is in Authors, where play-outs bear it out."""

from games.engine import rules_for
from games.engine.messages import gettext as _
from games.puzzles.solving import LIKELY_ASK, LIKELY_PLAYER, SURE_CARD

from .steps import Lesson, Path, drills, example, script, told, worked

_RULES = rules_for("go-fish", 3)
_FIRST_GAME = script(
    _RULES, "3H 7C 9C 9S QH KD / 2C 4C 5D 7D TD JS / 2D 6C 8H 9D 9H AS", "017 029 01Q", "5C"
)

_FIRST_ASK = Lesson(
    "first-ask",
    _("Your first ask"),
    _(
        "Collect books: all four cards of a rank. On your turn, ask one player for a rank that you "
        "hold. If they have any, you get them all and go again. If not, you draw from the pond."
    ),
    "go-fish",
    "",
    (
        told(
            _FIRST_GAME,
            range(0),
            "017",
            _("Ask"),
            _("You may ask for any rank that you hold. Tap your 7, then ask Coral for 7s."),
            _("Coral had it, and must hand it over. After a hit, it is still your turn."),
        ),
        told(
            _FIRST_GAME,
            range(1, 1),
            "029",
            _("Make a book"),
            _("It is still your turn. You have two 9s: ask Gill for 9s."),
            _(
                "Gill had to hand over both. All four make a book, and whoever makes the most "
                "books wins."
            ),
        ),
        told(
            _FIRST_GAME,
            range(2, 2),
            "01Q",
            _("Go fish"),
            _("Not every ask works. Ask Coral for queens, and see what happens."),
            _(
                "Coral had none, so you drew from the pond, and the turn moves on. If you draw the "
                "very rank that you asked for, you go again."
            ),
        ),
    ),
    (
        told(
            script(_RULES, "2S 4H 8C JD JH KC / 3C 5S 6D 9C TH JS / 3D 6H JC QD QS AD", ""),
            range(0),
            "01J 02J",
            _("Work towards a book"),
            _("Ask either player for the rank of which you hold the most."),
            _("That leaves you one jack short of a book, and it is still your turn."),
            drill=True,
        ),
        told(
            script(_RULES, "3S 5C 8D TC QC AS / 2H 4D 5H 5S 9D KH / 2C 5D 6S 7D 9C JS", "025"),
            range(1),
            "015",
            _("Work towards a book"),
            _("Watch your first ask. Then ask the only player who could have more of that rank."),
            _("Gill had given up every 5, so only Coral could have the rest."),
            drill=True,
        ),
    ),
)
_LISTEN = Lesson(
    "listen",
    _("Listen when it is not your turn"),
    _(
        "Nobody may ask for a rank that they have not got. So each ask shows everyone a card, and "
        "a hit shows more. If you hold that rank too, your next ask cannot miss."
    ),
    "go-fish",
    "listening",
    (
        worked(
            script(
                _RULES, "2S 3D 4S 8D TC KH / 4C 6S 8S TH JD QC / 3C 3S 5D 5S 7C 8H", "213", "JC"
            ),
            SURE_CARD,
            _("Every ask shows a card"),
            _("Gill can only ask for a rank that Gill holds. Watch, then ask Gill for that rank."),
        ),
        example(
            "go-fish",
            "listening",
            _("Follow the hits"),
            _("Cards that change hands stay where they went. Follow them, and take those you can."),
            says="took",
        ),
    ),
    drills("go-fish", "listening", says="asked_and_kept", after=0),
)
_MISSES = Lesson(
    "misses",
    _("Remember the misses too"),
    _(
        "Someone who says “Go Fish!” to 9s has no 9s, and that stays true until they draw. An ask "
        "of that player would throw your turn away."
    ),
    "go-fish",
    "counting",
    (
        worked(
            script(
                _RULES, "4D 5H 8C QC QH AD / 3H 6D 7C 9C KH KS / 4H 6H 6S 8D JD QS", "014", "4C"
            ),
            LIKELY_PLAYER,
            _("Who said “Go Fish!”?"),
            _(
                "Your ask misses, but you draw a 4 and go again. Ask for 4s where there could be "
                "some."
            ),
        ),
    ),
    drills("go-fish", "counting", says="had_none", after=0),
)
_SURER_GUESS = Lesson(
    "surer-guess",
    _("Start with the surer guess"),
    _(
        "When no ask is sure, begin with the likelier one: you only get a second ask if the first "
        "works. The more cards of a rank are still missing, the easier one is to find. Someone who "
        "had none, and has drawn only a card or two since, probably still has none."
    ),
    "go-fish",
    "guessing",
    (
        worked(
            script(
                _RULES,
                "4C 4D 4S 7C KC KS / 3C 3D 7H 8C JC JH / 2C 2H 2S 7S QD KD",
                "103 202 21K 02K",
                "TS 2D 8D",
            ),
            LIKELY_ASK,
            _("Which is easier to find?"),
            _(
                "You will hold 4s, kings and a 7. Ask for the rank with the most cards still "
                "missing, from the player with the most cards."
            ),
        ),
        worked(
            script(
                _RULES,
                "6S 7C 9H 9S KH AD / 5D 5H 5S 7D 8D 8H / TD JD QC QD KC KS",
                "027 105 21K 02K",
                "3H 4D QH",
            ),
            LIKELY_PLAYER,
            _("One draw changes little"),
            _(
                "You want 7s. One player had none, and has drawn just one card since. Ask the "
                "other."
            ),
        ),
    ),
    drills("go-fish", "guessing", after=0),
)
_SPREAD = Lesson(
    "spread",
    _("Spread your asks around"),
    _(
        "A player hands over every card of a rank at once, so there is nothing to go back for. The "
        "rest are with someone else, or in the pond."
    ),
    "go-fish",
    "",
    (
        worked(
            script(
                _RULES, "7H 9D TD JD QS AD / 6C 7S 9C QC KC AC / 3D 6D 7D 8D QD KH", "01Q 02Q 027"
            ),
            LIKELY_PLAYER,
            _("Move on to the next player"),
            _("Watch your three hits. You want more 7s: ask the player who could still have one."),
        ),
    ),
    drills("go-fish", "counting", says="gave_all", after=0),
)
_GIVING_AWAY = Lesson(
    "giving-away",
    _("Every ask gives a card away"),
    _(
        "The others listen to you too, and can take whatever you show. In Go Fish a likely hit is "
        "usually worth that price. In Authors and Happy Families it often is not, so this lesson "
        "is in Authors: there you ask for one exact card, and there is no pond."
    ),
    "authors",
    "hiding",
    (
        example(
            "authors",
            "hiding",
            _("Stay with what they know"),
            _(
                "No ask is sure. Ask for a rank that you have already asked for or taken, and keep "
                "your other ranks secret."
            ),
        ),
    ),
    drills("authors", "hiding"),
)

PATH = Path(
    _("Go Fish"),
    _(
        "From your first ask to reading the whole table. It serves for Authors and Happy Families "
        "too."
    ),
    "go-fish",
    (_FIRST_ASK, _LISTEN, _MISSES, _SURER_GUESS, _SPREAD, _GIVING_AWAY),
)
