"""What the owner of a recorded game may do with it."""

from django.db.models import QuerySet

from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Recording
from games.replays.archive import NO_SUCH_GAME

NAMES_MEMBERS = Reason(
    "names_members",
    _("A game that names a club’s members can be shared only while it counts at a public club."),
    403,
)


def share(user: User | None, recording_id: str, shared: bool) -> None:
    own = _own(user, recording_id)
    if shared and any(not each.may_be_shared() for each in own.only("pk")):
        raise Refusal(*NAMES_MEMBERS)
    if not own.update(shared=shared):
        raise Refusal(*NO_SUCH_GAME)


def delete(user: User | None, recording_id: str) -> None:
    """A club keeps the score."""
    _own(user, recording_id).delete()


def _own(user: User | None, recording_id: str) -> QuerySet[Recording]:
    if user is None:
        raise Refusal(*NO_SUCH_GAME)
    return user.recordings.filter(pk=recording_id)
