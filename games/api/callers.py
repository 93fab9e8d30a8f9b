"""Who is calling, and how often they may."""

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.limits import RateLimit, client_address
from accounts.models import ApiToken, User
from accounts.tokens import BadToken, token_from_header
from games.common.refusals import Refusal


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        try:
            token = token_from_header(request.headers.get("Authorization", ""))
        except BadToken as error:
            raise Refusal("bad_token", str(error), 401) from None
        return (token.user, token) if token else None


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except exceptions.PermissionDenied:
            detail = _(
                "Send the %(name)s cookie's value in an X-CSRFToken header, "
                "from a page of this site, or use a token."
            ) % {"name": settings.CSRF_COOKIE_NAME}
            raise Refusal("csrf_failed", detail, 403) from None


def spend(limit: RateLimit, request: Request, cost: int = 1) -> None:
    """Players have an allowance each, wherever they are. Only visitors share their address's."""
    who = request.user.pk or client_address(request)
    if seconds := limit.spend(str(who), cost):
        raise exceptions.Throttled(seconds, _("Too many requests."))


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Made at /accounts/tokens/."}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.callers.SessionAuthentication"
    name = "session"
