"""What a name looks like, by Unicode's table of confusable characters (UTS #39)."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs import confusables


@lru_cache(maxsize=4096)
def appearance(name: str) -> str:
    """A key that is equal for names that a reader could take for each other. Never show it.

    Letter case, accents, spaces and punctuation do not count.
    """
    letters = unicodedata.normalize("NFKD", name)
    # On both sides of folding the case, since a letter may have a twin in one case only.
    letters = "".join(map(_plainest, letters)).casefold()
    letters = "".join(map(_plainest, unicodedata.normalize("NFKD", letters))).casefold()
    return "".join(filter(str.isalnum, letters)).replace("m", "rn")


@lru_cache(maxsize=4096)
def _plainest(character: str) -> str:
    """The table links each character to a prototype, so all its twins are within two steps."""
    if unicodedata.category(character)[0] not in "LN":
        return character
    twins = {character, *_twins(character)}
    twins.update(*(_twins(twin) for twin in tuple(twins) if len(twin) == 1))
    return min(twins, key=lambda twin: (not twin.isascii(), not twin.isalpha(), len(twin), twin))


def _twins(character: str) -> list[str]:
    found = confusables.is_confusable(character) or []
    # The table wraps right-to-left characters in marks of direction.
    return [twin["c"].strip("\u200e") for each in found for twin in each["homoglyphs"]]
