"""What there is to tell people just now.

As with banners, no words are stored. They are worked out from the rows each time that they may be
sent, so nothing stale is ever told, and a move does no work for them.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, F, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.languages import saved_language
from games.clubs import nights
from games.common import blocks, identities
from games.common.wording import translated
from games.engine import VARIANTS
from games.engine.messages import all_of
from games.friends import challenges
from games.matchmaking import lookouts
from games.models import (
    CURRENT_ROLES,
    Action,
    Challenge,
    CheckIn,
    MadeBy,
    Member,
    Night,
    Notification,
    Origin,
    Seat,
    Status,
    Subscription,
    Table,
    Ticket,
)
from games.online import banners
from games.tables import reminders

BEFORE_A_NIGHT = timedelta(minutes=15)
WITHOUT_A_CLOCK = timedelta(days=1)  # After this, a turn is no longer news.
WITHOUT_A_COUNTDOWN = timedelta(minutes=10)  # How long a push service may keep such a banner.
#: Where a banner that names no table leads, by the first word of its id.
BANNER_PAGES = {"challenge": "friends", "queue": "queue"}


class Words(NamedTuple):
    """They can show on a locked screen, so they come from nothing that holds a card."""

    title: str  # With none, the site's name stands there.
    body: str


@dataclass(frozen=True)
class Alert:
    user_id: int
    topic: str
    url: str
    until: datetime
    language: str
    write: Callable[[], Words]
    occasion: int = 0  # A topic is told again only for a higher one.
    since: datetime | None = None  # None if its rows do not say.
    on_every_page: bool = False  # or else only on that at `url`
    can_wait: bool = False  # for an e-mail to be read, or for its reader to put the site down

    def words(self) -> Words:
        with translation.override(self.language):
            return self.write()


def current(user_ids: Collection[int]) -> dict[tuple[int, str], Alert]:
    """By user and topic, for those of them who have a subscription."""
    languages = _languages(user_ids)
    if not languages:
        return {}
    sources = _turns, _requests_to_pause, _ringing_banners, _nights
    found = (each for source in sources for each in source(languages))
    now = timezone.now()
    return {(each.user_id, each.topic): each for each in found if each.until > now}


def who_may_have_one(since: datetime) -> set[int]:
    """The subscribers who are worth asking about, if all were asked at `since`."""
    subscribers = Subscription.objects.values_list("user", flat=True)
    changed = Table.objects.filter(active_at__gt=since)
    on_turn = Seat.objects.filter(number=F("table__turn")).values("user")
    # A live challenge begins to ring whenever both are free.
    asking = challenges.unanswered().filter(
        made_at__gt=min(since, timezone.now() - challenges.TIME_TO_ANSWER)
    )
    soon = nights.beginning_soon(BEFORE_A_NIGHT)
    groups = (
        # Apart, since each has its own index.
        on_turn.filter(table__in=changed.filter(by_days=True)),
        on_turn.filter(table__in=changed.filter(by_days=False, status=Status.PLAYING)),
        Seat.objects.filter(table__in=changed.filter(by_days=True, pause__isnull=False)).values(
            "user"
        ),
        Ticket.objects.values("user"),
        lookouts.current().values("user"),
        asking.values("opponent"),
        Challenge.objects.filter(state=Challenge.State.ACCEPTED).values("challenger"),
        CheckIn.objects.filter(night__ended_at=None, left=False).values("member__user"),
        Member.objects.filter(club__in=soon.values("club")).values("user"),
    )
    return {pk for group in groups for pk in subscribers.filter(user__in=group)}


def turn_topic(table_id: str, seat: int) -> str:
    return f"turn-{table_id}-{seat}"


def _languages(user_ids: Collection[int]) -> dict[int, str]:
    theirs = Subscription.objects.filter(user__in=user_ids, user__is_active=True)
    offered = dict(settings.LANGUAGES)
    return {
        each.user_id: saved_language(each.user)
        or (each.language if each.language in offered else settings.LANGUAGE_CODE)
        for each in theirs.select_related("user").order_by("made_at")
    }


def _own_moves() -> QuerySet[Action]:
    """The latest first, for a query about seats."""
    moves = Action.objects.alias(mover=Cast(KT("data__seat"), IntegerField()))
    return moves.filter(table=OuterRef("table"), mover=OuterRef("number")).order_by("-seq")


def _turns(languages: Mapping[int, str]) -> Iterator[Alert]:
    goes_again = _own_moves().filter(seq=OuterRef("table__moved_seq"), made_by=MadeBy.PERSON)
    seats = Seat.awaited(list(languages)).filter(table__variant__in=VARIANTS)
    seats = seats.exclude(table__origin=Origin.WARM_UP)  # Nobody waits for that move.
    # A turn is known by the seat's last move, since others may claim in the middle of it.
    last_move = Subquery(_own_moves().values("seq")[:1])
    turns = seats.annotate(last_move=last_move, goes_again=Exists(goes_again))
    in_a_banner = {seat.pk for seat in reminders.keeping_others_waiting(list(languages))}
    for seat in turns.select_related("table").defer("table__deal"):
        assert seat.user_id
        table, topic = seat.table, turn_topic(seat.table_id, seat.number)
        # Whoever has just moved, and goes again, knows it, unless a long pause came between.
        called_back = Notification.objects.filter(topic=topic, occasion=table.moved_seq)
        if seat.goes_again and not called_back.filter(user=seat.user_id).exists():
            continue
        yield Alert(
            seat.user_id,
            topic=topic,
            url=reverse("table", args=[table.pk]),
            until=table.deadline or table.active_at + WITHOUT_A_CLOCK,
            language=languages[seat.user_id],
            write=partial(_turn_words, seat),
            occasion=seat.last_move or 0,
            since=table.moved_at,
            on_every_page=seat.pk in in_a_banner,
            can_wait=table.by_days,
        )


def _turn_words(seat: Seat) -> Words:
    seats = list(seat.table.seats.select_related("user").order_by("number"))
    named = identities.line_up(seat.table, ((each.number, each) for each in seats))
    unnamed = {None, seat.user_id, *blocks.kept_from([seat.user_id])}
    others = [named[each.number]["name"] for each in seats if each.user_id not in unnamed]
    body = translated(VARIANTS[seat.table.variant].title)
    if others:
        body = _("%(game)s with %(names)s") % {"game": body, "names": translated(all_of(others))}
    if seat.companion:  # It plays on the account's device.
        name = translated(named[seat.number]["name"])
        return Words(_("It’s %(name)s’s turn.") % {"name": name}, body)
    return Words(_("It’s your turn."), body)


def _requests_to_pause(languages: Mapping[int, str]) -> Iterator[Alert]:
    """In games by days. Asking over and over rings only once between two of the reader's moves."""
    seats = Seat.objects.filter(user__in=list(languages), over=False, table__variant__in=VARIANTS)
    seats = seats.filter(table__by_days=True, table__paused_at=None, table__pause__isnull=False)
    asked = seats.annotate(last_move=Subquery(_own_moves().values("seq")[:1]))
    for seat in asked.select_related("table").defer("table__deal"):
        table = seat.table
        if seat.user_id and table.pause and seat.number in table.pause["awaited"]:
            yield Alert(
                seat.user_id,
                topic=f"pause-{table.pk}",
                url=reverse("table", args=[table.pk]),
                until=table.deadline or table.active_at + WITHOUT_A_CLOCK,
                language=languages[seat.user_id],
                write=partial(_request_words, table),
                occasion=seat.last_move or 0,
                since=table.active_at,
                can_wait=True,
            )


