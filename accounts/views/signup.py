from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import render

from accounts import invitations
from accounts.adapter import INVITATION, NotInvited
from accounts.forms import SignupForm
from accounts.models import NAME_TAKEN
from accounts.signals import profile_changed, send_on_commit


class SignupView(allauth.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def is_open(self) -> bool:
        """The session keeps an invitation, so its guest can look round before signing up."""
        if settings.SIGNUP != "invitation":
            return bool(settings.SIGNUP == "open")
        session = self.request.session
        code = self.request.GET.get("invitation") or session.get(INVITATION, "")
        if invited := invitations.with_code(code).exists():
            session[INVITATION] = code
        return invited

    def closed(self) -> HttpResponse:
        context: dict[str, Any] = {"by_invitation": settings.SIGNUP == "invitation"}
        return render(self.request, "account/signup_closed.html", context, status=403)

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # Someone took the name while this password was being hashed.
            form.add_error("username", NAME_TAKEN)
            response = self.form_invalid(form)
        except NotInvited:  # Or the invitation's last use.
            response = self.closed()
        else:
            send_on_commit(profile_changed, user_id=self.user.pk)
        return response
