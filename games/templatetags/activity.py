"""The figures on the admin's first page."""

from datetime import timedelta

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, Result, Status, Table
from games.online import sightings

register = template.Library()


@register.simple_tag
def activity_now() -> dict[str, int]:
    return {
        _("People online"): sightings.current().values("user").distinct().count(),
        _("Games in play"): Table.objects.filter(status=Status.PLAYING, resting=False).count(),
        _("Tables waiting"): Table.objects.filter(status=Status.WAITING).count(),
    }


@register.simple_tag
def activity_lately() -> dict[str, list[int]]:
    """Each over the last day, and over the last week."""
    starts = [timezone.now() - timedelta(days) for days in (1, 7)]
    games = [Game.objects.filter(finished_at__gt=start) for start in starts]
    players = [Result.objects.filter(game__in=each, user__isnull=False) for each in games]
    accounts = User.objects.filter(is_guest=False, is_deleted=False)
    return {
        _("Games finished"): [each.count() for each in games],
        _("People who played"): [each.values("user").distinct().count() for each in players],
        _("New accounts"): [accounts.filter(date_joined__gt=start).count() for start in starts],
    }
