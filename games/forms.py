"""The forms that open a table. Their fields come from the chosen variant's declaration."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from accounts.names import MAX_NICKNAME_LENGTH
from games.bots import LEVELS
from games.engine import InvalidSetup, Option, OptionValue, Variant, rules_for
from games.models import History, Pace
from games.services.loading import DEFAULT_TURN_SECONDS
from games.services.tables import DEFAULT_CLOCK

USUAL_LEVEL = "medium"
NO_CLOCK = "none"
CLOCKS = {
    DEFAULT_CLOCK: "Automatic",
    NO_CLOCK: "No clock",
    "15": "15 seconds",
    "30": "30 seconds",
    "60": "1 minute",
    "120": "2 minutes",
    "300": "5 minutes",
}
HISTORIES = {
    History.FULL: "Look back over the whole game whenever you like.",
    History.RECENT: "A little help, but you must remember the rest.",
    History.LAST: "As clubs play: it is all in your head.",
}


class Radios(forms.ChoiceField):
    """One choice of a few. Left out of a request, it takes its initial value."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Mapping[str, str], initial: str, **more: Any) -> None:
        super().__init__(label=label, choices=choices, initial=initial, required=False, **more)

    def to_python(self, value: object) -> str:
        return str(value or self.initial).lower()


class GameForm(forms.Form):
    """A game against bots: how many seats, which rules, and how good the bots are."""

    level = Radios(
        "How good the bots are",
        {level: level.title() for level in LEVELS},
        USUAL_LEVEL,
        help_text="A child can beat the easy ones. No bot ever sees your cards.",
    )

    def __init__(self, variant: Variant, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.variant = variant
        counts = {str(count): str(count) for count in variant.seat_counts}
        self.fields["seats"] = Radios("Players, counting you", counts, str(variant.usual_seats))
        for option in variant.options:
            choices = {
                _as_text(c.value): _explained(c.label, c.explanation) for c in option.choices
            }
            self.fields[option.name] = Radios(option.label, choices, _as_text(option.default))

    @property
    def option_fields(self) -> Iterable[forms.BoundField]:
        return [self[option.name] for option in self.variant.options]

    def clean(self) -> None:
        if not self.errors:
            try:
                rules_for(self.variant.name, self._seats(), self._options())
            except InvalidSetup as error:
                raise forms.ValidationError(str(error)) from None

    def table_settings(self) -> dict[str, Any]:
        """The arguments of `open_table`, all but the host."""
        return {
            "variant": self.variant.name,
            "seats": self._seats(),
            "options": self._options(),
            "bots": [self.cleaned_data["level"]] * self._bots(),
        }

    def _seats(self) -> int:
        return int(self.cleaned_data["seats"])

    def _bots(self) -> int:
        return self._seats() - 1

    def _options(self) -> dict[str, OptionValue]:
        return {o.name: _from_text(o, self.cleaned_data[o.name]) for o in self.variant.options}


class NewTableForm(GameForm):
    name = forms.CharField(
        label="Your name",
        required=False,
        max_length=MAX_NICKNAME_LENGTH,
        help_text="What the others will call you. Leave it empty and we will pick one.",
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    private = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)
    turn_seconds = Radios(
        "Time for each turn",
        CLOCKS,
        DEFAULT_CLOCK,
        widget=forms.Select,
        help_text=f"Automatic gives {DEFAULT_TURN_SECONDS} seconds with two or more people, and no "
        "clock alone with bots. A rated game between people always has a clock.",
    )
    pace = Radios(
        "How fast the bots play",
        {pace.value: pace.title() for pace in (Pace.SLOW, Pace.NORMAL, Pace.FAST)},
        Pace.NORMAL,
        help_text="You can change this during the game.",
    )

    def __init__(self, variant: Variant, *args: Any, **kwargs: Any) -> None:
        super().__init__(variant, *args, **kwargs)
        self.fields["bots"] = Radios(
            "How many are bots",
            {str(count): str(count or "None") for count in range(max(variant.seat_counts))},
            "0",
            help_text="You can add more later. If bots take every other seat, the game starts now.",
        )
        self.fields["history"] = Radios(
            "Past asks that everyone can see",
            {h.value: _explained(h.label, meaning) for h, meaning in HISTORIES.items()},
            History.FULL,
        )

    def initial_from(self, query: Mapping[str, Any]) -> None:
        """Start from the choices in a link, ignoring any that this game does not offer."""
        for name, field in self.fields.items():
            value = str(query.get(name, "")).lower()
            if isinstance(field, Radios) and field.valid_value(value):
                self.initial[name] = value
            elif isinstance(field, forms.BooleanField):
                self.initial[name] = value == "true"

    def table_settings(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("private", "rated", "history", "pace")}
        clock = self.cleaned_data["turn_seconds"]
        seconds = None if clock == NO_CLOCK else clock if clock == DEFAULT_CLOCK else int(clock)
        return super().table_settings() | chosen | {"turn_seconds": seconds}

    def clean(self) -> None:
        super().clean()
        if not self.errors and self._bots() >= self._seats():
            self.add_error("bots", "One seat is yours. Choose fewer bots, or more players.")

    def _bots(self) -> int:
        return int(self.cleaned_data["bots"])


def _explained(label: str, explanation: str) -> str:
    return format_html("<span>{} <small>{}</small></span>", label, explanation)


def _as_text(value: OptionValue) -> str:
    return str(value).lower()


def _from_text(option: Option, text: str) -> OptionValue:
    return next(choice.value for choice in option.choices if _as_text(choice.value) == text)
