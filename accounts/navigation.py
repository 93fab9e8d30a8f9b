from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse


def context(request: HttpRequest) -> dict[str, str]:
    """Gives templates `come_back`: the query with which logging in or signing up leads back here.

    On an account page, it passes on where the visitor came from.
    """
    on_account_page = request.path.startswith(reverse("account"))
    back = request.GET.get("next", "/") if on_account_page else request.get_full_path()
    return {"come_back": "" if back == "/" else f"?{urlencode({'next': back})}"}
