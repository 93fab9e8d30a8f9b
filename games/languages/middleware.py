"""A page is in the account's language, or else the cookie's, or else the browser's.

The API is in English unless its address asks for another language: programs may match on its
sentences, and many send an Accept-Language unknowingly. So is what other sites show.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.languages import saved_language
from games.common.wording import language_asked_for
from games.sharing.middleware import FOR_OTHER_SITES

NOT_NEGOTIATED = ("/api/", "/admin/", *FOR_OTHER_SITES)
# These are the same for every account, or must answer while the database is away.
WITHOUT_ACCOUNT = (*NOT_NEGOTIATED, "/languages/", "/healthz", "/metrics")


def language_of(request: HttpRequest) -> str:
    """It asks nothing of the database, so an error page can use it."""
    if request.path_info.startswith(("/api/v1/", *FOR_OTHER_SITES)):
        return language_asked_for(request.META.get("QUERY_STRING", ""))
    if request.path_info.startswith(NOT_NEGOTIATED):
        return settings.LANGUAGE_CODE
    return getattr(request, "LANGUAGE_CODE", "") or translation.get_language_from_request(request)


class LanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = language_of(request)
        translation.activate(request.LANGUAGE_CODE)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if "Content-Language" not in response:  # Else its address names the language.
            response["Content-Language"] = translation.get_language()
            if not request.path_info.startswith(NOT_NEGOTIATED):
                patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response


class AccountLanguageMiddleware(MiddlewareMixin):
    """Goes after authentication. What fails before that is told in the browser's language."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith(WITHOUT_ACCOUNT):
            return
        if language := saved_language(request.user):
            request.LANGUAGE_CODE = language
            translation.activate(language)
