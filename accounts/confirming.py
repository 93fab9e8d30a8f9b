"""Confirming an address, which the site asks for only before it sends notifications there.

allauth keeps the record and makes the key. Its own page is not used, because that logs out whoever
else is on the device, and a guest could never come back.
"""

from collections.abc import Mapping

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib import messages
from django.db.models import F, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import outbox
from accounts.limits import RateLimit
from accounts.mail import site_origin
from accounts.models import User

KIND = "confirmation"
# Anyone can give a stranger's address. A family may share one.
BY_ACCOUNT = RateLimit("confirmations", uses=3, seconds=3600)
BY_ADDRESS = RateLimit("confirmations-to", uses=10, seconds=24 * 3600)


def confirmed_users() -> QuerySet[User]:
    return User.objects.filter(
        emailaddress__verified=True, emailaddress__email=Lower(F("email")), is_active=True
    )


def is_confirmed(user: User) -> bool:
    return confirmed_users().filter(pk=user.pk).exists()


def ask(request: HttpRequest, user: User) -> None:
    """Mails the link, and tells the next page whether it did."""
    address = user.email.lower()
    if BY_ACCOUNT.spend(str(user.pk)) or BY_ADDRESS.spend(salted_hmac(KIND, address).hexdigest()):
        messages.error(request, _("Several links have been sent already. Try again later."))
        return
    EmailAddress.objects.get_or_create(user=user, email=address)
    path = reverse("account_confirm_email", args=["KEY"]).replace("KEY", outbox.KEY)
    context = {"username": user.username, "link": site_origin(request) + path}
    mail = get_adapter().render_mail("account/email/confirm", address, context)
    outbox.check_server()
    outbox.send(outbox.Letter(user, KIND, mail.subject, mail.body))
    sent = _("A link is on its way to %(address)s. Open it to confirm the address.")
    messages.success(request, sent % {"address": address})


def address_for(key: str) -> EmailAddress | None:
    """None if the key is wrong, old or used, or if the account's address has changed."""
    found = EmailConfirmationHMAC.from_key(key)
    address = found and found.email_address
    return address if address and address.email == address.user.email.lower() else None


def _key_for(user: User, about: Mapping[str, object]) -> str | None:
    address = EmailAddress.objects.filter(
        user=user, email=user.email.lower(), verified=False
    ).first()
    return str(EmailConfirmationHMAC(address).key) if address else None


outbox.key_makers[KIND] = _key_for
