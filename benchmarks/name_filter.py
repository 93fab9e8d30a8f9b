"""How often the name filter refuses a real name, and how often it sees through a disguise.

    pip install faker names
    python -m benchmarks.name_filter [--show]

The real names are the 1990 US census's, as the `names` package has them, and Faker's for every
locale. Each figure stands beside that of glin-profanity's own matcher.
"""

import pkgutil
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

import names
from faker.providers import person
from glin_profanity import Filter

from accounts.rudeness import LANGUAGES, is_rude

WORDS = (
    "fuck shit cunt bitch asshole slut whore wanker twat bastard penis pussy porn nigger faggot "
    "retard nazi tits blowjob rapist puta mierda gilipollas maricon cabron culo follar pendejo "
    "merde putain connard salope encule pute couilles branleur"
)
DISGUISES: dict[str, Callable[[str], str]] = {
    "plain": str,
    "digits": lambda word: word.translate(str.maketrans("aeiost", "431057")),
    "Cyrillic letters": lambda word: word.translate(str.maketrans("aceiopsx", "асеіорѕх")),
    "accents": lambda word: word.translate(str.maketrans("aeiou", "àéïôü")),
    "spelt out": ".".join,
    "stretched": lambda word: word[0] + word[1] * 4 + word[2:],
    "with a number": lambda word: f"{word}2014",
    "among capitalised words": lambda word: f"Captain{word.title()}Fish",
    "run together with big": lambda word: f"big{word}",
    "buried in small letters": lambda word: f"captain{word}fish",
}


def census() -> set[str]:
    lines = (line for file in names.FILES.values() for line in Path(file).read_text().splitlines())
    return {line.split()[0].title() for line in lines}


def fakers(wanted: Callable[[str], bool]) -> set[str]:
    found: set[str] = set()
    for locale in pkgutil.iter_modules(person.__path__):
        if wanted(locale.name[:2]):
            provider = import_module(f"{person.__name__}.{locale.name}").Provider
            for field, values in vars(provider).items():
                if "_names" in field and isinstance(values, tuple | list | dict):
                    found.update(each for each in values if isinstance(each, str))
    return found


def main() -> None:
    theirs = Filter(
        {"languages": list(LANGUAGES), "detect_leetspeak": True, "normalize_unicode": True}
    ).is_profane

    def report(title: str, sample: Iterable[str], *, rude: bool) -> None:
        tried = sorted(sample)
        refused = set(filter(is_rude, tried))
        library = sum(map(theirs, tried))
        print(f"{title}: {len(refused)} of {len(tried)} refused (the library's matcher: {library})")
        if "--show" in sys.argv:
            print("   ", *(name for name in tried if (name in refused) != rude))

    report("US census", census(), rude=False)
    report("Spanish and French", fakers(lambda code: code in ("es", "fr")), rude=False)
    report("Other locales", fakers(lambda code: code not in ("es", "fr")), rude=False)
    for title, disguise in DISGUISES.items():
        report(title, map(disguise, WORDS.split()), rude=True)


if __name__ == "__main__":
    main()
