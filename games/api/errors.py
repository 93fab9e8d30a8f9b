"""One format for every error: `{"code": "not_your_turn", "detail": "It is not your turn yet."}`."""

import logging
from collections.abc import Iterator

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, InternalError, OperationalError
from django.http import Http404, JsonResponse
from rest_framework import exceptions
from rest_framework.settings import api_settings

from games.common import metrics
from games.common.refusals import Refusal
from games.engine import EngineError
from games.engine.messages import gettext as _

logger = logging.getLogger(__name__)

#: For refusals that pass with time but name no time of their own.
DEFAULT_RETRY_SECONDS = {429: 60, 503: 2}


def error_response(error: Exception, context: object = None) -> JsonResponse:
    """DRF's exception handler. It answers for bugs too, so that no client is sent HTML."""
    refusal = _as_refusal(error)
    metrics.REFUSALS.labels(refusal.code).inc()
    said = {"code": refusal.code, "detail": refusal.detail, **refusal.about}
    response = JsonResponse(said, status=refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    named = refusal.retry_after or getattr(error, "wait", None)
    if seconds := named or DEFAULT_RETRY_SECONDS.get(refusal.status):
        response["Retry-After"] = seconds
    return response


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case EngineError():
            return Refusal(error.code, error.message)
        case exceptions.ValidationError():
            return Refusal("invalid", next(_complaints(error.detail)))
        case exceptions.NotAuthenticated():
            return Refusal("not_signed_in", _("Log in, or send a token, to do that."), 401)
        case exceptions.UnsupportedMediaType():
            return Refusal("not_json", _("Send JSON, with Content-Type: application/json."), 415)
        case exceptions.Throttled():
            return Refusal("rate_limited", str(error.detail), 429)
        case exceptions.APIException():
            return Refusal(str(error.get_codes()), str(error.detail), error.status_code)
        case Http404():
            return Refusal("not_found", _("There is nothing at that address."), 404)
        case SuspiciousOperation():
            return Refusal("invalid", _("That request is too large or too odd to read."))
        case OperationalError() | InterfaceError() | InternalError():  # The last: read-only.
            logger.warning("The database is unavailable: %s", error)
            return Refusal("unavailable", _("The site is busy just now. Try again."), 503)
    logger.error("An API request failed", exc_info=error)
    return Refusal("server_error", _("Something went wrong on our side."), 500)


def _complaints(detail: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """DRF's nested errors as sentences, each led by the field at fault."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            named = key != api_settings.NON_FIELD_ERRORS_KEY
            yield from _complaints(inner, (*path, str(key)) if named else path)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _complaints(inner, path)
    else:
        yield f"{'.'.join(path)}: {detail}" if path else str(detail)
