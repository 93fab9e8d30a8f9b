"""Guests: players who typed a name and sat down. Signing up turns the same row into an account."""

import math
from datetime import timedelta

from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import entry, guest_sessions, lifecycle, names
from accounts.limits import RateLimit, client_address
from accounts.models import User

#: Room for a large club, or four school classes, behind one router.
GUESTS_PER_ADDRESS = RateLimit("guests", uses=120, seconds=3600)
STALE_AFTER = timedelta(days=30)
_DELETE_AT_ONCE = 500


def sign_in_guest(request: HttpRequest, name: str = "") -> User:
    """Make a guest and sign them in. Whoever is signed in already stays so, and takes
    `name` only if they are a guest who has yet to choose one.

    Raises `ValidationError` with a sentence for the visitor. Past the limit its code is
    `rate_limited`, and `params["seconds"]` is the wait.
    """
    if isinstance(request.user, User):
        if request.user.needs_name and name.strip():
            lifecycle.rename_guest(request.user, name)
        return request.user
    if ban := entry.Entry(request).ban:
        raise ValidationError(str(ban), code="banned")
    if not entry.takes_guests():
        raise ValidationError(_("This site takes no guests. Log in to play."), code="no_guests")
    nickname = names.clean_nickname(name)
    if seconds := GUESTS_PER_ADDRESS.spend(client_address(request)):
        if entry.Entry(request).may_sign_up:
            sentence = _(
                "Too many guests have joined from your network. "
                "Sign up instead, or try again in %(minutes)d min."
            )
        else:
            sentence = _(
                "Too many guests have joined from your network. Try again in %(minutes)d min."
            )
        raise ValidationError(
            sentence,
            code="rate_limited",
            params={"seconds": seconds, "minutes": math.ceil(seconds / 60)},
        )
    guest = User.objects.create_user(
        names.generated_username("guest"), nickname=nickname, is_guest=True
    )
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if csrf_secret:
        # Becoming a guest grants nothing, so the forms in other tabs and behind Back may live on.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def delete_stale_guests() -> int:
    """Delete a batch of old guests whose sessions have ended, and whom no table, game or club
    refers to. Returns how many.
    """
    old = User.objects.filter(is_guest=True, date_joined__lt=timezone.now() - STALE_AFTER)
    sessions = guest_sessions.live().filter(user=models.OuterRef("pk"))
    stale = old.exclude(models.Exists(sessions))
    for field in User._meta.get_fields(include_hidden=True):
        if isinstance(field, models.ManyToOneRel) and field.on_delete is models.PROTECT:
            holders = field.field.model._base_manager.filter(
                **{field.field.name: models.OuterRef("pk")}
            )
            stale = stale.exclude(models.Exists(holders))
    with transaction.atomic():
        batch = list(stale.select_for_update().values_list("pk", flat=True)[:_DELETE_AT_ONCE])
        User.objects.filter(pk__in=batch).delete()
    return len(batch)
