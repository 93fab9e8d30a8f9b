"""Choosing how to be told, and stopping it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import confirming, outbox
from accounts.mail import site_origin
from accounts.resending.policies import idempotent, repeatable
from accounts.views.access import UserRequest, accounts_only, players_only
from games.common.refusals import Refusal
from games.notifications import keys, mailing, subscriptions
from games.online import looks


@players_only
@require_safe
def overview(request: UserRequest) -> HttpResponse:
    user, here = request.user, request.session.session_key
    others = subscriptions.browsers().filter(user=user).exclude(session_key=here)
    context = {
        "others": len(subscriptions.usable(list(others.select_related("user")))),
        "by_mail": mailing.subscriptions().filter(user=user).exists(),
        "confirmed": confirming.is_confirmed(user),
    }
    return render(request, "notifications/overview.html", context)


@idempotent
@players_only
@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
def this_browser(request: UserRequest) -> HttpResponse:
    """For js/device/push.js. A post with no endpoint turns notifications off."""
    here = request.session.session_key or ""
    if request.method == "GET":
        mine = subscriptions.of_session(here).filter(user=request.user).first()
        state = {"endpoint": mine and mine.endpoint, "failing": bool(mine and mine.failing_since)}
        return JsonResponse({"key": keys.of_the_site().public, **state})
    endpoint, p256dh, auth = (request.POST.get(n, "") for n in ("endpoint", "p256dh", "auth"))
    if not endpoint:
        subscriptions.of_session(here).delete()
        return HttpResponse(status=204)
    origin = f"{request.scheme}://{request.get_host()}"
    try:
        subscriptions.subscribe(request.user, here, origin, endpoint, p256dh, auth)
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
    looks.record_request(request.user.pk, request.POST.get("page", ""))
    return HttpResponse(status=204)


@repeatable
@players_only
@require_POST
def stop_other_browsers(request: UserRequest) -> HttpResponse:
    theirs = subscriptions.browsers().filter(user=request.user)
    theirs.exclude(session_key=request.session.session_key).delete()
    messages.success(request, _("Your other devices will get no more notifications."))
    return redirect("notifications")


@repeatable
@accounts_only
@require_POST
def by_mail(request: UserRequest) -> HttpResponse:
    user = request.user
    if request.POST.get("mail") != "on":
        mailing.unsubscribe(user)
        messages.success(request, _("You will get no more notifications by e-mail."))
    elif not outbox.has_server():
        messages.error(request, _("This site sends no e-mail."))
    elif not user.email:
        return redirect("account-email")
    else:
        mailing.subscribe(user, site_origin(request))
        if confirming.is_confirmed(user):
            messages.success(request, _("Saved."))
        else:
            confirming.ask(request, user)
    return redirect("notifications")


@csrf_exempt  # The key is the proof, and a mail program has no token (RFC 8058).
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """A scanner follows every link in a mail, so only a post counts. RFC 8058 bars a redirect."""
    reader = mailing.holder_of(key)
    if reader and request.method == "POST":
        mailing.unsubscribe(reader)
    context = {"reader": reader, "on": mailing.subscriptions().filter(user=reader).exists()}
    return render(request, "notifications/unsubscribe.html", context, status=200 if reader else 404)


urlpatterns = [
    path("notifications/", overview, name="notifications"),
    path("notifications/browser/", this_browser, name="notify-browser"),
    path("notifications/stop-others/", stop_other_browsers, name="stop-other-browsers"),
    path("notifications/mail/", by_mail, name="notify-by-mail"),
    path("notifications/unsubscribe/<str:key>/", unsubscribe, name="unsubscribe"),
]
