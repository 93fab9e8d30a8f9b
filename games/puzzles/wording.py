"""The questions, and the sentences of proofs. Parameters are named as in `games.review.wording`."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.engine import Rules
from games.engine.cards import as_asked_for
from games.engine.messages import gettext as _
from games.review import wording
from games.review.wording import Sentence, Templates, ngettext_lazy

from .solving import (
    BETTER_MOVE,
    CLAIM,
    LIKELY_ASK,
    LIKELY_PLAYER,
    OF_A_PLAYER,
    QUIET_ASK,
    SAFE_ASK,
    SIGNAL,
    SURE_CARD,
)

TITLES = {
    SURE_CARD: _("Take the sure card"),
    CLAIM: _("Claim the set"),
    SAFE_ASK: _("Ask the safe player"),
    LIKELY_ASK: _("Make the likeliest ask"),
    LIKELY_PLAYER: _("Choose whom to ask"),
    QUIET_ASK: _("Keep your secret"),
    SIGNAL: _("Tell your team"),
    BETTER_MOVE: _("Find a better move"),
}
_QUESTIONS = {
    SURE_CARD: _("You can prove where a card is. Make an ask that cannot miss."),
    CLAIM: _("You can prove who on your team has each card of a set. Claim it."),
    LIKELY_ASK: _("No ask is sure, but one stands out. Make the ask that is likeliest to work."),
    QUIET_ASK: _(
        "No ask is sure, and every ask shows what you collect. Make a good ask that tells the "
        "table nothing new about your hand."
    ),
    SIGNAL: _(
        "You can prove that a partner has a card, though nobody has seen it. Ask an opponent for "
        "it, so that your team learns that you have not got it."
    ),
    BETTER_MOVE: _("You had a better move here than the one that you made. Find it."),
}

SENTENCES: Templates = {
    # What a move showed.
    "took": ngettext_lazy(
        "%(player)s took %(cards)s, and still has it.",
        "%(player)s took %(cards)s, and still has them.",
    ),
    "you_took": _("You took %(cards)s in front of everyone."),
    "asked_and_kept": _(
        "%(player)s asked for %(group)s, so held one, and has given none up since."
    ),
    "held_one": _(
        "%(player)s asked for one of %(the_group)s, and so must already have held one. That card "
        "has not been seen since."
    ),
    "lacked": _("%(player)s asked for %(wanted)s, so did not have it."),
    "had_not": _("%(player)s was asked for %(wanted)s, and did not have it."),
    "had_none": _("%(player)s was asked for %(group)s, and had none."),
    "gave_all": _("%(player)s was asked for %(group)s, and had to hand them all over."),
    "no_draws": _("%(player)s has drawn no hidden card since."),
    "few_draws": ngettext_lazy(
        "%(player)s has drawn only one card since.",
        "%(player)s has drawn only %(count)s cards since.",
    ),
    "drew_shown": _("%(player)s drew %(cards)s, showed it, and still has it."),
    "keen": ngettext_lazy(
        "%(player)s asked for %(the_group)s, and people mostly ask for what they collect.",
        "%(player)s has made %(count)s asks for %(the_group)s, and people mostly ask for what they "
        "collect.",
    ),
    "you_asked": _("You asked for %(the_group)s, so the table already knows that you have some."),
    "known": _("So the table already knows that you collect %(the_group)s."),
    # What the table shows.
    "you_hold": _("You hold %(cards)s."),
    "no_cards": _("%(player)s has no cards."),
    "pond_empty": _("The pond is empty."),
    "outstanding": ngettext_lazy(
        "One of %(the_group)s is still to be found.",
        "%(count)s of %(the_group)s are still to be found.",
    ),
    "hand_size": ngettext_lazy(
        "%(player)s holds one card that nobody has seen.",
        "%(player)s holds %(count)s cards that nobody has seen.",
    ),
    # What follows.
    "only_place": _("Nobody has taken %(holding)s, and only %(player)s is left to have it."),
    "only_card": _("So the unseen card that %(player)s holds can only be %(holding)s."),
    "one_each": _("Those players hold one each of %(cards)s, so nobody else has any."),
    "full_hand": ngettext_lazy(
        "That is the only card that %(player)s has.",
        "That accounts for the %(count)s cards that %(player)s has.",
    ),
    "threat": _("So %(player)s could ask for %(cards)s."),
    "secret": _("Nobody knows that yet. An ask for %(the_group)s would tell them where to look."),
    "with_team": _("No opponent can have %(holding)s, so a partner has it."),
    "so_ask": _("So ask %(player)s for %(wanted)s."),
    "so_claim": _("That is all six, so claim %(the_group)s."),
    "so_safe": _("So ask %(player)s for %(wanted)s, and not anyone who could do that."),
    "so_player": _(
        "So ask %(player)s for %(wanted)s: the chance is %(chance)s. With anyone else it is "
        "%(before)s at most."
    ),
    "so_only_player": _(
        "So only an ask of %(player)s for %(wanted)s can work. Its chance is %(chance)s."
    ),
    "so_likeliest": _(
        "So ask %(player)s for %(either)s: the chance is %(chance)s. The next best ask has "
        "%(before)s."
    ),
    "so_quiet": _("So keep to what is known: for example, ask %(player)s for %(wanted)s."),
    "so_signal": _(
        "So ask any opponent for %(wanted)s. The miss tells your team that you lack it."
    ),
    # Why another move is not the answer.
    "played_ask": _("In the game, you asked %(player)s for %(wanted)s."),
    "played_claim": _("In the game, you claimed %(the_group)s."),
    "answered_ask": _("You asked %(player)s for %(wanted)s."),
    "answered_claim": _("You claimed %(the_group)s."),
    "own_card": _("You hold %(holding)s yourself, so that ask cannot work."),
    "cannot_have": _("%(player)s cannot have %(holding)s."),
    "not_yours": _("The claim names you for %(holding)s, which you have not got."),
    "ask_unsure": _("The chance that %(player)s has %(holding)s is only %(chance)s."),
    "claim_unsure": _(
        "The claim needs %(player)s to have %(holding)s, and that chance is only %(chance)s."
    ),
    "claim_waiting": _("An ask scores nothing, and there is a set to claim now."),
    "other_subject": _("This puzzle is about whom to ask for %(wanted)s."),
    "no_signal": _("That ask is not for an unseen card that a partner must have."),
    "turn_given": _("A miss gives the turn to %(player)s."),
    "seen_by": _("%(player)s is collecting %(the_group)s, and knows where to find %(cards)s."),
    "beside_the_point": _("That move cannot fail, but it is not what this puzzle asks for."),
    "missed_anyway": _("It missed this time, but it was still the right ask."),
    "not_this_step": _("The rules allow that, but this step asks for another move."),
    "by_luck": _("It happened to work this time, but you could not have known that."),
}
_TEMPLATES = {**wording.SENTENCES, **SENTENCES}


def wanted_in(kind: str, solution: Mapping[str, Any]) -> str | None:
    return solution.get("card") or solution["rank"] if kind in OF_A_PLAYER else None


def question(kind: str, solution: Mapping[str, Any]) -> str:
    if (subject := wanted_in(kind, solution)) is None:
        return _QUESTIONS[kind]
    wanted = as_asked_for(subject)
    if kind == SAFE_ASK:
        return _(
            "You want %(wanted)s, but a miss gives away the turn. Do not ask anyone who could use "
            "it to get cards that everyone saw change hands.",
            wanted=wanted,
        )
    return _(
        "You want %(wanted)s. Ask the player with whom you have the best chance.", wanted=wanted
    )


def in_words(
    sentences: Sequence[Sentence], names: Sequence[str], translate: wording.Translate = str
) -> str:
    return wording.with_names(wording.in_words(sentences, translate, _TEMPLATES), names)


def cards_named(sentences: Sequence[Sentence], rules: Rules) -> list[str]:
    named = (
        card
        for each in sentences
        for card in (
            *each.get("cards", ()),
            *each.get("either", ()),
            each.get("wanted"),
            each.get("holding"),
        )
    )
    return [card for card in dict.fromkeys(named) if card in rules.deck.group_of]
