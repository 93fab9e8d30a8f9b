"""Whether a name is rude, in English, Spanish or French. docs/figures.md has its measurements.

The words are glin-profanity's. Its own matcher is made for sentences, where a name runs its words
together and may be a real one with a rude string inside, so the matching is done here.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from accounts.appearance import appearance

LANGUAGES = ("english", "spanish", "french")
# A listed word of this length is rude inside another, too. Shorter ones turn up in real names.
_LONG = 7


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Short, but rude wherever they stand. Some are missing from the lists.
_ROOTS = _words(
    "fuck phuck cunt bitch nigger nigga faggot whore penis vagina dildo hitler jizz wanker orgasm "
    "hentai rapist slut pussy retard mierda cabron pendej putain encule salope"
)
_MORE = _words("arse fag fck kkk piss pedo paedo heil chink spaz puto joder polla ntm fdp nique")
# Listed, but everyday words.
_HARMLESS = _words(
    "bs mf xx xxx domination escort hardcore snatch snowballing shrimping tiedup twinkie simp "
    "scat poof girlon bigblack bareback hoe asno infierno martillo trio heroina maciza maldito "
    "asesinato con bite bitte bosser bourre bourree cailler drague folle gerbe meuf pedale veuve "
    "tanche ramoner bander chatte trique gueule deconne deconner"
)
# Rude only in disguise or beside a filler, since people are called so.
_ALSO_NAMES = _words(
    "dick cock butt coon concha negro lolita kike shota semen santorum gerber hooker peter boner "
    "busty quim guro paki marica orina bastardo conne cono poon zizi caca pinche verga heil polla "
    "nique skeet cumming felch swinger beaner chier pede negre coons dolcett"
)
# What people run together with a short rude word.
_FILLERS = _words(
    "big fat huge my your ur the mr dumb stupid holy little lil bull dog eat lick suck hot "
    "head face hole hat bag lord king master boy girl lover licker sucker eater star hub "
    "gros grosse sale petit ta gran"
)
# Real names and places that hold a root or a long word.
_INNOCENT = re.compile(
    "scunthorpe|therapist|salopek|blitch|craghead|dacunto|dildor|sperman|slut[sz]k"
    "|bastard[io]|penn+is|penist|penisson|whitt?ler"
)

_AS_LETTERS = {"0": "o", "3": "e", "4": "a", "5": "s", "6": "g", "7": "t", "8": "b", "9": "g"}
_AS_LETTERS |= {"@": "a", "$": "s", "!": "i", "1": "i"}
_READINGS = tuple(
    str.maketrans(_AS_LETTERS | more) for more in ({}, {"1": "l"}, {"l": "i", "v": "u"})
)
_STRETCHED = re.compile(r"(.)\1{2,}")


def is_rude(name: str) -> bool:
    """Its cost grows with the square of the name's length, so check that first."""
    name = unicodedata.normalize("NFKD", name)
    # A capital I among small letters passes for an l.
    spellings = {name, re.sub(r"(?<=[a-z])I|(?<=^[A-Z])I(?=[a-z])", "l", name)}
    return any(_is_rude(_split(spelling)) for spelling in spellings)


def _is_rude(words: list[list[str]]) -> bool:
    if any(_holds_a_root("".join(word)) for word in words):
        return True
    pieces = [(number, piece) for number, word in enumerate(words) for piece in word]
    for start, end in combinations(range(len(pieces) + 1), 2):
        run = pieces[start:end]
        typed = "".join(piece for _, piece in run)
        gaps = run[-1][0] - run[0][0]
        # "Ana L" is a name and an initial, where "a.n.a.l" is spelt out. Nor is "Ana1" a disguise.
        by_chance = 0 < gaps < len(typed) - 1 and len(typed) < 5 and typed not in _ROOTS
        if not (by_chance or typed.isdigit() or typed == "ana1") and _is_listed(typed):
            return True
    return False


def _holds_a_root(word: str) -> bool:
    rest = _INNOCENT.sub(" ", word)
    return any(_roots().search(rest.translate(reading)) for reading in _READINGS)


def _is_listed(typed: str) -> bool:
    if _INNOCENT.fullmatch(typed):
        return False
    for word in _readings(typed):
        if word in _ALSO_NAMES:
            if not typed.isalpha() or _STRETCHED.search(typed):
                return True
        elif word in _listed() or (word[-1] in "sz" and word[:-1] in _with_plurals()):
            return True
        for cut in range(2, len(word) - 1):
            for one, other in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
                if one in _FILLERS and other in _listed():
                    return True
    return False


def _readings(typed: str) -> Iterator[str]:
    for word in {typed.translate(reading) for reading in _READINGS}:
        yield from {word, _STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)}


def _split(name: str) -> list[list[str]]:
    """Words in small Latin letters, each cut where a capital or a number begins or ends."""
    words: list[list[str]] = [[]]
    before = ""
    for character in name:
        if unicodedata.category(character) in ("Mn", "Cf"):
            continue
        if not (character.isalnum() or character in _AS_LETTERS):
            words.append([])
            continue
        begins = character.isupper() and before.islower()
        if not words[-1] or begins or character.isalpha() != before.isalpha():
            words[-1].append("")
        words[-1][-1] += character.lower() if character.isascii() else _latin(character)
        before = character
    return [kept for word in words if (kept := list(filter(None, word)))]


def _latin(character: str) -> str:
    return appearance(character).replace("rn", "m")


@cache
def _listed() -> frozenset[str]:
    # Slow to import, and most commands never need it.
    from glin_profanity.data.dictionary import dictionary  # type: ignore[import-untyped]

    entries = (word for language in LANGUAGES for word in dictionary.get_words(language))
    plain = (unicodedata.normalize("NFKD", word).lower() for word in entries)
    # The lists spell some disguises out, which are read here instead.
    words = {re.sub("[^a-z]", "", word) for word in plain if not re.search(r"[\d@$!*&]", word)}
    return frozenset(filter(None, words)) - _HARMLESS | _ROOTS | _MORE


@cache
def _with_plurals() -> frozenset[str]:
    return frozenset(word for word in _listed() - _ALSO_NAMES if len(word) > 3)


@cache
def _roots() -> re.Pattern[str]:
    words = _ROOTS | {word for word in _listed() - _ALSO_NAMES if len(word) >= _LONG}
    return re.compile("|".join("+".join(word) for word in sorted(words)))
