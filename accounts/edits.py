"""Keeps a form on an old page from overwriting a change that has been made since.

A page sends back, in `seen`, a mark of the state that it showed. A program need send none. Where
others can change that state, check it and save under one lock.
"""

import json
import re
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.formats import localize
from django.utils.html import format_html, strip_tags
from django.utils.translation import gettext as _

SEEN = "seen"
_STATE = ""  # In a form's `seen`, the one key that is no field's name.


def mark(state: object) -> str:
    """For any value that JSON can hold, with `str` for the rest. It gives nothing away."""
    text = json.dumps(state, sort_keys=True, default=str)
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:16]


def seen_input(value: str) -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', SEEN, value)


def has_changed(request: HttpRequest, state: object) -> bool:
    """For a button whose form has `{% seen state %}`."""
    return SEEN in request.POST and request.POST[SEEN] != mark(state)


class EditForm(forms.Form):
    """A form that starts from stored values. Call `watch`, and render `{{ form.seen }}`."""

    seen = ""
    is_stale = False

    def watch(self, state: object = None) -> None:
        """Call this once `initial` holds the stored values. `state` stands for them, if given.

        If they have changed, the form is invalid and says how. It keeps what the person typed,
        takes the new value of each field that they left alone, and can then be sent again.
        """
        stored = {each.name: _as_sent(each) for each in self if not each.field.disabled}
        version = mark(stored if state is None else state)
        shown = {name: values for name, values in stored.items() if values}
        self.seen = seen_input(json.dumps(shown | {_STATE: version}, separators=(",", ":")))
        if SEEN not in self.data or (was := _parsed(self.data[SEEN])).get(_STATE) == version:
            return
        data: QueryDict = self.data.copy()  # type: ignore[attr-defined]
        sent = {name: [value for value in data.getlist(name) if value] for name in stored}
        changed = [name for name in stored if was and was.get(name, []) != stored[name]]
        if state is None and changed and all(sent[name] == stored[name] for name in changed):
            return  # They want what is there already.
        for name in changed:
            if sent[name] == was.get(name, []):
                data.setlist(name, stored[name])
        self.is_stale = True
        self.data = data
        self.add_error(
            None,
            _(
                "This was changed after you opened the page, so nothing was saved. "
                "Check the form, and save it again if it is still right."
            ),
        )
        for name in changed:
            self.add_error(name, _what_it_is_now(self[name], ", ".join(stored[name])))


def _parsed(seen: str) -> dict[str, object]:
    try:
        was = json.loads(seen)
    except (ValueError, RecursionError):
        return {}
    return was if isinstance(was, dict) else {}


def _as_sent(field: forms.BoundField) -> list[str]:
    """What a browser would send for the field's stored value."""
    if isinstance(field.field, forms.BooleanField):
        return ["on"] if field.initial else []
    value: Any = field.field.widget.format_value(field.field.prepare_value(field.initial))
    return [each for each in (value if isinstance(value, list) else [value]) if each]


def _what_it_is_now(field: forms.BoundField, text: str) -> str:
    if isinstance(field.field, forms.BooleanField):
        return _("Meanwhile this was turned on.") if text else _("Meanwhile this was turned off.")
    labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
    if text in labels:
        shown = strip_tags(re.sub("<small>.*</small>", "", str(labels[text]))).strip()
    elif text:
        shown = localize(field.field.prepare_value(field.initial))
    else:
        return _("Meanwhile this was cleared.")
    return _("Meanwhile this was changed to “%(value)s”.") % {"value": shown}
