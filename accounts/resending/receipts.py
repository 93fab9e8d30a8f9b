"""Stored receipts for the forms that have been sent. No transaction here spans a view."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Max, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.edits import SEEN
from accounts.models import FormReceipt, User
from accounts.slow_work import Semaphore, step_aside

#: Django masks the CSRF token anew for every page, so it also says which page a form is from.
PAGE_TOKEN = "csrfmiddlewaretoken"
AGAIN = "meant_again"  # The person was asked, and said yes.
#: These may differ when Back fetches a form anew. A visitor who became a guest has no `nickname`.
_INCIDENTAL = {PAGE_TOKEN, AGAIN, SEEN, "next", "nickname"}

KEPT_FOR = timedelta(days=1)
MOST_KEPT = 100_000
LONGEST_WAIT = timedelta(seconds=15)
_POLL_SECONDS = 0.05
_room = Semaphore(16)  # Each copy that waits keeps a thread.


class Digests(NamedTuple):
    """Each covers a secret that only the browser keeps, so none can be matched to a password."""

    sending: str  # these values, from this very page
    content: str  # these values, from any page in this browser
    browser: str


def digests_of(request: HttpRequest) -> Digests:
    browser, address = request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""), request.get_full_path()
    fields = sorted(request.POST.lists())
    content = [(name, values) for name, values in fields if name not in _INCIDENTAL and any(values)]
    return Digests(digest(address, fields), digest(browser, request.path, content), digest(browser))


def digest(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()[:32]


def claim(digests: Digests, user_id: int | None) -> FormReceipt | None:
    """The right to carry a form out, which of any number of copies only one gets."""
    try:
        with transaction.atomic():
            return FormReceipt.objects.create(**digests._asdict(), user_id=user_id)
    except IntegrityError:
        if user_id and not User.objects.filter(pk=user_id).exists():
            raise  # No copy is to blame, so there is none to wait for.
        return None


def wait_for(digests: Digests) -> FormReceipt | None:
    """The first copy's receipt, once it has an answer or is overdue. None if it was refused."""
    while receipt := FormReceipt.objects.filter(sending=digests.sending).first():
        if receipt.answered_at or timezone.now() > receipt.sent_at + LONGEST_WAIT:
            return receipt
        with _room.take():
            step_aside()
            time.sleep(_POLL_SECONDS)
    return None


def look_alike(receipt: FormReceipt) -> FormReceipt | None:
    """The same values from another page: what Back sends, if it has fetched the form anew."""
    same = FormReceipt.objects.filter(content=receipt.content).exclude(pk=receipt.pk)
    return same.filter(user=receipt.user_id).order_by("pk").last()


def is_latest(receipt: FormReceipt) -> bool:
    return not FormReceipt.objects.filter(browser=receipt.browser, pk__gt=receipt.pk).exists()


def settle(receipt: FormReceipt, **outcome: object) -> None:
    FormReceipt.objects.filter(pk=receipt.pk).update(answered_at=timezone.now(), **outcome)


def release(receipt: FormReceipt) -> None:
    FormReceipt.objects.filter(pk=receipt.pk).delete()


def clean_up() -> None:
    newest = FormReceipt.objects.aggregate(pk=Max("pk", default=0))["pk"]
    old = Q(sent_at__lt=timezone.now() - KEPT_FOR) | Q(pk__lte=newest - MOST_KEPT)
    FormReceipt.objects.filter(old).delete()