def _request_words(table: Table) -> Words:
    game = translated(VARIANTS[table.variant].title)
    return Words("", _("You are asked to pause your game of %(game)s.") % {"game": game})


def _ringing_banners(languages: Mapping[int, str]) -> Iterator[Alert]:
    """A challenge, a game from the queue, a seat at a club night: all that a page rings for."""
    readers = defaultdict(list)
    for user_id, language in languages.items():
        readers[language].append(user_id)
    for language, user_ids in readers.items():
        with translation.override(language):
            found = banners.banners_for(user_ids)
        for user_id, theirs in found.items():
            for each in theirs:
                if each.rings and not each.id.startswith(reminders.TURN):  # `_turns` has those.
                    yield _of_banner(user_id, each, language)


def _of_banner(user_id: int, banner: banners.Banner, language: str) -> Alert:
    now, page = timezone.now(), BANNER_PAGES.get(banner.id.partition("-")[0], "lobby")
    until = banner.until or now + WITHOUT_A_COUNTDOWN
    return Alert(
        user_id,
        topic=banner.id,
        url=reverse("table", args=[banner.table]) if banner.table else reverse(page),
        until=until,
        language=language,
        write=partial(Words, "", banner.text),
        on_every_page=True,
        can_wait=until - now > BEFORE_A_NIGHT,
    )


def _nights(languages: Mapping[int, str]) -> Iterator[Alert]:
    members = Member.objects.filter(user__in=list(languages), role__in=CURRENT_ROLES)
    for night in nights.beginning_soon(BEFORE_A_NIGHT).filter(club__in=members.values("club")):
        yet_to_come = members.filter(club=night.club_id).exclude(check_ins__night=night)
        for user_id in yet_to_come.values_list("user", flat=True):
            yield Alert(
                user_id,
                topic=f"night-{night.pk}-{night.starts_at.timestamp():.0f}",
                url=reverse("night", args=[night.pk]),
                until=night.starts_at,
                language=languages[user_id],
                write=partial(_night_words, night),
                can_wait=True,
            )


def _night_words(night: Night) -> Words:
    names = filter(None, (night.club.name, night.name))
    return Words(_("Your club night is about to begin."), " · ".join(names))
