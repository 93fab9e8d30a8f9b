from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.invitations import MOST_USES
from accounts.models import User
from games.models import Report
from games.moderation.cases import Subject

BANS = {
    "hour": (timedelta(hours=1), _("An hour")),
    "day": (timedelta(days=1), _("A day")),
    "week": (timedelta(weeks=1), _("A week")),
    "month": (timedelta(days=30), _("30 days")),
    "ever": (None, _("For good")),
}


def name_state(subject: Subject) -> str:
    """What must not have changed since a moderator chose a new name."""
    return str(subject)


def ban_state(player: User) -> tuple[object, ...]:
    """Likewise for a ban, or an hour's could replace another moderator's ban for good."""
    return player.is_active, player.banned_until


class NameReportForm(forms.Form):
    note = forms.CharField(
        label=_("Anything to add? (optional)"),
        help_text=_("Only moderators read this. Leave out where you live and your full name."),
        required=False,
        max_length=Report._meta.get_field("note").max_length,
        widget=forms.Textarea({"rows": 3}),
    )


class PlayerReportForm(NameReportForm):
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    table = forms.SlugField(required=False, max_length=12, widget=forms.HiddenInput)
    block = forms.BooleanField(label=_("Block this player too"), required=False)
    field_order = ["reason", "note", "block"]


class InvitationForm(forms.Form):
    uses = forms.IntegerField(
        label=_("How many people may use it?"), min_value=1, max_value=MOST_USES, initial=1
    )
