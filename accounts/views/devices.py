"""Continuing on another device: the page that shows a link, and the page that it opens."""

from urllib.parse import urlencode, urlsplit

import segno
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, login, logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guest_sessions, lifecycle, recovery, sign_in_links
from accounts.limits import RateLimit, too_many_requests
from accounts.mail import is_this_machine
from accounts.models import SignInLink, User
from accounts.navigation import next_page, page_of
from accounts.resending.policies import repeatable
from accounts.sign_in_links import State
from accounts.signals import asked_if_playing_together
from accounts.views.access import UserRequest, players_only

LINKS = RateLimit("sign-in-links", uses=20, seconds=3600)
_KEY = "sign_in_key"  # The session's key for that of the link which this browser last opened.
_MINUTES = sign_in_links.OWN_LASTS.seconds // 60

a_form = require_http_methods(["GET", "HEAD", "POST"])


@repeatable
@players_only
@a_form
def show_link(request: UserRequest) -> HttpResponse:
    """The page's script asks here too, for the `state` of the link that it shows."""
    user = request.user
    leads_to = next_page(request, page_of(request) if "from_here" in request.POST else "")
    if request.method == "POST":
        if seconds := LINKS.spend(str(user.pk)):
            return too_many_requests(request, seconds)
        link = sign_in_links.make_own(user, leads_to)
        return redirect(f"{request.path}?{urlencode({'link': link.pk, 'next': leads_to})}")
    shown = _own_link(user, request.GET.get("link", ""))
    state = sign_in_links.state_of(shown)
    if not request.accepts("text/html"):
        return JsonResponse({"state": state})
    context: dict[str, object] = {"state": state, "onward": leads_to, "minutes": _MINUTES}
    if shown and state == State.OPEN:
        address = request.build_absolute_uri(sign_in_links.path_of(shown))
        context |= {
            "address": address,
            "picture": segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True),
            "is_local": is_this_machine(urlsplit(address).netloc),
        }
    return render(request, "accounts/another_device.html", context)


def _own_link(user: User, number: str) -> SignInLink | None:
    if not (number.isascii() and number.isdigit() and len(number) < 18):
        return None
    return user.sign_in_links.filter(pk=number, by_operator=False).first()


@repeatable
@players_only
@require_POST
def log_out_others(request: UserRequest) -> HttpResponse:
    lifecycle.end_sessions(request.user)
    # The session keeps its key, by which a table knows this device.
    request.session[HASH_SESSION_KEY] = request.user.get_session_auth_hash()
    if request.user.is_guest:
        guest_sessions.note(request, request.user)
    messages.success(request, _("Your other devices are logged out."))
    return redirect("account")


@never_cache
@require_safe
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """No page has the key in its address, so no request names it as its referrer."""
    if sign_in_links.find(key):
        request.session[_KEY] = key
    else:
        request.session.pop(_KEY, None)
    return redirect("sign-in-link")


@never_cache
@a_form
def use_link(request: HttpRequest) -> HttpResponse:
    """Only a POST uses the link up, so a chat app's preview or a mail scanner does not."""
    key = request.session.get(_KEY, "")
    link = sign_in_links.find(key)
    here = request.user if isinstance(request.user, User) else None
    state = sign_in_links.state_of(link)
    is_other = link is not None and here is not None and here != link.user
    together = link is not None and here is not None and _play_together(here, link.user)
    if request.method == "POST" and link and state == State.OPEN and not together:
        if request.POST.get("link") != str(link.pk):  # Another has been opened in another tab.
            messages.error(request, _("You have opened another link since. Look again."))
            return redirect("sign-in-link")
        if sign_in_links.spend(link):
            return _sign_in(request, link, key)
        state = sign_in_links.state_of(sign_in_links.find(key))
    is_open = state == State.OPEN  # An operator's is still of use, for a new password.
    context = {
        "link": link,
        "state": state,
        "is_other": is_other,
        "is_in_already": link and here == link.user and not (link.by_operator and is_open),
        "together": together,
        "minutes": _MINUTES,
    }
    status = 409 if request.method == "POST" else 200
    return render(request, "accounts/sign_in_link.html", context, status=status)


def _play_together(user: User, other: User) -> bool:
    """Then this device would see two hands, and a guest would lose their seat."""
    if user == other:
        return False
    answers = asked_if_playing_together.send(sender=None, user_id=user.pk, other_id=other.pk)
    return any(answer for _receiver, answer in answers)


def _sign_in(request: HttpRequest, link: SignInLink, key: str) -> HttpResponse:
    before, user = request.user, link.user
    is_other = isinstance(before, User) and before != user
    was_guest = isinstance(before, User) and before.is_guest
    if is_other and not was_guest:
        logout(request)
    login(request, user)
    request.session[_KEY] = key  # So that Back can say what happened.
    if is_other and was_guest and before.pk:
        lifecycle.absorb_guest(before.pk, user.pk)
    messages.success(request, _("You are now %(name)s.") % {"name": user.display_name})
    if link.by_operator and not user.is_guest:
        recovery.trust(request)
        if "new_password" in request.POST:
            return redirect("account_set_password")
    return redirect(link.leads_to or "/")
