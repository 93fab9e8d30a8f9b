from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import confirming


@never_cache
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """It needs no log-in, and grants none. A mail scanner's visit confirms nothing."""
    address = confirming.address_for(key)
    if address and request.method == "POST":
        address.set_verified()
        messages.success(request, _("%(address)s is confirmed.") % {"address": address.email})
        return redirect("notifications" if request.user == address.user else "/")
    return render(request, "accounts/confirm_email.html", {"address": address})
