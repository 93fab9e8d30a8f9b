"""What a player may be called.

An account's name is ASCII, so that it is safe in a URL, folds its case the same way in every
database, and has no look-alike in another alphabet. A guest's name is only ever shown, so it may
be in any alphabet.
"""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError

MIN_USERNAME_LENGTH = 2
MAX_USERNAME_LENGTH = 30
MAX_NICKNAME_LENGTH = 20
DELETED_NAME = "Deleted player"

_USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")
_NICKNAME_PUNCTUATION = frozenset(" '\N{RIGHT SINGLE QUOTATION MARK}-._")
# Letters by their Unicode category, but drawn as nothing.
_INVISIBLE_LETTERS = frozenset("\u115f\u1160\u3164\uffa0")

# Compared with a name's letters alone, so "Hard_Bot2" is as reserved as "hardbot".
_RESERVED = re.compile(
    r"(easy|medium|hard)?bot|bot(easy|medium|hard)"
    r"|(guest|deleted|anonymous|banned)(player|user|account)?"
    r"|moderator|you"
)

_MOODS = ("Brave", "Bright", "Cheery", "Clever", "Jolly", "Lucky", "Merry", "Nimble", "Sunny")
_CREATURES = ("Carp", "Crab", "Guppy", "Minnow", "Otter", "Puffin", "Seal", "Trout", "Turtle")


def validate_username(name: str) -> None:
    if not MIN_USERNAME_LENGTH <= len(name) <= MAX_USERNAME_LENGTH:
        raise ValidationError(
            f"A name has {MIN_USERNAME_LENGTH} to {MAX_USERNAME_LENGTH} characters.", code="length"
        )
    if not _USERNAME.fullmatch(name):
        raise ValidationError(
            "Use only A to Z, numbers and the marks . - _ and start with a letter or a number.",
            code="characters",
        )
    _refuse_reserved(name)


def clean_nickname(typed: str) -> str:
    """A guest's name, tidied. A blank one becomes something like "Jolly Otter"."""
    name = " ".join(typed.split())
    if not name:
        return f"{secrets.choice(_MOODS)} {secrets.choice(_CREATURES)}"
    if len(name) > MAX_NICKNAME_LENGTH:
        raise ValidationError(
            f"Choose a name of {MAX_NICKNAME_LENGTH} characters or fewer.", code="length"
        )
    if not name[0].isalnum() or not all(map(_fits_nickname, name)):
        raise ValidationError("Use only letters, numbers and spaces.", code="characters")
    _refuse_reserved(name)
    return unicodedata.normalize("NFC", name)


def generated_username(kind: str) -> str:
    """A name for a guest or a deleted account. Nobody can sign up with it, thanks to the `~`."""
    return f"{kind}~{secrets.token_hex(8)}"


def _fits_nickname(character: str) -> bool:
    if character in _INVISIBLE_LETTERS:
        return False
    return character in _NICKNAME_PUNCTUATION or unicodedata.category(character)[0] in "LMN"


def _refuse_reserved(name: str) -> None:
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name).casefold()))
    if _RESERVED.fullmatch(letters):
        raise ValidationError(
            "That name could be mistaken for one of the site's own labels. Choose another.",
            code="reserved",
        )


#: allauth's `ACCOUNT_USERNAME_VALIDATORS` points here.
username_validators = [validate_username]
