"""What other sites show is the same for everyone, and follows nobody."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

FOR_OTHER_SITES = ("/embed/", "/previews/")


def without_cookies(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Goes before all that read or set one, so it holds for an error page too."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(FOR_OTHER_SITES):
            return get_response(request)
        request.COOKIES = {}
        response = get_response(request)
        response.cookies.clear()
        return response

    return middleware
