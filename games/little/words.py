"""What the picture table calls its cards and players.

Each creature has whole sentences, so that a language can give it its own article and gender. They
are here and not in a script, since every table loads the scripts' catalogue.
"""

from typing import TypedDict

from django.utils.translation import gettext as _

from games.common.identities import BOT_NAMES
from games.models import Face


class Creature(TypedDict):
    name: str
    question: str
    two: str
    four: str


def for_page() -> dict[str, object]:
    faces = {face.value: str(face.label) for face in Face}
    return {"creatures": _creatures(), "suits": _suits(), "faces": faces, "bots": BOT_NAMES}


def _creatures() -> dict[str, Creature]:
    return {
        "2": Creature(
            name=_("Fish"),
            question=_("%(name)s, do you have a fish?"),
            two=_("Two fish!"),
            four=_("Four fish!"),
        ),
        "3": Creature(
            name=_("Turtle"),
            question=_("%(name)s, do you have a turtle?"),
            two=_("Two turtles!"),
            four=_("Four turtles!"),
        ),
        "4": Creature(
            name=_("Penguin"),
            question=_("%(name)s, do you have a penguin?"),
            two=_("Two penguins!"),
            four=_("Four penguins!"),
        ),
        "5": Creature(
            name=_("Starfish"),
            question=_("%(name)s, do you have a starfish?"),
            two=_("Two starfish!"),
            four=_("Four starfish!"),
        ),
        "6": Creature(
            name=_("Seahorse"),
            question=_("%(name)s, do you have a seahorse?"),
            two=_("Two seahorses!"),
            four=_("Four seahorses!"),
        ),
        "7": Creature(
            name=_("Jellyfish"),
            question=_("%(name)s, do you have a jellyfish?"),
            two=_("Two jellyfish!"),
            four=_("Four jellyfish!"),
        ),
        "8": Creature(
            name=_("Octopus"),
            question=_("%(name)s, do you have an octopus?"),
            two=_("Two octopuses!"),
            four=_("Four octopuses!"),
        ),
        "9": Creature(
            name=_("Snail"),
            question=_("%(name)s, do you have a snail?"),
            two=_("Two snails!"),
            four=_("Four snails!"),
        ),
        "T": Creature(
            name=_("Lobster"),
            question=_("%(name)s, do you have a lobster?"),
            two=_("Two lobsters!"),
            four=_("Four lobsters!"),
        ),
        "J": Creature(
            name=_("Seal"),
            question=_("%(name)s, do you have a seal?"),
            two=_("Two seals!"),
            four=_("Four seals!"),
        ),
        "Q": Creature(
            name=_("Dolphin"),
            question=_("%(name)s, do you have a dolphin?"),
            two=_("Two dolphins!"),
            four=_("Four dolphins!"),
        ),
        "K": Creature(
            name=_("Shark"),
            question=_("%(name)s, do you have a shark?"),
            two=_("Two sharks!"),
            four=_("Four sharks!"),
        ),
        "A": Creature(
            name=_("Whale"),
            question=_("%(name)s, do you have a whale?"),
            two=_("Two whales!"),
            four=_("Four whales!"),
        ),
    }


def _suits() -> dict[str, str]:
    """Said after the question, where the house rules ask for an exact card."""
    return {
        "C": _("The card with the club."),
        "D": _("The card with the diamond."),
        "H": _("The card with the heart."),
        "S": _("The card with the spade."),
    }
