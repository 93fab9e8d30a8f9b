import re
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from accounts.entry import Entry


def page_of(request: HttpRequest) -> str:
    """Where to return after logging in. A button's address may be no page, so it is the form's."""
    referrer = re.fullmatch(r"https?://[^/]+(/(?!/).*)", request.headers.get("Referer", ""))
    if request.method == "POST" and referrer:
        return referrer[1]
    return request.get_full_path()


def context(request: HttpRequest) -> dict[str, object]:
    """Gives templates `entry`, and `come_back`: the query with which logging in leads back here.

    On an account page, that passes on where the visitor came from.
    """
    on_account_page = request.path.startswith(reverse("account"))
    back = request.GET.get("next", "/") if on_account_page else page_of(request)
    come_back = "" if back == "/" else f"?{urlencode({'next': back})}"
    return {"entry": Entry(request), "come_back": come_back}
