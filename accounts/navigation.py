import re
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.entry import Entry

_LONGEST_PATH = 500


def page_of(request: HttpRequest) -> str:
    """Where to return after logging in. A button's address may be no page, so it is the form's."""
    referrer = re.fullmatch(r"https?://[^/]+(/(?!/).*)", request.headers.get("Referer", ""))
    if request.method == "POST" and referrer:
        return referrer[1]
    return request.get_full_path()


def next_page(request: HttpRequest, otherwise: str = "") -> str:
    """The path on this site that the request's `next` names."""
    path = request.POST.get("next") or request.GET.get("next") or otherwise
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours and path.isprintable() and len(path) <= _LONGEST_PATH else ""


def context(request: HttpRequest) -> dict[str, object]:
    """Gives templates `entry`, and `come_back`: the query with which logging in leads back here.

    On an account page, that passes on where the visitor came from.
    """
    on_account_page = request.path.startswith(reverse("account"))
    back = request.GET.get("next", "/") if on_account_page else page_of(request)
    come_back = "" if back == "/" else f"?{urlencode({'next': back})}"
    return {"entry": Entry(request), "come_back": come_back}
