"""What the pages of several features share: reading a request, and saying no to it."""

from io import BytesIO

import segno
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from accounts.edits import has_changed
from accounts.models import User
from games.common.refusals import CHANGED, Refusal
from games.engine import VARIANTS, Variant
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
        raise Refusal(*CHANGED)


def number(fields: QueryDict, name: str) -> int:
    text = fields.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal("invalid", _('"%(field)s" must be a whole number.', field=name))
    return int(text)


def viewer(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def qr_code(address: str) -> HttpResponse:
    picture = BytesIO()
    segno.make_qr(address, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def chosen_game(request: HttpRequest, usual: str) -> Variant:
    name = request.POST.get("variant") or request.GET.get("variant") or usual
    if name not in VARIANTS:
        raise Http404
    return VARIANTS[name]
