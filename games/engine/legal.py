"""What a seat may do, and why not. It reads a view alone, so neither answer can leak a card."""

from dataclasses import dataclass

from .actions import Action, Ask, Claim, Pass
from .cards import Card, the_card, the_group
from .errors import IllegalAction, quoted
from .messages import gettext as _
from .views import View


@dataclass(frozen=True, slots=True)
class LegalMoves:
    """Any of `wanted` may be asked of any of `ask_targets`; any of `claim_groups` may be claimed,
    with each card at any of `claim_seats`."""

    ask_targets: tuple[int, ...] = ()
    wanted: tuple[str, ...] = ()
    claim_groups: tuple[str, ...] = ()
    claim_seats: tuple[int, ...] = ()
    pass_targets: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.wanted or self.claim_groups or self.pass_targets)


NO_MOVES = LegalMoves()


def legal_moves(view: View) -> LegalMoves:
    seat, rules = view.seat, view.rules
    if seat is None or view.finished:
        return NO_MOVES
    if seat != view.turn:
        if rules.claim_anytime and view.hand:
            return LegalMoves(claim_groups=open_groups(view), claim_seats=rules.allies(seat))
        return NO_MOVES
    if pass_targets := _pass_targets(view, seat):
        return LegalMoves(pass_targets=pass_targets)
    targets, wanted = asks_on_turn(view)
    return LegalMoves(
        ask_targets=targets,
        wanted=wanted,
        claim_groups=open_groups(view) if rules.teams else (),
        claim_seats=rules.allies(seat) if rules.teams else (),
    )


def asks_on_turn(view: View) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Whom this seat could ask, and for what, if the turn were its own."""
    if view.seat is None or view.finished or not view.hand:
        return (), ()
    targets = _with_cards(view, view.rules.opponents(view.seat))
    wanted = _askable(view) if targets else ()
    return targets if wanted else (), wanted


def make_ask(view: View, target: int, wanted: str) -> Ask:
    """This seat's ask for a rank or a card, whichever the rules use."""
    if view.seat is None:
        raise ValueError("A spectator cannot ask.")
    if view.rules.ask == "rank":
        return Ask(view.seat, target, rank=wanted)
    return Ask(view.seat, target, card=wanted)


def legal_asks(view: View) -> list[Ask]:
    moves = legal_moves(view)
    return [make_ask(view, target, what) for what in moves.wanted for target in moves.ask_targets]


def open_groups(view: View) -> tuple[str, ...]:
    """The ranks, families or sets that still have cards in play."""
    laid = _laid(view)
    return tuple(g.id for g in view.rules.deck.groups.values() if not laid.issuperset(g.cards))


def _laid(view: View) -> set[Card]:
    return {card for book in view.books for card in book.cards}


def _with_cards(view: View, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if view.counts[seat])


def _pass_targets(view: View, seat: int) -> tuple[int, ...]:
    if view.hand:
        return ()
    opponents = _with_cards(view, view.rules.opponents(seat))
    # Once the opponents are out of cards there is no passing: this player claims what is left.
    return opponents and (_with_cards(view, view.rules.allies(seat)) or opponents)


def _askable(view: View) -> tuple[str, ...]:
    rules, deck = view.rules, view.rules.deck
    held = dict.fromkeys(deck.group_of[card] for card in view.hand)
    if rules.ask == "rank":
        return tuple(held)
    barred = _laid(view) if rules.bluff else _laid(view).union(view.hand)
    groups = held if rules.must_hold else deck.groups
    return tuple(c for group in groups for c in deck.groups[group].cards if c not in barred)


class _Forbidden(Exception):
    """A code, a sentence for the player, and what follows "Seat N" in a report."""


def check_action(view: View, action: Action) -> None:
    """Raise `IllegalAction` unless the seat whose view this is may take the action."""
    try:
        _check(view, action)
    except _Forbidden as forbidden:
        code, message, report = forbidden.args
        raise IllegalAction(code, message, f"Seat {action.seat} {report}.") from None


def _check(view: View, action: Action) -> None:
    rules = view.rules
    if view.seat != action.seat:
        raise _Forbidden(
            "not_seated", _("You are not playing at this table."), "is not in this game"
        )
    if view.finished:
        raise _Forbidden("game_over", _("The game is over."), "moves after the game is over")
    if not rules.teams and not isinstance(action, Ask):
        raise _Forbidden(
            "only_asks",
            _("In this game you can only ask for cards."),
            f"cannot claim or pass in {rules.variant.title}",
        )
    if action.seat != view.turn:
        _check_out_of_turn(view, action)
    elif targets := _pass_targets(view, action.seat):
        _check_pass(action, targets)
        return
    match action:
        case Ask():
            _check_target(view, action)
            _check_wanted(view, action)
        case Claim():
            _check_claim(view, action)
        case Pass() if view.hand:
            raise _Forbidden(
                "cannot_pass",
                _("You can only pass when you have no cards left."),
                "still has cards, so cannot pass",
            )
        case Pass():
            raise _must_claim()


