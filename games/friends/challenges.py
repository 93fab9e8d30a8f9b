"""A challenge, from its making to the start of its game."""

from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.common import blocks
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.models import Challenge, Origin, Status
from games.models.tables import DAY_CLOCKS, TIME_TO_APPEAR
from games.online import banners
from games.tables import availability
from games.tables.inputs import DEFAULT_CLOCK
from games.tables.outcome import ending
from games.tables.setup import opening, starting
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading

State = Challenge.State

TIME_TO_ANSWER = timedelta(minutes=5)
DAYS_TO_ANSWER = timedelta(days=7)  # For a game by days. How it ended is then kept as long again.
PEACE_AFTER_DECLINING = timedelta(minutes=10)
KEPT_FOR = timedelta(days=1)
MAX_OPEN, MAX_OPEN_BY_DAYS = 5, 20
MAX_AN_HOUR = 30
MAX_AN_HOUR_TO_ONE = 5  # Not counting those that they accepted.
BOT_LEVEL = "medium"


def unanswered() -> QuerySet[Challenge]:
    return Challenge.objects.filter(state=State.OPEN, until__gt=timezone.now())


def of(user_id: int) -> Q:
    return Q(challenger=user_id) | Q(opponent=user_id)


def may_challenge(challenger: User, opponent: User) -> bool:
    """Whether these two could ever play by challenge. Pages ask before they offer one."""
    people = all(user.has_page and not user.is_bot for user in (challenger, opponent))
    return people and challenger != opponent and blocks.may_meet(challenger.pk, opponent.pk)


def check(challenger: User, opponent: User) -> None:
    """Raises the `Refusal` that a new challenge of any kind would meet just now."""
    if not may_challenge(challenger, opponent):
        raise Refusal("cannot_challenge", _("You cannot challenge this player."), 403)
    if unanswered().filter(of(challenger.pk), of(opponent.pk)).exists():
        detail = _("There is already a challenge between you two. Answer it or take it back first.")
        raise Refusal("already_challenged", detail, 409)
    _check_limits(challenger, opponent)


@transaction.atomic
def make(
    challenger: User,
    opponent: User,
    variant: str,
    *,
    rated: bool = False,
    turn_seconds: int | None = None,
) -> Challenge:
    """Sent twice, it is one challenge. `turn_seconds` makes it one to a game by days."""
    if turn_seconds not in (None, *DAY_CLOCKS):
        raise Refusal("invalid", _("Choose to play now, or a turn of one day or three."))
    by_days = _settings(variant, rated, turn_seconds).by_days
    lock_users(challenger.pk, opponent.pk)
    terms = {"opponent": opponent, "variant": variant, "rated": rated, "turn_seconds": turn_seconds}
    if earlier := unanswered().filter(challenger=challenger, **terms).first():
        return earlier
    check(challenger, opponent)
    _check_room(challenger, by_days)
    between_them = Challenge.objects.filter(of(challenger.pk), of(opponent.pk))
    between_them.exclude(state=State.ACCEPTED).update(challenger_knows=True, opponent_knows=True)
    banners.notify([challenger.pk, opponent.pk])
    until = timezone.now() + (DAYS_TO_ANSWER if by_days else TIME_TO_ANSWER)
    return challenger.challenges_made.create(until=until, **terms)


def waiting_by_days(challenger: User) -> QuerySet[Challenge]:
    theirs = unanswered().filter(challenger=challenger, variant__in=VARIANTS)
    return theirs.exclude(turn_seconds=None).select_related("opponent").order_by("pk")


@transaction.atomic
def accept(challenge_id: int, user: User) -> str:
    """Returns the id of its table, which deals once both are there, or by days at once."""
    challenge = _locked(user.challenges_received.filter(pk=challenge_id))
    if challenge.table_id and challenge.state in (State.ACCEPTED, State.STARTED):
        return challenge.table_id
    if challenge.state != State.OPEN or challenge.until <= timezone.now():
        raise Refusal("challenge_over", _("That challenge has expired or been taken back."), 409)
    if not may_challenge(challenge.challenger, user):
        raise Refusal("cannot_challenge", _("You cannot challenge this player."), 403)
    if not challenge.by_days and availability.spoken_for([challenge.challenger_id, user.pk]):
        detail = _("One of you has another game just now. Accept when it is over.")
        raise Refusal("player_busy", detail, 409)
    opening.check_room_for_another_table(user.pk, challenge.by_days)
    settings = _settings(challenge.variant, challenge.rated, challenge.turn_seconds)
    # Neighbours are opponents in every game.
    people = SystemRandom().sample([challenge.challenger_id, user.pk], 2)
    line_up: list[int | str] = [*people, *[BOT_LEVEL] * (settings.seats - 2)]
    table = opening.make_table(settings, line_up, Origin.CHALLENGE)
    challenge.table_id = table.id
    if challenge.by_days:
        starting.begin(table.id)
        _move_on(challenge, State.STARTED)
    else:
        _move_on(challenge, State.ACCEPTED, TIME_TO_APPEAR[Origin.CHALLENGE])
    return table.id


