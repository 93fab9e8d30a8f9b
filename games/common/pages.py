"""The status and headers of a page that says no."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict

from accounts.edits import has_changed
from games.common.refusals import Refusal
from games.engine.messages import gettext as _


def refusing(response: HttpResponse, error: Refusal | ValidationError) -> HttpResponse:
    """A `ValidationError` is one from `sign_in_guest`."""
    if isinstance(error, Refusal):
        response.status_code, seconds = error.status, error.retry_after
    else:
        seconds = (error.params or {}).get("seconds", 0)
        response.status_code = 429 if seconds else 400
    if seconds:
        response["Retry-After"] = seconds
    return response


def check_unchanged(request: HttpRequest, state: object) -> None:
    """For a button whose form has `{% seen state %}`. Read `state` under the lock that saves it."""
    if has_changed(request, state):
        detail = _("That has changed since you opened the page, so nothing was done. Look again.")
        raise Refusal("changed", detail, 409)


def number(fields: QueryDict, name: str) -> int:
    text = fields.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal("invalid", _('"%(field)s" must be a whole number.', field=name))
    return int(text)
