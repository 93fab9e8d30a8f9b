"""The clubs' forms. What a value may be is for the services to say."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.edits import EditForm
from accounts.names import MAX_NICKNAME_LENGTH
from games.clubs import by_hand, nights
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine import VARIANTS, Variant
from games.models import Club, Format, Member
from games.models.clubs import MAX_NAME_LENGTH
from games.tables.setup.forms import LEVEL_NAMES, USUAL_LEVEL, Radios, SettingsForm, explained

FORMATS = {
    Format.MIXER: gettext_lazy("New partners every round. Each player has their own points."),
    Format.ROUND_ROBIN: gettext_lazy("Fixed teams, or two-player Go Fish. Everyone meets once."),
    Format.SWISS: gettext_lazy("Fixed teams, or two-player Go Fish. Winners meet winners."),
}


@contextmanager
def errors_on(form: forms.BaseForm) -> Iterator[None]:
    """A refusal is shown on the form, with all that was typed."""
    try:
        yield
    except Refusal as refusal:
        if refusal.status == 404:
            raise
        form.add_error("name" if refusal.code == "bad_name" else None, refusal.detail)
    except forms.ValidationError as error:
        form.add_error("nickname", error)


class GameEditForm(EditForm):
    """Its game is chosen by a link, so no field would tell of a change to that."""

    variant: Variant

    def note_game(self, stored: str) -> None:
        if self.is_stale and stored != self.variant.name:
            title = translated(VARIANTS[stored].title)
            self.add_error(None, _("The game that is saved now is %(game)s.") % {"game": title})


class GuestForm(forms.Form):
    nickname = forms.CharField(
        label=gettext_lazy("Your name"),
        required=False,
        max_length=MAX_NICKNAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class NewClubForm(GuestForm):
    name = forms.CharField(label=gettext_lazy("The club’s name"), max_length=MAX_NAME_LENGTH)


@cache
def _time_zones() -> list[str]:
    return sorted(available_timezones())  # It opens every zone's file.


class ClubForm(EditForm):
    name = forms.CharField(label=gettext_lazy("The club’s name"), max_length=MAX_NAME_LENGTH)

    def __init__(self, club: Club, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial={"name": club.name, "time_zone": club.time_zone})
        self.fields["time_zone"] = forms.ChoiceField(
            label=_("Time zone"),
            choices=[(name, name.replace("_", " ")) for name in _time_zones()],
            widget=forms.Select({"translate": "no"}),
            help_text=_("A weekly night keeps its hour here when the clocks change."),
        )


class HouseRulesForm(SettingsForm, GameEditForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["seats"].label = _("Players at a table")


class NightForm(HouseRulesForm):
    """Validate and show it in the club's time zone."""

    name = forms.CharField(
        label=gettext_lazy("Name, if you like"), required=False, max_length=MAX_NAME_LENGTH
    )
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Starts"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    weekly = forms.BooleanField(label=gettext_lazy("Repeat every week"), required=False)

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        when = _("Leave it empty to open now. Times are for %(zone)s.")
        self.fields["starts_at"].help_text = when % {"zone": club.time_zone}
        two_sides = self.variant.family == "teams" or 2 in self.variant.seat_counts
        formats = FORMATS if two_sides else [Format.MIXER]
        choices = {each.value: explained(each.label, FORMATS[each]) for each in formats}
        self.fields["format"] = Radios(_("Format"), choices, Format.MIXER)
        self.fields["bot_level"] = Radios(_("Bots that fill the gaps"), LEVEL_NAMES, USUAL_LEVEL)

    def plan(self) -> nights.Plan:
        names = "format", "name", "bot_level", "starts_at", "weekly"
        return nights.Plan(self.settings(), **{name: self.cleaned_data[name] for name in names})


class GameForm(GameEditForm):
    """A row for each member: their team, or where each plays for themselves, their score."""

    def __init__(
        self,
        variant: Variant,
        people: Sequence[tuple[Member, str]],
        data: Mapping[str, Any] | None,
        sides: Sequence[by_hand.Side],
        pairs: bool,
    ) -> None:
        super().__init__(data)
        self.variant, self.teams = variant, variant.family == "teams"
        self.member_ids = [member.pk for member, _name in people]
        team_names = {"0": _("Orange"), "1": _("Blue")}
        for member, name in people:
            field = (
                Radios(name, {"": _("Did not play"), **team_names}, "")
                if self.teams
                else self._score(name)
            )
            self.fields[f"member-{member.pk}"] = field
        if self.teams:
            self.fields["score-0"] = self._score(_("Orange’s sets"), required=True)
            self.fields["score-1"] = self._score(_("Blue’s sets"), required=True)
        if by_hand.has_pairs(variant):
            label = _("We played for pairs, not for books of four")
            needed = sum(side.score for side in sides) > by_hand.most_points(variant, pairs=False)
            self.fields["pairs"] = forms.BooleanField(label=label, required=False)
            self.initial["pairs"] = pairs or needed
        for number, side in enumerate(sides):
            self.initial[f"score-{number}"] = side.score
            for member_id in side.members:
                self.initial[f"member-{member_id}"] = str(number) if self.teams else side.score

    @property
    def rows(self) -> list[forms.BoundField]:
        return [self[f"member-{pk}"] for pk in self.member_ids]

    @property
    def scores(self) -> list[forms.BoundField]:
        return [self["score-0"], self["score-1"]] if self.teams else []

    def sides(self) -> list[by_hand.Side]:
        chosen = {pk: self.cleaned_data[f"member-{pk}"] for pk in self.member_ids}
        if not self.teams:
            return [by_hand.Side([pk], score) for pk, score in chosen.items() if score is not None]
        return [
            by_hand.Side([pk for pk in chosen if chosen[pk] == n], self.cleaned_data[f"score-{n}"])
            for n in "01"
        ]

    def _score(self, label: str, required: bool = False) -> forms.IntegerField:
        most = by_hand.most_points(self.variant, pairs=True)
        widget = forms.NumberInput({"inputmode": "numeric"})
        return forms.IntegerField(
            label=label, required=required, min_value=0, max_value=most, widget=widget
        )
