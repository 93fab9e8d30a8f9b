"""Telling a player that a moderator has changed their name."""

from collections.abc import Collection, Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Decision
from games.common.prepared import prepared
from games.online.calls import Call, news


def calls_for(user_ids: Collection[int]) -> Iterator[tuple[int, Call]]:
    for user_id, name in dict(_untold(user_ids)).items():
        text = _("A moderator has changed your name to %(name)s.") % {"name": name}
        yield user_id, news("renamed", text, reverse("renamed"))


@prepared
def _untold(user_ids: Collection[int]) -> QuerySet[Decision, tuple[int, str]]:
    untold = Decision.objects.filter(user__in=user_ids, to_tell=True).order_by("pk")
    return untold.values_list("user", "new_name")
