"""The clubs' forms. What a value may be is for the services to say."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.edits import EditForm
from accounts.names import MAX_NICKNAME_LENGTH
from games.clubs import by_hand, limits, nights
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
            help_text=_(
                "Planned nights keep their hour when the clocks change, "
                "or when you choose another zone."
            ),
        )


class HouseRulesForm(SettingsForm, GameEditForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["seats"].label = _("Players at a table")
        self.fields["seats"].help_text = ""  # It is about ratings, which no club game changes.


class WallTimeField(forms.DateTimeField):
    """It accepts an hour that the clocks skip or repeat, on which a weekly night may fall."""

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            return timezone.make_aware(error.params["datetime"] if error.params else value)


class NightForm(HouseRulesForm):
    """Validate and show it in the club's time zone."""

    name = forms.CharField(
        label=gettext_lazy("Name, if you like"), required=False, max_length=MAX_NAME_LENGTH
    )
    starts_at = WallTimeField(
        label=gettext_lazy("Starts"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    round_count = forms.IntegerField(
        label=gettext_lazy("Rounds"),
        required=False,
        min_value=1,
        max_value=limits.MAX_ROUNDS,
        help_text=gettext_lazy("Leave it empty to suit the number who come."),
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )

    def __init__(self, club: Club, repeats: bool, *args: Any, **kwargs: Any) -> None:
        """`repeats` is for a week of a weekly night."""
        super().__init__(*args, **kwargs)
        when = _("Leave it empty to open now. Times are for %(zone)s.")
        self.fields["starts_at"].help_text = when % {"zone": club.time_zone}
        two_sides = self.variant.family == "teams" or 2 in self.variant.seat_counts
        formats = FORMATS if two_sides else [Format.MIXER]
        choices = {each.value: explained(each.label, FORMATS[each]) for each in formats}
        self.fields["format"] = Radios(_("Format"), choices, Format.MIXER)
        self.fields["bot_level"] = Radios(_("Bots that fill the gaps"), LEVEL_NAMES, USUAL_LEVEL)
        if repeats:
            self.fields["reach"] = Radios(
                _("Which weeks"),
                {"one": _("This week only"), "onward": _("This week and all later ones")},
                "one",
                help_text=_("Changes that you have made to later weeks are kept."),
            )
        else:
            self.fields["weekly"] = forms.BooleanField(label=_("Repeat every week"), required=False)

    @property
    def is_onward(self) -> bool:
        return self.cleaned_data.get("reach") == "onward"

    def plan(self) -> nights.Plan:
        """The page hides the fields that the format has no use for, and so they are ignored."""
        chosen, settings = self.cleaned_data, self.settings()
        if chosen["format"] != Format.MIXER and self.variant.family != "teams":
            settings = settings.changed(seats=2)
        return nights.Plan(
            settings,
            weekly=chosen.get("weekly", False),
            round_count=chosen["round_count"] if chosen["format"] == Format.SWISS else None,
            **{name: chosen[name] for name in ("format", "name", "bot_level", "starts_at")},
        )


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
