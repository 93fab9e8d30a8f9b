"""Opening a recorded game as if it were one of the archive's, for those who may see it."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.common.refusals import Refusal
from games.engine.messages import gettext as _
from games.models import (
    CURRENT_ROLES,
    Game,
    Member,
    Outcome,
    Pool,
    RecordedSeat,
    Recording,
    Result,
    Table,
)
from games.models.recordings import shareable
from games.replays.archive import NO_SUCH_GAME, finished_game
from games.tables.state.reading import check_rules_version


def game_for(game_id: str, viewer: User | None) -> Game:
    """`finished_game`, or else a recorded game. Only a game's own pages should ask this way."""
    try:
        return finished_game(game_id)
    except Refusal:
        could_be = game_id.isascii() and game_id.isalnum()
        recording = seen_by(viewer).filter(pk=game_id).first() if could_be else None
    if recording is None:
        raise Refusal(*NO_SUCH_GAME)
    return as_game(recording, list(recording.seats.select_related("user")))


def seen_by(viewer: User | None) -> QuerySet[Recording]:
    may_see = Q(shared=True, owner__is_active=True) & shareable()
    if viewer:
        club = OuterRef("club_game__season__club")
        in_club = Member.objects.filter(user=viewer, role__in=CURRENT_ROLES, club=club)
        may_see |= Q(owner=viewer) | Q(Exists(in_club))
    return Recording.objects.filter(may_see).defer("review")


def as_game(recording: Recording, seats: Sequence[RecordedSeat]) -> Game:
    """It is never saved, and could not be, since it has no table in the database."""
    replay = recording.replay
    names_members = any(seat.user_id for seat in seats)
    shared = recording.shared and (not names_members or recording.may_be_shared())
    table = Table(
        id=recording.pk,
        variant=recording.variant,
        seat_count=len(seats),
        options=replay["options"],
        rules_version=replay["rules_version"],
        deal={field: replay[field] for field in ("first", "hands", "pond")},
        private=not shared,
    )
    check_rules_version(table)
    best = max(seat.score for seat in seats)
    leaders = {table.rules.side(seat.seat) for seat in seats if seat.score == best}
    at_the_top = Outcome.TIE if len(leaders) > 1 else Outcome.WIN
    game = Game(
        table=table,
        variant=recording.variant,
        finished_at=recording.added_at,
        ending=recording.ending,
        moves=len(replay["actions"]),
        private=table.private,
        rated=False,
        pool=Pool.PEOPLE,
        tied=len(leaders) > 1,
    )
    game.recording = recording
    game.seats = [
        Result(
            seat=seat.seat,
            side=table.rules.side(seat.seat),
            user=seat.user,
            name="" if seat.user else seat.name or _("Player %(number)s", number=seat.seat + 1),
            score=seat.score,
            outcome=at_the_top if seat.score == best else Outcome.LOSS,
        )
        for seat in seats
    ]
    return game
