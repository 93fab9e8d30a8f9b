"""The forms that open a table or change it. Their rules come from the variant's declaration."""

from collections.abc import Iterable, Mapping
from itertools import combinations, product
from typing import Any

from django import forms
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.names import MAX_NICKNAME_LENGTH
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine import InvalidSetup, Option, OptionValue, Variant, rules_for
from games.engine.messages import any_of
from games.models import History, Pace
from games.models.tables import DAY, DAY_CLOCKS
from games.tables.inputs import DEFAULT_CLOCK
from games.tables.setup.table_settings import DEFAULT_TURN_SECONDS, FIELDS, TableSettings

USUAL_LEVEL = "medium"
NO_CLOCK = "none"
USUAL_CLOCKS = (15, 30, 60, 120, 300)
LEVEL_NAMES = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}
PACE_NAMES = {
    Pace.SLOW.value: gettext_lazy("Slow"),
    Pace.NORMAL.value: gettext_lazy("Normal"),
    Pace.FAST.value: gettext_lazy("Fast"),
    Pace.INSTANT.value: gettext_lazy("Instant"),
}
HISTORIES = {
    History.FULL: gettext_lazy("Look back over the whole game whenever you like."),
    History.RECENT: gettext_lazy("A little help, but you must remember the rest."),
    History.LAST: gettext_lazy("As clubs play: it is all in your head."),
}
NOW, OVER_DAYS, LITTLE_ONES = "now", "days", "little"
KINDS = {
    NOW: (gettext_lazy("Now"), gettext_lazy("Everyone plays at the same time.")),
    OVER_DAYS: (gettext_lazy("Over days"), gettext_lazy("Each of you moves when it suits you.")),
    LITTLE_ONES: (gettext_lazy("Little ones"), gettext_lazy("Go Fish in pictures, read aloud")),
}


class Radios(forms.ChoiceField):
    """One choice of a few. Left out of a request, it takes its initial value."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Mapping[str, Any], initial: str, **more: Any) -> None:
        super().__init__(label=label, choices=choices, initial=initial, required=False, **more)

    def to_python(self, value: object) -> str:
        return str(value or self.initial).lower()


class RulesForm(forms.Form):
    """How many seats, and which rules. Any field that is named after a setting sets it."""

    def __init__(self, variant: Variant, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.variant = variant
        counts = {str(count): str(count) for count in variant.seat_counts}
        self.fields["seats"] = Radios(_("Players, counting you"), counts, str(variant.usual_seats))
        if variant.house_seats:
            note = _("With %(counts)s it is a house rule, and the game is not rated.")
            seats = self.fields["seats"]
            seats.help_text = note % {"counts": translated(any_of(variant.house_seats))}
            seats.widget.attrs["data-house-seats"] = " ".join(map(str, variant.house_seats))
        for option in variant.options:
            choices = {
                _as_text(c.value): explained(translated(c.label), translated(c.explanation))
                for c in option.choices
            }
            label = translated(option.label)
            self.fields[option.name] = Radios(label, choices, _as_text(option.default))

    @property
    def option_fields(self) -> Iterable[forms.BoundField]:
        return [self[option.name] for option in self.variant.options]

    @property
    def conflicts(self) -> list[dict[str, Any]]:
        """The pairs of choices that the engine refuses together, for the page to keep apart."""
        found = []
        for one, other in combinations(self.variant.options, 2):
            for first, second in product(one.choices, other.choices):
                pair = {one.name: first.value, other.name: second.value}
                try:
                    rules_for(self.variant.name, self.variant.usual_seats, pair)
                except InvalidSetup as error:
                    choices = [(name, _as_text(value)) for name, value in pair.items()]
                    found.append({"choices": choices, "reason": translated(error.message)})
        return found

    def clean_seats(self) -> int:
        return int(self.cleaned_data["seats"])

    def clean(self) -> None:
        if not self.errors:
            try:
                self.settings()
            except Refusal as refusal:
                raise forms.ValidationError(refusal.detail) from None

    def settings(self, **more: Any) -> TableSettings:
        chosen = {name: value for name, value in self.cleaned_data.items() if name in FIELDS}
        options = {o.name: _from_text(o, self.cleaned_data[o.name]) for o in self.variant.options}
        return TableSettings.checked(variant=self.variant.name, options=options, **chosen, **more)

    def initial_from(self, query: Mapping[str, Any]) -> None:
        """Start from the choices in a link, ignoring any that this game does not offer."""
        for name in self.fields.keys() & query.keys():
            field, value = self.fields[name], _as_text(query[name])
            if isinstance(field, forms.BooleanField):
                self.initial[name] = value == "true"
            elif not isinstance(field, Radios):
                self.initial[name] = query[name]
            elif field.valid_value(value):
                self.initial[name] = value


class GameForm(RulesForm):
    """A game against bots."""

    def __init__(self, variant: Variant, *args: Any, **kwargs: Any) -> None:
        super().__init__(variant, *args, **kwargs)
        self.fields["level"] = Radios(
            _("How good the bots are"),
            LEVEL_NAMES,
            USUAL_LEVEL,
            help_text=_("A child can beat the easy ones. No bot ever sees your cards."),
        )

    def bot_levels(self) -> list[str]:
        bots = int(self.cleaned_data.get("bots", self.cleaned_data["seats"] - 1))
        return [self.cleaned_data["level"]] * bots


class SettingsForm(RulesForm):
    """Every setting. With `current`, it starts from a table's own, however unusual."""

    private = forms.BooleanField(required=False, initial=True)
    rated = forms.BooleanField(required=False)
    late_arrivals = forms.BooleanField(required=False)

    clocks: tuple[int, ...] = USUAL_CLOCKS

    def __init__(
        self, variant: Variant, *args: Any, current: TableSettings | None = None, **kwargs: Any
    ) -> None:
        super().__init__(variant, *args, **kwargs)
        now = current.as_json() if current else {}
        clocks = sorted(s for s in {*self.clocks, now.get("turn_seconds")} if isinstance(s, int))
        self.fields["turn_seconds"] = Radios(
            _("Time for each turn"),
            {DEFAULT_CLOCK: _("Automatic"), NO_CLOCK: _("No clock")}
            | {str(seconds): _duration(seconds) for seconds in clocks},
            DEFAULT_CLOCK,
            widget=forms.Select,
            help_text=_(
                "Automatic gives %(seconds)s seconds with two or more people, and no clock alone "
                "with bots. A rated game between people always has a clock."
            )
            % {"seconds": DEFAULT_TURN_SECONDS},
        )
        paces = {Pace.SLOW, Pace.NORMAL, Pace.FAST, now.get("pace")}
        self.fields["pace"] = Radios(
            _("How fast the bots play"),
            {p: name for p, name in PACE_NAMES.items() if p in paces},
            Pace.NORMAL,
            help_text=_("You can change this during the game."),
        )
        self.fields["history"] = Radios(
            _("Past asks that everyone can see"),
            {h.value: explained(h.label, meaning) for h, meaning in HISTORIES.items()},
            History.FULL,
        )
        self.initial_from(now | (now["options"] if now.get("variant") == variant.name else {}))

    def clean_turn_seconds(self) -> int | str | None:
        clock = self.cleaned_data["turn_seconds"]
        return (
            None if clock == NO_CLOCK else DEFAULT_CLOCK if clock == DEFAULT_CLOCK else int(clock)
        )


