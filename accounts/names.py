"""What a player may be called.

An account's name is ASCII, so that it is safe in a URL, folds its case the same way in every
database, and has no look-alike in another alphabet. A guest's name is only ever shown, so it may
be in any alphabet.
"""

import re
import secrets
import unicodedata
from functools import cache
from itertools import product

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language, override, pgettext_lazy
from django.utils.translation import gettext as _

from accounts.appearance import appearance
from accounts.rudeness import is_rude

MIN_USERNAME_LENGTH = 2
MAX_USERNAME_LENGTH = 30
MAX_NICKNAME_LENGTH = 20
DELETED_NAME = "Deleted player"

_USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")
_NICKNAME_PUNCTUATION = frozenset(" '\N{RIGHT SINGLE QUOTATION MARK}-._&+")
# Letters by their Unicode category, but drawn as nothing.
_INVISIBLE_LETTERS = frozenset("\u115f\u1160\u3164\uffa0")

# Names that would pass for the site's own labels, or for the people who run it.
_STAFF = (
    *("admin", "administrator", "sysadmin", "moderator", "mod", "operator", "staff"),
    *("support", "official", "system", "root", "superuser", "webmaster"),
    *("administrador", "administradora", "moderador", "moderadora", "moderación"),
    *("administrateur", "administratrice", "modérateur", "modératrice", "modération"),
)
_RESERVED_WORDS = (
    *product(("", "easy", "medium", "hard"), ("bot",)),
    *product(("bot",), ("easy", "medium", "hard")),
    *product(("guest", "deleted", "anonymous", "banned"), ("", "player", "user", "account")),
    *product(("", "the", "fish", "site"), _STAFF, ("", "s", "team")),
    *product(("bot",), ("fácil", "medio", "difícil", "facile", "moyen", "difficile")),
    *product(("you", "visitante", "cuentaeliminada", "invité", "toi", "vous")),
)
_RESERVED = frozenset(appearance("".join(words)) for words in _RESERVED_WORDS)
# Digits that are read as letters, beyond the 0 and 1 that Unicode counts as look-alikes.
_DIGITS_AS_LETTERS = str.maketrans("3457", "east")

_MOODS = (
    # Translators: any of these goes with any creature, so use words that have no gender.
    pgettext_lazy("made-up name", "Brave"),
    pgettext_lazy("made-up name", "Bright"),
    pgettext_lazy("made-up name", "Cheery"),
    pgettext_lazy("made-up name", "Clever"),
    pgettext_lazy("made-up name", "Jolly"),
    pgettext_lazy("made-up name", "Lucky"),
    pgettext_lazy("made-up name", "Merry"),
    pgettext_lazy("made-up name", "Nimble"),
    pgettext_lazy("made-up name", "Sunny"),
)
_CREATURES = (
    pgettext_lazy("made-up name", "Carp"),
    pgettext_lazy("made-up name", "Crab"),
    pgettext_lazy("made-up name", "Guppy"),
    pgettext_lazy("made-up name", "Minnow"),
    pgettext_lazy("made-up name", "Otter"),
    pgettext_lazy("made-up name", "Puffin"),
    pgettext_lazy("made-up name", "Seal"),
    pgettext_lazy("made-up name", "Trout"),
    pgettext_lazy("made-up name", "Turtle"),
)


@cache
def made_up_names(language: str) -> tuple[str, ...]:
    """Such as "Jolly Otter". Once given, it is a name like any other, the same to every reader."""
    with override(language):
        return tuple(
            _("%(mood)s %(creature)s") % {"mood": mood, "creature": creature}
            for mood, creature in product(_MOODS, _CREATURES)
        )


def is_made_up(name: str) -> bool:
    return any(name in made_up_names(language) for language in dict(settings.LANGUAGES))


def validate_username(name: str) -> None:
    if not MIN_USERNAME_LENGTH <= len(name) <= MAX_USERNAME_LENGTH:
        raise ValidationError(
            _("A name has %(least)d to %(most)d characters."),
            code="length",
            params={"least": MIN_USERNAME_LENGTH, "most": MAX_USERNAME_LENGTH},
        )
    if not _USERNAME.fullmatch(name):
        raise ValidationError(
            _("Use only A to Z, numbers and the marks . - _ and start with a letter or a number."),
            code="characters",
        )


def clean_nickname(typed: str) -> str:
    """A guest's name, tidied. A blank one becomes something like "Jolly Otter"."""
    name = " ".join(typed.split())
    if not name:
        return secrets.choice(made_up_names(get_language()))
    # Normalising can lengthen a name, or join up to four characters into one. It is slow on a
    # long run of accents, so it never gets more than could fit.
    name = unicodedata.normalize("NFC", name[: 4 * MAX_NICKNAME_LENGTH + 1])
    if len(name) > MAX_NICKNAME_LENGTH:
        raise ValidationError(
            _("Choose a name of %(length)d characters or fewer."),
            code="length",
            params={"length": MAX_NICKNAME_LENGTH},
        )
    if not name[0].isalnum() or not all(map(_fits_nickname, name)):
        raise ValidationError(
            _("Use only letters, numbers, spaces and the marks & + ' - . _"), code="characters"
        )
    refuse_reserved(name)
    refuse_rude(name)
    return name


def made_up_username() -> str:
    name = secrets.choice(made_up_names(settings.LANGUAGE_CODE))  # English, which is ASCII.
    return f"{name.replace(' ', '')}{secrets.randbelow(1000)}"


def generated_username(kind: str) -> str:
    """A name for a guest or a deleted account. Nobody can sign up with it, thanks to the `~`."""
    return f"{kind}~{secrets.token_hex(8)}"


def _fits_nickname(character: str) -> bool:
    if character in _INVISIBLE_LETTERS:
        return False
    return character in _NICKNAME_PUNCTUATION or unicodedata.category(character)[0] in "LMN"


def refuse_reserved(name: str) -> None:
    if _readings(name) & _RESERVED:
        raise ValidationError(
            _("That name could be mistaken for the site's staff or its labels. Choose another."),
            code="reserved",
        )


def could_pass_for(name: str, other: str) -> bool:
    return bool(_readings(name) & _readings(other) - {""})


def _readings(name: str) -> set[str]:
    """Digits are read both ways: "Hard_Bot2" is reserved, and so is "M0derat0r7"."""
    name = unicodedata.normalize("NFKC", name)
    readings = ["".join(character for character in name if not character.isdigit())]
    numberless = len(name.rstrip("0123456789"))
    readings += [
        name[:end].translate(_DIGITS_AS_LETTERS) for end in range(numberless, len(name) + 1)
    ]
    return set(map(appearance, readings))


def refuse_rude(name: str) -> None:
    if is_rude(name):
        raise ValidationError(
            _("That name could be read as rude, and children play here. Choose another."),
            code="rude",
        )


def validate_new_username(name: str) -> None:
    validate_username(name)
    refuse_reserved(name)
    refuse_rude(name)


#: allauth's `ACCOUNT_USERNAME_VALIDATORS` points here. The model checks only a name's form, so
#: that an operator can be `admin`, and an account outlives a change to the reserved names.
username_validators = [validate_new_username]