@transaction.atomic
def refuse(challenge_id: int, user: User) -> None:
    """Decline it, take it back, or give up its table. A game that has begun goes on."""
    challenge = _locked(Challenge.objects.filter(of(user.pk), pk=challenge_id))
    _end(challenge, State.DECLINED if challenge.opponent == user else State.WITHDRAWN)
    dismiss(challenge_id, user)


def dismiss(challenge_id: int, user: User) -> None:
    """They have read how it ended."""
    over = Challenge.objects.filter(pk=challenge_id, until__lte=timezone.now())
    over.filter(challenger=user).update(challenger_knows=True)
    over.filter(opponent=user).update(opponent_knows=True)
    banners.notify([user.pk])


def withdraw_all(which: Q) -> None:
    pending = Challenge.objects.filter(which, state__in=(State.OPEN, State.ACCEPTED))
    _end_each(pending, State.WITHDRAWN)


def settle() -> None:
    """Note the tables that began. Call off any that someone left, missed, or is too busy for."""
    accepted = Challenge.objects.filter(state=State.ACCEPTED).alias(taken=Count("table__seats"))
    over = ~Q(table__status=Status.WAITING) | Q(taken__lt=F("table__seat_count"))
    people = {pk for pair in accepted.values_list("challenger", "opponent") for pk in pair}
    busy = availability.playing(people)
    over |= Q(challenger__in=busy) | Q(opponent__in=busy)
    _end_each(accepted.filter(over | Q(until__lte=timezone.now())), State.CALLED_OFF)


def clean_up() -> None:
    now = timezone.now()
    live = Q(turn_seconds=None, until__lt=now - KEPT_FOR)
    old = Challenge.objects.filter(live | Q(until__lt=now - DAYS_TO_ANSWER))
    old.exclude(state=State.ACCEPTED).delete()


def _settings(variant: str, rated: bool, turn_seconds: int | None) -> TableSettings:
    """For the two alone if the game allows it, and otherwise its usual size, with bots."""
    game = VARIANTS.get(variant)
    seats = game.usual_seats if game and 2 not in game.seat_counts else 2
    terms = {"rated": rated, "turn_seconds": turn_seconds or DEFAULT_CLOCK}
    return TableSettings.checked(variant=variant, seats=seats, private=True, **terms)


def _check_limits(challenger: User, opponent: User) -> None:
    now = timezone.now()
    lately = challenger.challenges_made.filter(made_at__gt=now - timedelta(hours=1))
    unwanted = lately.filter(opponent=opponent, table=None)
    declined = unwanted.filter(state=State.DECLINED, until__gt=now - PEACE_AFTER_DECLINING)
    if declined.exists() or unwanted.count() >= MAX_AN_HOUR_TO_ONE:
        raise Refusal("too_soon", _("Give this player a rest, and ask again later."), 429)
    if lately.count() >= MAX_AN_HOUR:
        detail = _("The most challenges you can send in an hour is %(limit)s. Try again later.")
        raise Refusal("too_many_challenges", detail % {"limit": MAX_AN_HOUR}, 429)


def _check_room(challenger: User, by_days: bool) -> None:
    most = MAX_OPEN_BY_DAYS if by_days else MAX_OPEN
    if unanswered().filter(challenger=challenger, turn_seconds__isnull=not by_days).count() >= most:
        detail = _("The most challenges you can have waiting is %(limit)s. Take one back first.")
        raise Refusal("too_many_challenges", detail % {"limit": most}, 409)
    opening.check_room_for_another_table(challenger.pk, by_days)


def _locked(challenges: QuerySet[Challenge]) -> Challenge:
    if challenge := challenges.select_for_update().first():
        return challenge
    raise Refusal("not_found", _("There is no such challenge."), 404)


def _end_each(challenges: QuerySet[Challenge], state: State) -> None:
    for challenge_id in list(challenges.values_list("pk", flat=True)):
        with transaction.atomic():
            if challenge := Challenge.objects.select_for_update().filter(pk=challenge_id).first():
                _end(challenge, state)


def _end(challenge: Challenge, state: State) -> None:
    if challenge.state == State.OPEN and challenge.until > timezone.now():
        _move_on(challenge, state)
    elif challenge.state == State.ACCEPTED:
        table = loading.lock(challenge.table_id) if challenge.table_id else None
        if table and table.state is None:
            ending.abandon(table)
        _move_on(challenge, State.STARTED if table and table.state else State.CALLED_OFF)


def _move_on(challenge: Challenge, state: State, lasts: timedelta = timedelta()) -> None:
    challenge.state, challenge.until = state, timezone.now() + lasts
    challenge.save()
    banners.notify([challenge.challenger_id, challenge.opponent_id])
