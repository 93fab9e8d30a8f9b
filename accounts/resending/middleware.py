"""Decides whether a form is carried out, and answers the copies that are not."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.messages.storage.base import Message
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import csrf

from accounts.models import FormReceipt
from accounts.resending import receipts, signing_in
from accounts.resending.policies import Policy, policy_of
from accounts.resending.receipts import AGAIN, PAGE_TOKEN

logger = logging.getLogger(__name__)

#: A copy that comes later than this may be meant, so its sender is asked.
A_SLIP = timedelta(minutes=1)
#: The `location` of a form that a script sent, and that was carried out with nothing to show.
NO_CONTENT = "-"


class ResendingMiddleware:
    """It must come after the CSRF check, so that it sees only the site's own forms."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        submission: Submission | None = getattr(request, "submission", None)
        return submission.finish(response) if submission else response

    def process_view(
        self, request: HttpRequest, view: object, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        is_exempt = getattr(view, "csrf_exempt", False)  # The API is, and reads its own body.
        if request.method != "POST" or is_exempt or not request.POST.get(PAGE_TOKEN):
            return None
        submission = Submission(request, policy_of(view))
        request.submission = submission  # type: ignore[attr-defined]
        try:
            return submission.begin()
        except DatabaseError:
            if submission.policy.idempotent:  # It may only set a cookie, and is safe anyway.
                return None
            raise


class Submission:
    """One request that carries a form."""

    def __init__(self, request: HttpRequest, policy: Policy) -> None:
        self.request, self.policy = request, policy
        self.receipt: FormReceipt | None = None
        self.repeatable = policy.repeatable or policy.button in request.POST
        # No browser fills a password in again after Back, and no page may repeat one to ask.
        self.may_ask = not any("password" in name for name in request.POST)
        self.earlier_messages = len(_messages(request))

    def begin(self) -> HttpResponse | None:
        """The answer for a copy, or None if the view is to run."""
        request = self.request
        if self.policy.idempotent and request.user.is_authenticated:
            return None
        digests = receipts.digests_of(request)
        while (receipt := receipts.claim(digests, request.user.pk)) is None:
            if (first := receipts.wait_for(digests)) is None:
                continue
            if not signing_in.catch_up(request, first) or self._is_meant_again(first):
                receipts.release(first)
            elif self.policy.idempotent:
                return None
            elif first.location == NO_CONTENT:
                return HttpResponse(status=204)
            elif first.location and not (self.may_ask and timezone.now() > first.sent_at + A_SLIP):
                return _follow(request, first, self.policy)
            else:
                return _ask(request, first)
        is_meant = self.repeatable or AGAIN in request.POST or not self.may_ask
        earlier = None if is_meant else receipts.look_alike(receipt)
        if earlier and earlier.location != NO_CONTENT:  # A script cannot be asked.
            receipts.release(receipt)
            return _ask(request, earlier)
        self.receipt = receipt
        return None

    def finish(self, response: HttpResponseBase) -> HttpResponseBase:
        try:
            if self.receipt:
                self._record(self.receipt, response)
        except DatabaseError as error:  # The answer is still true. A copy will be asked about.
            logger.warning("A form's receipt was not saved: %s", error)
        wants_a_page = "text/html" in self.request.headers.get("Accept", "text/html")  # No script.
        return _gone(self.request) if response.status_code == 404 and wants_a_page else response

    def _is_meant_again(self, first: FormReceipt) -> bool:
        if self.policy.idempotent:
            return False
        if not first.location:
            return not self.may_ask
        return self.repeatable and (not receipts.is_latest(first) or self.policy.is_used(first))

    def _record(self, receipt: FormReceipt, response: HttpResponseBase) -> None:
        location, outcome = self._done_at(response), signing_in.outcome_of(self.request)
        if self.policy.idempotent:
            is_kept = bool(outcome["signed_in"])
        else:  # After a server error, nobody knows whether it was done.
            is_kept = bool(location) or response.status_code >= 500
        if is_kept:
            receipts.settle(receipt, location=location, **outcome)
        else:
            receipts.release(receipt)

    def _done_at(self, response: HttpResponseBase) -> str:
        """Where the result can be seen, or nothing if the form was refused."""
        if response.status_code == 204:
            return NO_CONTENT
        if not (location := response.get("Location")):
            return ""
        said = _messages(self.request)[self.earlier_messages :]
        target = urlsplit(location)
        gates = reverse("account_login"), reverse("account_signup")
        turned_away = target.path in gates and REDIRECT_FIELD_NAME in parse_qs(target.query)
        return "" if turned_away or any(m.level >= messages.ERROR for m in said) else location


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in replaces the CSRF cookie, so a second tap on "Log in" may fail the check."""
    if request.method == "POST" and request.POST.get(PAGE_TOKEN) and request.user.is_authenticated:
        sending = receipts.digests_of(request).sending
        done = FormReceipt.objects.filter(sending=sending, user=request.user).exclude(location="")
        if first := done.exclude(location=NO_CONTENT).first():
            return _follow(request, first, Policy())
    return csrf.csrf_failure(request, reason)


def _follow(request: HttpRequest, first: FormReceipt, policy: Policy) -> HttpResponse:
    messages.info(request, str(policy.notice))
    return HttpResponseRedirect(first.location)


def _ask(request: HttpRequest, first: FormReceipt) -> HttpResponse:
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in (PAGE_TOKEN, AGAIN)
        for value in values
    ]
    context = {
        "first": first,
        "fields": [*fields, (AGAIN, "yes")],
        "onward": first.location or _page_of(request),
    }
    response = render(request, "accounts/sent_already.html", context)
    add_never_cache_headers(response)
    return response


def _gone(request: HttpRequest) -> HttpResponse:
    """A page offered this form, so what it was about has gone since."""
    messages.warning(request, _("That has gone since you opened the page, so nothing was changed."))
    back = _page_of(request)
    return HttpResponseRedirect("/" if urlsplit(back).path == request.path else back)


def _page_of(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"


def _messages(request: HttpRequest) -> list[Message]:
    """Those that wait to be shown, and go on waiting."""
    storage: Any = messages.get_messages(request)
    were_shown, waiting = storage.used, list(storage)
    storage.used = were_shown
    return waiting
