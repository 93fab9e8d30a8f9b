"""Running a night's rounds: seating everyone, adjusting a draft, and latecomers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import access, attendance, clubs, drawing, limits, nights
from games.clubs.access import Visit
from games.common import locks
from games.common.refusals import Refusal
from games.models import (
    OPEN_STATUSES,
    ClubTable,
    Night,
    Origin,
    Pace,
    Place,
    Round,
    Seat,
)
from games.online import banners
from games.tables.setup import opening, starting, taking_over
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot


def seat_everyone(visit: Visit, night: Night, number: int | None = None) -> tuple[Round, bool]:
    """Deal the next round, from its draft if it has one. Also says whether this call did so.

    While a round is in play, or if round `number` has been dealt, that round is the answer.
    """
    return _next_round(visit, night, number, deal=True)


def draft(visit: Visit, night: Night, number: int | None = None) -> tuple[Round, bool]:
    """Draw up the next round afresh, for the organiser to adjust. No table is made yet."""
    return _next_round(visit, night, number, deal=False)


@transaction.atomic
def discard_draft(visit: Visit, night: Night) -> None:
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    night.rounds.filter(started_at=None).delete()


@transaction.atomic
def swap(visit: Visit, night: Night, chosen: Mapping[int, int | None]) -> None:
    """`chosen` has two places of the draft, each with the member whom the organiser saw in it."""
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    if len(chosen) != 2:
        raise Refusal("invalid", _("Choose two players to swap."))
    places = Place.objects.filter(pk__in=chosen, round__night=night, round__started_at=None)
    if {place.pk: place.member_id for place in places} != chosen:
        raise Refusal("stale", _("The seating has just changed. Look at it again."), 409)
    one, other = places
    one.member_id, other.member_id = other.member_id, one.member_id
    if night.settings["seats"] == 2:  # A lone player is the whole of their team.
        one.team, other.team = other.team, one.team
    Place.objects.bulk_update([one, other], ["member", "team"])


def play_out(visit: Visit, night: Night) -> None:
    """Time is up: bots finish every game at once, and the cards decide."""
    visit.organiser()
    for table_id in list(in_play(night).values_list("pk", flat=True)):
        attendance.stand_in_for(table_id, Seat.objects.all(), pace=Pace.INSTANT)


def take_over(visit: Visit, night: Night) -> Snapshot:
    """A latecomer takes a bot's seat, or else a no-show's. It counts for the side, not for them."""
    me = visit.member()
    team = attendance.check_in(visit, night, attendance.PHONE_LEASE).team
    with transaction.atomic():
        tables = loading.lock_all(in_play(night).values_list("pk", flat=True))
        if mine := next((table for table in tables.values() if table.seat_of(me.user_id)), None):
            return mine
        vacant = vacancies(night, list(tables.values()), me.user_id, team)
        if not vacant:
            raise Refusal("no_bot", _("No seat is free. You are in the next round."), 409)
        table, number = vacant[0]
        if (seat := table.seats[number]) and seat.user_id:
            row = Seat.objects.filter(table=table.id, number=number)
            row.update(user=None, bot_level=night.bot_level, stand_in=False)
            record_change(table)
            banners.notify([seat.user_id])
        return taking_over.seat_latecomer(table.id, me.user_id, number)


def vacancies(
    night: Night, tables: Sequence[Snapshot], user_id: int, team: int | None
) -> list[tuple[Snapshot, int]]:
    """The seats that this latecomer could take, the most wanted first."""
    now = latest(night)
    if now is None or Seat.objects.filter(user=user_id, table__of_club__round=now).exists():
        return []
    numbers = dict(now.tables.values_list("pk", "number"))
    own = set(now.places.filter(team=team).values_list("table_number", "seat"))
    wanted = {}
    for table in tables:
        if not table.playing or table.state is None:
            continue
        held = any(seat.stand_in for seat in table.people)
        absent = attendance.no_shows(table.id) if held and not now.roll_call_at else set()
        for seat in table.occupants:
            allowed = team is None or (numbers.get(table.id), seat.number) in own
            if allowed and (seat.level or seat.number in absent) and table.state.hands[seat.number]:
                allies = [table.seats[number] for number in table.rules.allies(seat.number)]
                people = sum(not ally.bot_level for ally in allies if ally)
                wanted[not seat.level, people, table.moves, table.id, seat.number] = table
    return [(wanted[key], key[-1]) for key in sorted(wanted)]


def latest(night: Night) -> Round | None:
    """The last round that was dealt."""
    return night.rounds.exclude(started_at=None).order_by("number").last()


def in_play(night: Night) -> QuerySet[ClubTable]:
    return ClubTable.objects.filter(round__night=night, table__status__in=OPEN_STATUSES)


def _next_round(visit: Visit, night: Night, number: int | None, deal: bool) -> tuple[Round, bool]:
    me = visit.organiser()
    if dealt := _already_dealt(night, number):
        return dealt, False
    nights.check_open(night)
    last = latest(night)
    number = last.number + 1 if last else 1
    if number > limits.MAX_ROUNDS:
        detail = _("A night has %(limit)s rounds at most. Start another.")
        raise Refusal("too_many_rounds", detail % {"limit": limits.MAX_ROUNDS}, 409)
    limits.spend(me.user_id)
    drawn_for = night.settings, night.format
    drafted = deal and night.rounds.filter(number=number).exists()
    places = None if drafted else drawing.draw(night)
    with transaction.atomic():
        visit, night = access.lock_night(visit, night)
        visit.organiser()
        if dealt := _already_dealt(night, number):
            return dealt, False
        nights.check_open(night)
        next_round, is_new = night.rounds.get_or_create(number=number)
        if (is_new and places is None) or drawn_for != (night.settings, night.format):
            raise Refusal("stale", _("The seating has just changed. Look at it again."), 409)
        if places is not None:
            next_round.places.all().delete()
            for place in places:
                place.round = next_round
            Place.objects.bulk_create(places)
        if deal:
            _deal(night, next_round)
        return next_round, True


def _already_dealt(night: Night, number: int | None) -> Round | None:
    dealt = night.rounds.exclude(started_at=None)
    return dealt.filter(number=number or 0).first() or (
        latest(night) if in_play(night).exists() else None
    )


def _deal(night: Night, drafted: Round) -> None:
    locks.lock_deals()
    here = attendance.free(night)
    drafted.places.exclude(member__in=here.values("member")).update(member=None)
    places = list(drafted.places.select_related("member").order_by("table_number", "seat"))
    if night.has_fixed_teams:
        _fix_teams(night, places)
    line_ups: defaultdict[int, list[int | str]] = defaultdict(list)
    for place in places:
        line_ups[place.table_number].append(
            place.member.user_id if place.member else night.bot_level
        )
    seated = {place.table_number for place in places if place.member} - {Place.BYE}
    if not seated:
        raise Refusal(*drawing.TOO_FEW)
    drafted.places.filter(member=None).exclude(table_number__in=seated).delete()
    settings = clubs.table_settings(night.club, night.settings)
    for number in sorted(seated):
        table = opening.make_table(settings, line_ups[number], Origin.EVENT)
        ClubTable.objects.create(table_id=table.id, club=night.club, round=drafted, number=number)
        starting.begin_locked(table)
    drafted.started_at = timezone.now()
    drafted.roll_call_at = drafted.started_at + attendance.TIME_TO_SIT_DOWN
    drafted.save()
    banners.notify(place.member.user_id for place in places if place.member)


def _fix_teams(night: Night, places: Sequence[Place]) -> None:
    """People belong from now on to the teams that they sit with.

    Whoever came after the draw has a place with no team, and keeps their own while it has room.
    """
    highest = Place.objects.filter(round__night=night).aggregate(team=Max("team"))["team"]
    numbers = count((highest or 0) + 1)
    check_ins = list(night.check_ins.filter(member__in=[place.member_id for place in places]))
    sizes, full = Counter(p.team for p in places if p.member_id), night.settings["seats"] // 2
    kept: dict[int | None, int | None] = {
        each.member_id: each.team for each in check_ins if sizes[each.team] < full
    }
    for place in places:
        if place.team is None and place.table_number != Place.BYE:
            place.team = kept.get(place.member_id) or next(numbers)
            place.save(update_fields=["team"])
    team_of = {place.member_id: place.team or kept.get(place.member_id) for place in places}
    for check_in in check_ins:
        check_in.team = team_of[check_in.member_id]
    night.check_ins.bulk_update(check_ins, ["team"])
