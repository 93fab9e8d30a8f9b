"""The questions, and the sentences of proofs. Parameters are named as in `games.review.wording`."""

from collections.abc import Sequence
from typing import Any

from games.engine import Rules, the_card
from games.engine.cards import any_of_rank, as_asked_for, the_group
from games.engine.messages import all_of, gettext
from games.engine.messages import gettext as _
from games.review.wording import Sentence

from .solving import CLAIM, SAFE_ASK, SURE_CARD

TITLES = {
    SURE_CARD: _("Take the sure card"),
    CLAIM: _("Claim the set"),
    SAFE_ASK: _("Ask the safe player"),
}
_QUESTIONS = {
    SURE_CARD: _("You can prove where a card is. Make an ask that cannot miss."),
    CLAIM: _("You can prove who on your team has each card of a set. Claim it."),
    SAFE_ASK: _(
        "No ask is sure, and a miss gives away the turn. Ask the one player who cannot then ask "
        "for a card that you were seen to take."
    ),
}
_SAFE_FOR_A_TEAM = _(
    "No ask is sure, and a miss gives away the turn. Ask the one player who cannot then ask "
    "for a card that your team was seen to take."
)

SENTENCES = {
    # What a move showed.
    "took": _("%(player)s took %(cards)s in front of everyone."),
    "you_took": _("You took %(cards)s in front of everyone."),
    "took_and_kept": _("%(player)s took %(holding)s, and nobody has taken it since."),
    "asked_and_kept": _(
        "%(player)s asked for %(group)s, so held one, and has given none up since."
    ),
    "held_one": _("%(player)s asked for one of %(the_group)s, so already held one."),
    "held_another": _(
        "%(player)s asked for %(wanted)s, so did not have it, but held another of %(the_group)s."
    ),
    "lacked": _("%(player)s asked for %(wanted)s, so did not have it."),
    "had_not": _("%(player)s was asked for %(wanted)s, and did not have it."),
    "had_none": _("%(player)s was asked for %(group)s, and had none."),
    "gave_all": _("That left %(player)s with no %(group)s."),
    "you_drew": _("You drew %(cards)s."),
    "drew_shown": _("%(player)s drew %(cards)s, and showed it."),
    "drew_other": _("%(player)s drew a card, and it was not what they had asked for."),
    "refilled": _("%(player)s drew a new hand."),
    "laid": _("These cards were put down: %(cards)s."),
    # What follows.
    "you_hold": _("You hold %(cards)s."),
    "only_place": _(
        "With your own cards and the size of each hand, that leaves one possibility: %(player)s "
        "has %(holding)s."
    ),
    "only_place_by_counting": _(
        "Your own cards and the size of each hand leave one possibility: %(player)s has "
        "%(holding)s."
    ),
    "threat": _("So %(player)s holds one of %(the_group)s, and could ask for %(cards)s."),
    "harmless": _(
        "With the size of each hand, that leaves none of %(the_group)s for %(player)s, who "
        "therefore may not ask for any."
    ),
    "so_ask": _("So ask %(player)s for %(wanted)s."),
    "so_claim": _("That is all six, so claim %(the_group)s."),
    "so_safe": _("So ask %(player)s, for any card."),
    "lesson_hit": _("%(player)s had %(wanted)s, and must hand it over. After a hit you go again."),
    "lesson_miss": _(
        "%(player)s did not have %(wanted)s. A miss gives the turn to whoever was asked."
    ),
}


def question(kind: str, rules: Rules) -> str:
    return _SAFE_FOR_A_TEAM if kind == SAFE_ASK and rules.teams else _QUESTIONS[kind]


def in_words(sentence: Sentence, rules: Rules, names: Sequence[str]) -> str:
    groups = rules.deck.groups

    def written(name: str, value: Any) -> str:
        match name:
            case "player":
                return names[int(value)]
            case "cards":
                return all_of(map(the_card, value))
            case "holding" if value in groups:
                return any_of_rank(value)
            case "group":
                return groups[value].name
        return as_asked_for(value)

    params = {name: written(name, value) for name, value in sentence.items() if name != "code"}
    if "group" in sentence:
        params["the_group"] = the_group(groups[sentence["group"]])
    return gettext(str(SENTENCES[sentence["code"]]), **params)


def cards_named(sentences: Sequence[Sentence], rules: Rules) -> list[str]:
    named = (
        card
        for each in sentences
        for card in (*each.get("cards", ()), each.get("wanted"), each.get("holding"))
    )
    return [card for card in dict.fromkeys(named) if card in rules.deck.group_of]
