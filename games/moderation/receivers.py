"""Moderators' banners, and what a change to an account means for its blocks and reports."""

from collections.abc import Iterable

from django.db.models import F, Q
from django.dispatch import receiver

from accounts import signals
from accounts.models import Decision, User
from games.common.exports import ndjson_files
from games.models import Block, Report
from games.moderation import banners, blocking
from games.online.banners import sources

sources.append(banners.banners_for)


@receiver(signals.guest_logged_in)
def hand_over(guest_id: int, user_id: int, **_: object) -> None:
    blocking.inherit(guest_id, user_id)
    Report.objects.filter(reporter=guest_id).update(reporter=user_id)
    Report.objects.filter(user=guest_id).update(user=user_id)
    Decision.objects.filter(user=guest_id).update(user=user_id, to_tell=False)


@receiver(signals.account_deleted)
def erase(user_id: int, **_: object) -> None:
    """What they reported still needs an answer, so it stays, with no name and no note."""
    Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id)).delete()
    Report.objects.filter(user=user_id).delete()
    Report.objects.filter(reporter=user_id).update(reporter=None, note="")


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    """Nothing here may tell the user who has blocked or reported them."""
    blocks = user.blocks.values("id", player=F("blocked__username"), guest=F("blocked__nickname"))
    made = user.reports_made.values("id", "name", "reason", "note", "table", "made_at", "closed_at")
    about = user.reports.values("id", "name", "reason")
    return ndjson_files({"blocks": blocks, "reports-made": made, "reports-about-you": about})
