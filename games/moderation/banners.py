"""Telling a player that a moderator has changed their name."""

from collections.abc import Collection, Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Decision
from games.online.banners import Banner, news


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    untold = Decision.objects.filter(user__in=user_ids, to_tell=True).order_by("pk")
    for user_id, name in dict(untold.values_list("user", "new_name")).items():
        text = _("A moderator has changed your name to %(name)s.") % {"name": name}
        yield user_id, news("renamed", text, reverse("renamed"))