class HostsForm(SettingsForm):
    """Unlike a club's tables, a host's may be played over days."""

    clocks = (*USUAL_CLOCKS, *DAY_CLOCKS)


class NewTableForm(SettingsForm, GameForm):
    """It asks what kind of game, and for how many. The rest is folded away."""

    IN_SIGHT = ("kind", "days", "name", "seats")

    name = forms.CharField(
        label=gettext_lazy("Your name"),
        required=False,
        max_length=MAX_NICKNAME_LENGTH,
        help_text=gettext_lazy(
            "What the others will call you. Leave it empty and we will pick one."
        ),
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def __init__(self, variant: Variant, *args: Any, **kwargs: Any) -> None:
        super().__init__(variant, *args, **kwargs)
        kinds = {kind: explained(*words) for kind, words in KINDS.items()}
        self.fields["kind"] = Radios(_("How will you play?"), kinds, NOW)
        days = {str(seconds): _duration(seconds) for seconds in DAY_CLOCKS}
        self.fields["days"] = Radios(_("Time for each move"), days, str(DAY))
        self.fields["turn_seconds"].initial = NO_CLOCK
        self.fields["bots"] = Radios(
            _("How many are bots"),
            {str(count): str(count or _("None")) for count in range(max(variant.seat_counts))},
            "0",
            help_text=_(
                "You can add more later. If bots take every other seat, the game starts now."
            ),
        )

    @property
    def is_unfolded(self) -> bool:
        """Nothing that is wrong is out of sight, and nothing that a link has chosen."""
        folded = [field for field in self if field.name not in self.IN_SIGHT]
        if self.is_bound:
            return bool(self.non_field_errors()) or any(field.errors for field in folded)
        chosen = (field for field in folded if field.name not in ("pace", "level"))  # Remembered.
        return any((field.value() or None) != field.field.initial for field in chosen)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["kind"] == OVER_DAYS:
            self.cleaned_data["turn_seconds"] = int(self.cleaned_data["days"])
        super().clean()
        if not self.errors and len(self.bot_levels()) >= self.cleaned_data["seats"]:
            self.add_error("bots", _("One seat is yours. Choose fewer bots, or more players."))


def _duration(seconds: int) -> str:
    if days := seconds // DAY:
        return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
    if seconds % 60:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    minutes = seconds // 60
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}


def explained(label: str | Promise, explanation: str | Promise) -> str:
    return format_html("<span>{} <small>{}</small></span>", label, explanation)


def _as_text(value: object) -> str:
    return str(value).lower()


def _from_text(option: Option, text: str) -> OptionValue:
    return next(choice.value for choice in option.choices if _as_text(choice.value) == text)
