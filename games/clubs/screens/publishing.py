"""Making an edition of each night that is being read, whenever one is due."""

import time
from typing import NamedTuple

from django.utils import timezone, translation

from games.clubs import attendance, news
from games.clubs.access import Visit
from games.clubs.screens import watching
from games.clubs.screens.board import Board
from games.clubs.screens.parts import Parts, View, frame_of
from games.clubs.screens.watching import Reader, Watch
from games.live import background
from games.models import Night

#: Some things change with nothing said: a score, a name, an hour's absence.
LOOK_AGAIN_SECONDS = 3
LOOK_AGAIN_WHEN_IDLE_SECONDS = 30
#: The job rests so many times as long as it worked, and the changes of that time go out together.
REST = 3
LONGEST_REST_SECONDS = 1
#: A busy server falls behind, and must not then be made to read the night for each page.
MOST_OVERDUE_SECONDS = 30


class _Latest(NamedTuple):
    mark: int
    due_at: float
    parts: Parts | None  # None if the night has gone, or could not be read


_latest: dict[str, _Latest] = {}


def publish() -> None:
    """A job."""
    watched, began = watching.read(), time.thread_time()
    for night_id in _latest.keys() - watched.keys():
        del _latest[night_id]
    due = [night_id for night_id, watch in watched.items() if _is_due(night_id, watch)]
    if not due:
        return
    found = Night.objects.select_related("club").in_bulk(due)
    for night_id in due:
        try:
            _publish(night_id, found.get(night_id), watched[night_id])
        except Exception as error:  # One night must not silence the rest.
            background.log_failure("Showing a club night", error)
            again = time.monotonic() + LOOK_AGAIN_SECONDS
            _latest[night_id] = _Latest(watched[night_id].mark, again, None)
    time.sleep(min(REST * (time.thread_time() - began), LONGEST_REST_SECONDS))


def parts_for(visit: Visit, night: Night) -> Parts:
    """For a page that is being opened. When a round ends a whole room opens it, and shares one.

    That may be a second old, which the page's socket makes good. But an organiser must see what
    their buttons would act on, and anyone must see their own checking in or out.
    """
    latest, me = _latest.get(night.pk), visit.me
    parts = latest.parts if latest else None
    if latest and parts and time.monotonic() < latest.due_at + MOST_OVERDUE_SECONDS:
        same_plan = frame_of(parts.board.night, me) == frame_of(night, me)
        if same_plan and (me is None or (not me.organises and parts.board.is_right_about(me))):
            return parts
    return Parts(Board(night, parts.board if parts else None), parts)


def _is_due(night_id: str, watch: Watch) -> bool:
    latest = _latest.get(night_id)
    return latest is None or latest.mark != watch.mark or time.monotonic() >= latest.due_at


def _publish(night_id: str, night: Night | None, watch: Watch) -> None:
    views: dict[str, dict[str, str]] = {}
    readers: list[tuple[object, ...]] = []
    if night is None:
        _latest[night_id] = _Latest(watch.mark, time.monotonic() + LOOK_AGAIN_SECONDS, None)
        news.publish_edition(night_id, watch.mark, views, readers)
        return
    earlier = _latest[night_id].parts if night_id in _latest else None
    board = Board(night, earlier.board if earlier else None)
    parts = Parts(board, earlier)
    for language in {reader.language for reader in watch.readers}:
        with translation.override(language):
            for reader in watch.readers:
                if reader.language == language and (view := _view_for(reader, board)):
                    me, name = board.member(reader.user_id), f"{view} {language}"
                    views[name] = parts.shared(view)
                    own = {} if view == View.PROJECTOR else parts.own(me)
                    readers.append((tuple(reader), name, frame_of(night, me), own))
    news.publish_edition(night_id, watch.mark, views, readers)
    _latest[night_id] = _Latest(watch.mark, time.monotonic() + _seconds_fresh(board), parts)
    if board.present:  # Having the page open is being here.
        attendance.renew(night, [reader.user_id for reader in watch.readers if reader.user_id])


def _view_for(reader: Reader, board: Board) -> View | None:
    if reader.projector_key:
        return View.PROJECTOR if reader.projector_key == board.night.projector_key else None
    me = board.member(reader.user_id)
    return View.of(me) if me or board.night.club.public else None


def _seconds_fresh(board: Board) -> float:
    if board.night.is_open or board.playing:
        return LOOK_AGAIN_SECONDS
    until_open = (board.night.opens_at - timezone.now()).total_seconds()
    return (
        until_open
        if 0 < until_open < LOOK_AGAIN_WHEN_IDLE_SECONDS
        else LOOK_AGAIN_WHEN_IDLE_SECONDS
    )
