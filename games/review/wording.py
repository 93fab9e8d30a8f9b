"""Every sentence of the review and the coach. They are stored as a code and its parameters.

A parameter's name says what it is: `mover`, `player` and `other` are seats; `wanted` and `holding`
are a card or a rank; `cards` and `either` are lists of those; `group` is a set, rank or family;
`moves` lists move numbers; `chance` and `before` run from 0 to 1. Any other is a plain number.
With `group` comes `the_group`, which has its article.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, cast

from games.engine import VARIANTS, the_card
from games.engine.cards import RANKS, any_of_rank, as_asked_for, the_group
from games.engine.messages import all_of, any_of, gettext, ngettext
from games.engine.messages import gettext as _

Sentence: TypeAlias = dict[str, Any]
Templates: TypeAlias = Mapping[str, str | tuple[str, str]]
Translate: TypeAlias = Callable[[str], str]

MOST_MOVES_NAMED = 5
# The code of a sentence that has no template, only its English `text`.
QUOTED = "quoted"
_GROUPS = {name: group for game in VARIANTS.values() for name, group in game.deck.groups.items()}


def ngettext_lazy(singular: str, plural: str) -> tuple[str, str]:
    """Named so that `makemessages` finds both forms. `count` chooses between them."""
    return singular, plural


SENTENCES: Templates = {
    # What was proved.
    "sure": _("%(player)s was sure to have %(holding)s."),
    "sure_by": ngettext_lazy(
        "%(player)s was sure to have %(holding)s, as move %(moves)s showed.",
        "%(player)s was sure to have %(holding)s, as moves %(moves)s showed.",
    ),
    "ruled_out": _("%(player)s could not have %(holding)s."),
    "ruled_out_by": ngettext_lazy(
        "%(player)s could not have %(holding)s, as move %(moves)s showed.",
        "%(player)s could not have %(holding)s, as moves %(moves)s showed.",
    ),
    "shown_by_many": ngettext_lazy(
        "It follows from %(count)s earlier move.", "It follows from %(count)s earlier moves."
    ),
    "deduced": _("Put together, moves %(moves)s prove that %(player)s had %(holding)s."),
    "remembered": _("%(mover)s remembered from move %(move)s that %(player)s had %(holding)s."),
    "placed_unseen": ngettext_lazy(
        "Nobody had seen %(cards)s, yet %(mover)s could be certain where it was.",
        "Nobody had seen %(cards)s, yet %(mover)s could be certain where they were.",
    ),
    # What was likely.
    "asked": ngettext_lazy(
        "%(player)s had asked for %(the_group)s at move %(move)s.",
        "%(player)s had made %(count)s asks for %(the_group)s, the last at move %(move)s.",
    ),
    "partner_asked": ngettext_lazy(
        "%(player)s, a partner, had asked for %(the_group)s at move %(move)s.",
        "%(player)s, a partner, had made %(count)s asks for %(the_group)s, the last at move "
        "%(move)s.",
    ),
    "with_partner": _("That put %(holding)s in this partner’s hand with a chance of %(chance)s."),
    "read": _("That raised the chance of finding %(holding)s there from %(before)s to %(chance)s."),
    "read_others": _(
        "Reading the other asks raised the chance that %(player)s had %(holding)s from %(before)s "
        "to %(chance)s."
    ),
    "read_claim": _(
        "The proofs alone gave this claim %(before)s, but the way people had asked made it "
        "%(chance)s."
    ),
    "long_shot": _("The weak link was naming %(player)s for %(holding)s (%(chance)s)."),
    "lucky": _("Asking %(player)s for %(wanted)s worked, though its chance was only %(chance)s."),
    "unlucky": _("Asking %(player)s for %(wanted)s missed, though its chance was %(chance)s."),
    # Danger and secrecy.
    "turn_to_knower": _(
        "A miss gives the turn to %(player)s, who knows that %(other)s has %(cards)s."
    ),
    "avoided_knower": _(
        "%(mover)s kept the turn away from %(player)s, who knew that %(other)s had %(cards)s."
    ),
    "gave_away": ngettext_lazy(
        "%(mover)s was hiding one of %(the_group)s, and this ask told everyone where to look.",
        "%(mover)s was hiding %(count)s of %(the_group)s, and this ask told everyone where to "
        "look.",
    ),
    "pond_may_bring": _("Whoever draws one from the pond now knows where to get more."),
    # The better move.
    "better_sure": _("Asking %(player)s for %(wanted)s was sure to work."),
    "better_ask": _("It was better to ask %(player)s for %(wanted)s, with a chance of %(chance)s."),
    "better_safer": _("Asking %(player)s for %(wanted)s was safer, with a chance of %(chance)s."),
    "better_miss": _("Even a certain miss was better, if it gave the turn to %(player)s instead."),
    "better_draw": _("Asking for %(wanted)s would have missed, but drawn a card and told less."),
    "better_quieter": _(
        "Asking %(player)s for %(wanted)s gave less away, and had a chance of %(chance)s."
    ),
    "better_wait": _("It was better to wait, and ask %(player)s for %(wanted)s (%(chance)s)."),
    "better_hold": _("It was better to wait until more was known."),
    "better_other_set": _("It was better to claim %(the_group)s, with a chance of %(chance)s."),
    "better_named": _("Naming %(player)s for %(cards)s gave the claim a chance of %(chance)s."),
    "better_renamed": _("The likeliest way to name the holders had a chance of %(chance)s."),
    "take_it_first": _("Taking it would have kept the turn, and this ask could have followed."),
    "would_finish": _("That could have finished %(the_group)s in this turn."),
    "gambled": _("This ask had only %(chance)s."),
    "could_not_hit": _("This ask could not succeed."),
    # Asks that could not hit.
    "bluff": _("A bluff: %(mover)s was holding %(holding)s all along."),
    "signal": _(
        "No opponent could have %(holding)s, so this works as a signal: it tells the team "
        "something about %(mover)s’s hand."
    ),
    "sound_miss": _("This ask could not succeed, but no other move was clearly better."),
    "drawing_miss": _(
        "This ask could not succeed, but it draws from the pond, and no other was clearly better."
    ),
    # Claims.
    "guess_right": _("This claim had a chance of %(chance)s, and it was right."),
    "guess_wrong": _("This claim had a chance of %(chance)s, and it was wrong."),
    "came_off": _("It turned out to be right."),
    "went_wrong": _("It turned out to be wrong."),
    "claim_forced": _("There was nothing left to ask for, so a claim had to be made."),
    "claim_chance": _("Going by the asks so far, this claim had a chance of only %(chance)s."),
    "claim_hung_on": _(
        "This claim hung on %(player)s having %(holding)s, and the chance was only %(chance)s."
    ),
    "claim_ruled_out": _("This claim could not be right: %(player)s could not have %(holding)s."),
    "claim_impossible": _(
        "This claim could not be right: the six cards could not all be where it said."
    ),
    "claim_was_certain": _("All six cards could have been named for certain."),
    "could_claim": _("%(mover)s could have claimed %(the_group)s for certain."),
    "could_guess": _("%(mover)s could have claimed %(the_group)s, with a chance of %(chance)s."),
    "set_at_risk": _("A miss gives %(player)s the turn, and the chance to break the set up."),
    "certain_since": _("The claim had been certain since move %(move)s."),
    "certain_since_deal": _("The claim had been certain since the deal."),
    # What came of it.
    "set_won": _("The team won %(the_group)s anyway, at move %(move)s."),
    "set_lost": _("The other team won %(the_group)s at move %(move)s."),
    "set_cancelled": _("The %(group)s went to nobody at move %(move)s."),
    "set_left": _("Nobody ever claimed %(the_group)s."),
    "book_lost": _("%(player)s put down %(the_group)s at move %(move)s."),
    # The coach.
    "hint_ask": _("Ask %(player)s for %(wanted)s."),
    "hint_pass": _("Pass the turn to %(player)s."),
    "hint_claim": _("Claim %(the_group)s."),
    "hint_holder": _("%(player)s has %(cards)s."),
    "hint_rest": _("You have the rest."),
    "hint_all_six": _("You have all six."),
    "hint_no_cards": _("You have no cards left, so someone who has some must go on."),
    "hint_sure": _("%(player)s is sure to have %(holding)s."),
    "hint_sure_by": ngettext_lazy(
        "%(player)s is sure to have %(holding)s, as move %(moves)s showed.",
        "%(player)s is sure to have %(holding)s, as moves %(moves)s showed.",
    ),
    "by_counting": _("It follows from the cards in hand and the sizes of the other hands."),
    "hint_chance": _("The chance that %(player)s has %(holding)s is %(chance)s."),
    "hint_asked": ngettext_lazy(
        "%(player)s asked for %(the_group)s at move %(move)s.",
        "%(player)s has made %(count)s asks for %(the_group)s.",
    ),
    "hint_partner_asked": _("Your partner %(player)s is collecting %(the_group)s too."),
    "hint_held": ngettext_lazy(
        "You already hold one of %(the_group)s.", "You already hold %(count)s of %(the_group)s."
    ),
    "hint_finish": _("A hit lets you finish %(the_group)s."),
    "hint_avoid_own": _("Keep the turn from %(player)s, who knows that you have %(cards)s."),
    "hint_avoid_knower": _(
        "Keep the turn from %(player)s, who knows that %(other)s has %(cards)s."
    ),
    "hint_none_likelier": _("No other ask is much likelier to work."),
    "hint_signal": _(
        "No opponent can have %(holding)s, so it will miss. It tells your team something about "
        "your hand."
    ),
    "hint_miss": _("It will miss, and hand over the turn."),
    "hint_draw": _("It will miss, but you get to draw from the pond."),
    "hint_certain": _("Every card’s place is certain, so this claim cannot go wrong."),
    "hint_guess": _("Going by the asks so far, its chance is %(chance)s."),
    "hint_forced": _("There is nothing left to ask for."),
    "hint_no_waiting": _("Waiting is unlikely to do better."),
    "hint_sure_after": _(
        "%(player)s is sure to have %(holding)s. A claim keeps the turn, so you can ask next."
    ),
    # Why the coach leaves an ask that looks better. Each is true of only one of the two.
    "hint_sure_left": _("%(player)s is sure to have %(holding)s, but leave that for now."),
    "hint_likelier_left": _(
        "Asking %(player)s for %(wanted)s is likelier to work (%(chance)s), but leave that for now."
    ),
    "over_harder": _(
        "You need both cards for %(the_group)s, and this one is harder to find, so try it first. "
        "If you took the other and then missed, everyone would know where to take it back."
    ),
    "over_finishes": _("That ask would finish nothing, and this one can finish %(the_group)s."),
    "over_unseen": _(
        "Everyone knows where that card is, so either team can take it on any turn. This ask "
        "looks for one that is still hidden."
    ),
    "over_quieter": ngettext_lazy(
        "That ask would tell everyone that you have one of %(the_group)s. This one gives away no "
        "secret of yours.",
        "That ask would tell everyone where to look for your %(count)s of %(the_group)s. This one "
        "gives away no secret of yours.",
    ),
    "over_signal": _("Only a sure miss can send this signal to your team."),
    "over_partner": _(
        "Your partner %(player)s is collecting %(the_group)s, and no partner is known to collect "
        "that other set."
    ),
    "over_fuller": ngettext_lazy(
        "You hold one of %(the_group)s, so you are nearer to finishing those.",
        "You hold %(count)s of %(the_group)s, so you are nearer to finishing those.",
    ),
    "over_stake": _(
        "That ask puts your %(held)s cards of %(the_group)s at risk: whoever has or draws another "
        "can ask you for them. This one risks fewer cards."
    ),
    # The grid.
    "rule_set": _("Whoever asks must already hold a card of that set."),
    "rule_kind": _("Whoever asks must already hold a card of that kind."),
    "rule_lacks": _("Whoever asks cannot have the very card that they ask for."),
    "habit_asked": ngettext_lazy(
        "%(player)s has asked for %(the_group)s once, and people mostly ask for what they collect.",
        "%(player)s has made %(count)s asks for %(the_group)s, and people mostly ask for what "
        "they collect.",
    ),
    "habit_named": _("%(player)s has asked for this very card, which few do while holding it."),
    "habit_silent": ngettext_lazy(
        "%(player)s has asked once, and not for %(the_group)s.",
        "%(player)s has made %(count)s asks, and none for %(the_group)s.",
    ),
    "habit_others": _("Other players’ asks for %(the_group)s count too."),
    "habit_none": _("No ask bears on this directly, so it mostly goes by the sizes of the hands."),
}


def say(code: str, **params: object) -> Sentence:
    rounded = {k: rounded_chance(v) for k, v in params.items() if isinstance(v, float)}
    return {"code": code, **params, **rounded}


def proved(code: str, subject: str, seat: int, moves: Sequence[int]) -> list[Sentence]:
    """That a seat has or lacks something, and the moves that prove it."""
    if 0 < len(moves) <= MOST_MOVES_NAMED:
        return [say(f"{code}_by", player=seat, holding=subject, count=len(moves), moves=[*moves])]
    why = say("shown_by_many", count=len(moves)) if moves else say("by_counting")
    return [say(code, player=seat, holding=subject), why]


def in_words(
    sentences: Sequence[Sentence], translate: Translate = str, templates: Templates = SENTENCES
) -> str:
    """A player stands in it as `{seat}`, since names can change: see `with_names`."""
    return " ".join(translate(_message(sentence, the_card, templates)) for sentence in sentences)


def with_names(text: str, names: Sequence[str]) -> str:
    """In one pass, so that a name which looks like a placeholder stays as it is."""
    return re.sub(r"\{(\d)\}", lambda match: names[int(match[1])], text)


def in_parts(sentences: Sequence[Sentence], translate: Translate = str) -> list[dict[str, Any]]:
    """For a page that draws them: a `text`, a `seat`, or a `card` with its `text`, in order."""
    marked = " ".join(translate(_message(each, "{{{}}}".format, SENTENCES)) for each in sentences)
    parts: list[dict[str, Any]] = []
    for index, piece in enumerate(re.split(r"\{([\w-]+)\}", marked)):
        if index % 2 == 0:
            parts += [{"text": piece}] if piece else []
        elif piece.isdigit():
            parts.append({"seat": int(piece)})
        else:
            parts.append({"card": piece, "text": translate(the_card(piece))})
    return parts


def percent(chance: float) -> str:
    """What is not proved must never read as 0% or 100%."""
    number = int(rounded_chance(chance) * 100 + 0.5)  # As the page rounds the figure beside it.
    if 0 < chance < 1 and number in (0, 100):
        return _("over %(number)s%%", number=99) if number else _("under %(number)s%%", number=1)
    return _("%(number)s%%", number=number)


def rounded_chance(chance: float) -> float:
    """Short enough to send. Only what is proved is exactly 0 or 1."""
    return chance if chance in (0, 1) else min(max(round(chance, 3), 0.001), 0.999)


def _message(sentence: Sentence, name_card: Callable[[str], str], templates: Templates) -> str:
    def holding(subject: str) -> str:
        return any_of_rank(subject) if subject in RANKS else name_card(subject)

    def written(name: str, value: Any) -> object:
        match name:
            case "mover" | "player" | "other":
                return f"{{{value}}}"
            case "wanted":
                return as_asked_for(value) if value in RANKS else name_card(value)
            case "group":
                return _GROUPS[value].name
            case "holding":
                return holding(value)
            case "cards":
                return all_of(map(holding, value))
            case "either":
                return any_of(map(holding, value))
            case "moves":
                return all_of(value)
            case "chance" | "before":
                return percent(value)
        return value

    if sentence["code"] == QUOTED:
        return cast(str, sentence["text"])
    template = templates[sentence["code"]]
    params = {k: written(k, value) for k, value in sentence.items() if k not in ("code", "count")}
    if "group" in sentence:
        params["the_group"] = the_group(_GROUPS[sentence["group"]])
    if isinstance(template, tuple):
        return ngettext(*template, sentence["count"], **params)
    return gettext(str(template), **params)
