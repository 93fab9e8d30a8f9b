"""/replays/: finished games, filtered, sorted and paged."""

from datetime import date
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.timezone import get_current_timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.common.people import guests_called
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine import VARIANTS
from games.replays import archive, favourite_views

MOST_NAMESAKES = 5000
_NAMES = (_("Newest"), _("Closest"), _("Biggest comeback"), _("Highest rated"))
SORT_NAMES = list(zip(archive.SORTS, _NAMES, strict=True))


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class ArchiveForm(forms.Form):
    player = forms.CharField(
        label=_("Player"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Anyone"), "autocapitalize": "none"}),
    )
    variant = forms.ChoiceField(
        label=_("Game"),
        required=False,
        choices=lambda: [
            ("", _("Any game")),
            *((v.name, translated(v.title)) for v in VARIANTS.values()),
        ],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any result")),
            *zip(archive.RESULTS, (_("Won"), _("Tied"), _("Lost"), _("Abandoned")), strict=True),
        ],
    )
    rated = forms.TypedChoiceField(
        label=_("Rated"),
        required=False,
        choices=[("", _("Either")), ("true", _("Rated")), ("false", _("Unrated"))],
        coerce=lambda value: value == "true",
        empty_value=None,
    )
    since = _date_field(_("From"))
    until = _date_field(_("To"))
    bot_games = forms.BooleanField(label=_("Include games between bots"), required=False)
    # Guests' names are not their own, so one may be an account's too, or another guest's.
    guest = forms.BooleanField(required=False, widget=forms.HiddenInput)
    yours = forms.BooleanField(required=False, widget=forms.HiddenInput)
    sort = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict, viewer: User | None) -> None:
        super().__init__(query)
        self.viewer = viewer

    @cached_property
    def namesakes(self) -> list[int]:
        """The guests who go by the name that was typed."""
        guests = guests_called(self["player"].value() or "")
        return list(guests.values_list("pk", flat=True)[:MOST_NAMESAKES])

    def clean_player(self) -> User | None:
        name = self.cleaned_data["player"]
        if not name or (self["guest"].value() and self.namesakes):
            return None
        player = User.objects.named(name).filter(is_deleted=False).first()
        if player is None and not self.namesakes:
            raise forms.ValidationError(_("Nobody has that name. Check its spelling."))
        return player

    def clean_sort(self) -> str:
        """There is no field in which to correct it, so an unknown order is the usual one."""
        return next((sort for sort in archive.SORTS if sort == self["sort"].value()), "newest")

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        del chosen["guest"]
        if chosen.pop("yours") and not self["player"].value():
            chosen["player"] = self.viewer
        chosen["guests"] = [] if chosen.get("player") else self.namesakes
        if (chosen.get("since") or date.min) > (chosen.get("until") or date.max):
            self.add_error("until", _("This must not be before the first date."))
        about_nobody = "player" in chosen and not (chosen["player"] or chosen["guests"])
        if chosen.get("result") == "loss" and about_nobody:
            self.add_error("player", translated(archive.LOSS_NEEDS_PLAYER.detail))
        return chosen


@require_safe
def archive_page(request: HttpRequest) -> HttpResponse:
    viewer = request.user if isinstance(request.user, User) else None
    if viewer and viewer.is_guest and request.GET.get("player") == viewer.username:
        query = request.GET.copy()  # A bookmark from when "Yours" led here.
        del query["player"]
        query["yours"] = "true"
        return redirect(f"{reverse('replays')}?{query.urlencode()}")
    form = ArchiveForm(request.GET, viewer)
    context: dict[str, Any] = {
        "form": form,
        "filtered": bool(set(form.changed_data) - {"sort"}),
        "sorts": SORT_NAMES,
        "sort": form.clean_sort(),
    }
    status = 200
    if form.is_valid():
        filters = archive.Filters(**form.cleaned_data, time_zone=get_current_timezone())
        context["player"] = filters.player
        context["of_guests"] = bool(filters.guests)
        try:
            context["page"] = archive.find_games(filters, viewer, request.GET.get("cursor", ""))
        except Refusal as refusal:
            context["problem"], status = refusal.detail, refusal.status
    return render(request, "replays/archive.html", context, status=status)


urlpatterns = [path("replays/", archive_page, name="replays"), *favourite_views.urlpatterns]
