"""Running a night's rounds: seating everyone, adjusting a draft, and latecomers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import access, attendance, clubs, drawing, limits, news, nights, schedule
from games.clubs.access import Visit
from games.clubs.history import History
from games.common import blocks, locks
from games.common.refusals import Refusal
from games.models import OPEN_STATUSES, ClubTable, Format, Night, Origin, Place, Round, Seat
from games.online import banners
from games.tables.setup import opening, starting, taking_over
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot

_DRAWS_TRIED = 3  # Someone may leave while a round is being drawn.


class _Vacancy(NamedTuple):
    table: Snapshot
    seat: int
    team: int | None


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
    news.changed(night.pk)


def draft_has_changed(night: Night) -> bool:
    """Whether people have come or gone whom the deal will have to fit in, or do without."""
    places = _draft_of(night)
    here = attendance.free(night).values_list("member", flat=True)
    return bool(places) and drawing.is_outdated(places, set(here))


@transaction.atomic
def set_round_count(visit: Visit, night: Night, count: int) -> None:
    """Lengthen or shorten a Swiss."""
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    nights.check_open(night)
    if night.format != Format.SWISS:
        raise Refusal("bad_format", _("Only a Swiss lets you choose how many rounds it has."))
    last = latest(night)
    fewest = last.number if last else 1
    if not fewest <= count <= limits.MAX_ROUNDS:
        detail = _("Choose between %(fewest)s and %(most)s rounds.")
        raise Refusal("invalid", detail % {"fewest": fewest, "most": limits.MAX_ROUNDS})
    column = "rounds_chosen" if last else "round_count"
    Night.objects.filter(pk=night.pk).update(**{column: count})
    night.rounds.filter(number__gt=count).delete()  # A draft.
    news.changed(night.pk)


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
    if night.has_fixed_teams and night.settings["seats"] == 2:  # A lone player is a whole team.
        one.team, other.team = other.team, one.team
    elif night.has_fixed_teams:
        _keep_to_their_teams(night, [one, other])
    Place.objects.bulk_update([one, other], ["member", "team"])
    if night.format == Format.ROUND_ROBIN:
        _refuse_rematches(night)
    news.changed(night.pk)


def play_out(visit: Visit, night: Night, number: int | None = None) -> None:
    """Time is up, for any round or only that one: bots finish every game, and the cards decide."""
    visit.organiser()
    tables = in_play(night) if number is None else in_play(night).filter(round__number=number)
    for table_id in list(tables.values_list("pk", flat=True)):
        attendance.call_time(table_id)
    news.changed(night.pk)


def take_over(visit: Visit, night: Night) -> Snapshot:
    """A latecomer takes a bot's seat, or else a no-show's. The game does not count for them."""
    me = visit.member()
    team = attendance.check_in(visit, night, attendance.PHONE_LEASE).team
    with transaction.atomic():
        tables = loading.lock_all(in_play(night).values_list("pk", flat=True))
        if mine := next((table for table in tables.values() if table.seat_of(me.user_id)), None):
            return mine
        now, blocked = latest(night), blocks.kept_from([me.user_id])
        vacant = _vacancies(now) if now and me.pk in _unseated(night, now) else []
        vacant = [each for each in vacant if team in (None, each.team)]
        if not vacant:
            raise Refusal("no_bot", _("No seat is free. You are in the next round."), 409)
        table, number, _team = min(vacant, key=lambda v: any(map(v.table.seat_of, blocked)))
        if (seat := table.seats[number]) and seat.user_id:
            row = Seat.objects.filter(table=table.id, number=number)
            row.update(user=None, bot_level=night.bot_level, stand_in=False)
            record_change(table)
            banners.notify([seat.user_id])
        news.changed(night.pk)
        return taking_over.seat_latecomer(table.id, me.user_id, number)


def may_take_over(night: Night) -> set[int]:
    """The members for whom `take_over` has a seat."""
    now = latest(night)
    if now is None or not (waiting := _unseated(night, now)):
        return set()
    teams = {each.team for each in _vacancies(now)}
    return {member for member, team in waiting.items() if teams and team in {None, *teams}}


def latest(night: Night) -> Round | None:
    """The last round that was dealt."""
    return night.rounds.exclude(started_at=None).order_by("number").last()


def in_play(night: Night) -> QuerySet[ClubTable]:
    return ClubTable.objects.filter(round__night=night, table__status__in=OPEN_STATUSES)


def _unseated(night: Night, now: Round) -> dict[int, int | None]:
    """Those present who have had no seat in this round, with their teams."""
    seated = Seat.objects.filter(table__of_club__round=now).exclude(user=None).values("user")
    placed = now.places.exclude(table_number=Place.BYE).exclude(member=None).values("member")
    others = attendance.present(night).exclude(member__user__in=seated).exclude(member__in=placed)
    return dict(others.values_list("member", "team"))


def _vacancies(now: Round) -> list[_Vacancy]:
    """The seats that a latecomer could take, the most wanted first."""
    places = {(place.table_number, place.seat): place for place in now.places.all()}
    finishing = {place.table_number for place in places.values() if place.time_called}
    with_a_bot = Seat.objects.filter(Q(user=None) | Q(stand_in=True), table__of_club__round=now)
    rows = now.tables.filter(table__status__in=OPEN_STATUSES, pk__in=with_a_bot.values("table"))
    numbers = dict(rows.exclude(number__in=finishing).values_list("pk", "number"))
    wanted = {}
    for table in loading.load_all(numbers).values():
        if not table.playing or table.state is None:
            continue
        held = {seat.number for seat in table.people if seat.stand_in and not seat.resigned}
        absent = held & attendance.no_shows(table.id) if held and not now.roll_call_at else set()
        for seat in table.occupants:
            if (seat.level or seat.number in absent) and table.state.hands[seat.number]:
                allies = [table.seats[number] for number in table.rules.allies(seat.number)]
                people = sum(not ally.bot_level for ally in allies if ally)
                team = places[numbers[table.id] or 0, seat.number].team
                order = not seat.level, people, table.moves, table.id, seat.number
                wanted[order] = _Vacancy(table, seat.number, team)
    return [wanted[order] for order in sorted(wanted)]


def _keep_to_their_teams(night: Night, swapped: Sequence[Place]) -> None:
    for place in swapped:
        own = night.check_ins.filter(member=place.member_id).values_list("team", flat=True).first()
        if own and place.team is None:  # On the bench, they are their team's reserve.
            place.team = own
        elif own and place.team != own:
            detail = _("Whoever has played for a team stays in it for the night.")
            raise Refusal("teams_fixed", detail, 409)


def _refuse_rematches(night: Night) -> None:
    own = dict(night.check_ins.values_list("member", "team"))
    teams: defaultdict[int, set[int | None]] = defaultdict(set)
    for place in _draft_of(night):
        teams[place.table_number].add(place.team or own.get(place.member_id or 0))
    teams.pop(Place.BYE, None)
    if any(set(pair) in teams.values() for pair in History(night).met):
        raise Refusal("already_met", _("Those two have met already in this round robin."), 409)


def _draft_of(night: Night) -> list[Place]:
    return list(Place.objects.filter(round__night=night, round__started_at=None).order_by("pk"))


def _next_round(visit: Visit, night: Night, number: int | None, deal: bool) -> tuple[Round, bool]:
    me = visit.organiser()
    if dealt := _already_dealt(night, number):
        return dealt, False
    limits.spend(me.user_id)
    for _attempt in range(_DRAWS_TRIED):
        night = Night.objects.select_related("club").filter(pk=night.pk).first() or night
        number = _next_number(night)
        places = drawing.draw(night, _draft_of(night) if deal else ())
        with transaction.atomic():
            visit, locked = access.lock_night(visit, night)
            visit.organiser()
            if dealt := _already_dealt(locked, number):
                return dealt, False
            _next_number(locked)
            locks.lock_deals()
            here = {None, *attendance.free(locked).values_list("member", flat=True)}
            same_plan = (locked.settings, locked.format) == (night.settings, night.format)
            if same_plan and all(place.member_id in here for place in places):
                return _store(locked, number, places, deal), True
    raise Refusal("stale", _("The seating has just changed. Look at it again."), 409)


def _next_number(night: Night) -> int:
    """Raises `Refusal` unless the night may have another round."""
    nights.check_open(night)
    last = latest(night)
    number = last.number + 1 if last else 1
    if number > limits.MAX_ROUNDS:
        detail = _("A night has %(limit)s rounds at most. Start another.")
        raise Refusal("too_many_rounds", detail % {"limit": limits.MAX_ROUNDS}, 409)
    if night.rounds_chosen and number > night.rounds_chosen:
        raise Refusal("no_more_rounds", _("That was the tournament’s last round."), 409)
    return number


def _already_dealt(night: Night, number: int | None) -> Round | None:
    dealt = night.rounds.exclude(started_at=None)
    return dealt.filter(number=number or 0).first() or (
        latest(night) if in_play(night).exists() else None
    )


def _store(night: Night, number: int, places: Sequence[Place], deal: bool) -> Round:
    drawn, _is_new = night.rounds.get_or_create(number=number)
    drawn.places.all().delete()
    for place in places:
        place.round = drawn
    Place.objects.bulk_create(places)
    if deal:
        _deal(night, drawn)
    news.changed(night.pk)
    return drawn


def _deal(night: Night, drafted: Round) -> None:
    places = list(drafted.places.select_related("member").order_by("table_number", "seat"))
    if night.has_fixed_teams:
        _fix_teams(night, places)
    line_ups: defaultdict[int, list[int | str]] = defaultdict(list)
    for place in places:
        line_ups[place.table_number].append(
            place.member.user_id if place.member else night.bot_level
        )
    settings = clubs.table_settings(night.club, night.settings)
    for number in sorted(line_ups.keys() - {Place.BYE}):
        table = opening.make_table(settings, line_ups[number], Origin.EVENT)
        ClubTable.objects.create(table_id=table.id, club=night.club, round=drafted, number=number)
        starting.begin_locked(table)
    drafted.started_at = timezone.now()
    drafted.roll_call_at = drafted.started_at + attendance.TIME_TO_SIT_DOWN
    drafted.save()
    banners.notify(place.member.user_id for place in places if place.member)


def _fix_teams(night: Night, places: Sequence[Place]) -> None:
    """People belong to their teams for the rest of the night, and a Swiss knows its length."""
    team_of = {place.member_id: place.team for place in places if place.member_id}
    newcomers = list(night.check_ins.filter(member__in=team_of, team=None))
    for check_in in newcomers:
        check_in.team = team_of[check_in.member_id]
    night.check_ins.bulk_update(newcomers, ["team"])
    if night.format == Format.SWISS and night.rounds_chosen is None:
        night.rounds_chosen = night.round_count or schedule.usual_rounds(len({*team_of.values()}))
        night.save(update_fields=["rounds_chosen"])