def _check_out_of_turn(view: View, action: Action) -> None:
    if not (isinstance(action, Claim) and view.rules.claim_anytime):
        raise _Forbidden(
            "not_your_turn",
            _("It is not your turn yet."),
            f"moves out of turn: it is seat {view.turn}'s turn",
        )
    if not view.hand:
        raise _Forbidden(
            "no_cards",
            _("You need cards in your hand to claim out of turn."),
            "has no cards, so cannot claim out of turn",
        )


def _check_pass(action: Action, targets: tuple[int, ...]) -> None:
    if not isinstance(action, Pass):
        raise _Forbidden(
            "must_pass", _("You have no cards, so pass the turn."), "has no cards, so can only pass"
        )
    if action.target not in targets:
        if targets[0] % 2 == action.seat % 2:
            who, message = "a teammate", _("Pass to a teammate who has cards.")
        else:
            who, message = "an opponent", _("Pass to an opponent who has cards.")
        raise _Forbidden("bad_target", message, f"must pass to {who} who has cards")


def _must_claim() -> _Forbidden:
    return _Forbidden(
        "must_claim",
        _("The other team has no cards, so claim the sets that are left."),
        "must claim, since the other team has no cards",
    )


def _check_target(view: View, ask: Ask) -> None:
    opponents = view.rules.opponents(ask.seat)
    if ask.target in opponents and view.counts[ask.target]:
        return
    if not _with_cards(view, opponents):
        raise _must_claim()
    if ask.target in opponents:
        raise _Forbidden(
            "target_has_no_cards",
            _("That player has no cards. Ask someone who has some."),
            f"asks seat {ask.target}, who has no cards",
        )
    if ask.target != ask.seat and ask.target in view.rules.allies(ask.seat):
        raise _Forbidden(
            "bad_target",
            _("That player is on your team. Ask someone on the other team."),
            f"cannot ask seat {ask.target}, a teammate",
        )
    raise _Forbidden(
        "bad_target",
        _("Ask one of the other players at the table."),
        f"asks seat {quoted(ask.target)}, which is not another player",
    )


def _check_wanted(view: View, ask: Ask) -> None:
    rules, deck = view.rules, view.rules.deck
    by_rank = rules.ask == "rank"
    if (ask.card if by_rank else ask.rank) is not None:
        if by_rank:
            what, message = "a rank", _("In this game you ask for a rank.")
        else:
            what, message = "one exact card", _("In this game you ask for one exact card.")
        raise _Forbidden("wrong_ask", message, f"must ask for {what}")
    group = deck.groups.get(ask.wanted if by_rank else deck.group_of.get(ask.wanted, ""))
    if group is None:
        raise _Forbidden(
            "not_in_deck",
            _("That rank is not in this game. Choose another.")
            if by_rank
            else _("That card is not in this game. Choose another."),
            f"asks for {quoted(ask.wanted)}, which is not a {rules.ask} in this game",
        )
    if not by_rank and any(ask.wanted in book.cards for book in view.books):
        raise _Forbidden(
            "out_of_play",
            _("That card has already been put down. Choose another."),
            f"asks for {the_card(ask.wanted)}, which is out of play",
        )
    if rules.must_hold and not any(card in view.hand for card in group.cards):
        raise _Forbidden(
            "must_hold",
            _("You can only ask for a rank you hold.")
            if by_rank
            else _(
                "You need one of %(the_group)s in your hand to ask for another.",
                the_group=the_group(group),
            ),
            f"holds no {group.member}, so cannot ask for one",
        )
    if not rules.bluff and ask.card in view.hand:
        raise _Forbidden(
            "own_card",
            _("You already have that card. Ask for one you don't have."),
            f"holds {the_card(ask.wanted)}, so cannot ask for it",
        )


def _check_claim(view: View, claim: Claim) -> None:
    deck = view.rules.deck
    cards = sorted(card for card, _ in claim.holders)
    group = deck.groups.get(deck.group_of.get(cards[0], "")) if cards else None
    if group is None or cards != sorted(group.cards):
        raise _Forbidden(
            "incomplete_claim",
            _("To claim a set, say who has each of its six cards."),
            "must name exactly the six cards of one set",
        )
    if any(book.group == group.id for book in view.books):
        raise _Forbidden(
            "out_of_play",
            _("The %(set)s have already been claimed.", set=group.name),
            f"claims the {group.name}, which are out of play",
        )
    team = view.rules.allies(claim.seat)
    if any(holder not in team for _, holder in claim.holders):
        raise _Forbidden(
            "bad_holder",
            _("A claim can only name players on your own team."),
            "names a player outside their own team",
        )
