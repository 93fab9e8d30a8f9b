"""A form may sign someone in. If its answer is lost, so is the cookie, and the copy needs one."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, login
from django.http import HttpRequest
from django.utils import timezone

from accounts import guest_sessions
from accounts.models import FormReceipt, User
from accounts.resending import receipts
from accounts.session_store import SessionStore

OFFERED_FOR = timedelta(minutes=15)


def outcome_of(request: HttpRequest) -> dict[str, object]:
    """For the receipt: who is signed in after the view, and whether the view did that."""
    session = request.session
    user_id = session.get(SESSION_KEY)
    is_new = user_id and session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if is_new:
        session.save()  # A copy that is waiting may need it before the response has left.
    proof = receipts.digest(session.get(HASH_SESSION_KEY)) if is_new else ""
    return {"user_id": user_id, "signed_in": proof}


def catch_up(request: HttpRequest, first: FormReceipt) -> bool:
    """Sign in whoever the first copy did. False if the copy is someone else's."""
    session = request.session
    # The first copy may have ended this session while the second waited.
    is_signed_in = request.user.is_authenticated and session.exists(session.session_key or "")
    if is_signed_in:
        return request.user.pk == first.user_id or _sign_in(request, first)
    return not first.signed_in or _sign_in(request, first)


def _sign_in(request: HttpRequest, first: FormReceipt) -> bool:
    user = User.objects.filter(pk=first.user_id or 0, is_active=True).first()
    if (
        user is None
        or receipts.digest(user.get_session_auth_hash()) != first.signed_in
        or timezone.now() > first.sent_at + OFFERED_FOR
        or not receipts.is_latest(first)  # The browser has moved on, perhaps by logging out.
    ):
        return False
    if not user.is_guest:
        request.session.flush()
        login(request, user)
        return True
    # A session that no browser has would make it seem that the guest can still come back.
    session = SessionStore(guest_sessions.newest_key(user))
    if SESSION_KEY not in session:
        return False
    request.session, request.user, session.modified = session, user, True
    return True
