from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from games.common.wording import language_asked_for

NOT_NEGOTIATED = ("/api/", "/admin/")


class LanguageMiddleware(LocaleMiddleware):
    """Pages follow the browser. The API is in English unless its address asks for another language.

    Programs may match on the API's sentences, and many send an Accept-Language unknowingly.
    """

    def process_request(self, request: HttpRequest) -> None:
        if not request.path_info.startswith(NOT_NEGOTIATED):
            super().process_request(request)
        elif request.path_info.startswith("/api/v1/"):
            translation.activate(language_asked_for(request.META.get("QUERY_STRING", "")))
        else:
            translation.activate(settings.LANGUAGE_CODE)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.path_info.startswith(NOT_NEGOTIATED):
            response.headers.setdefault("Content-Language", translation.get_language())
        elif "Content-Language" not in response:  # Else its address names the language.
            super().process_response(request, response)
        return response
