from urllib.parse import urlencode

from allauth.account import views as allauth
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import entry, recovery
from accounts.adapter import NotInvited
from accounts.forms import SignupForm
from accounts.models import NAME_TAKEN
from accounts.signals import profile_changed, send_on_commit


class SignupView(allauth.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def is_open(self) -> bool:
        entry.keep_invitation(self.request, self.request.GET.get("invitation", ""))
        visitor = entry.Entry(self.request)
        return visitor.may_sign_up and not visitor.ban

    def closed(self) -> HttpResponse:
        is_banned = entry.Entry(self.request).ban  # Every page says so.
        page = "403.html" if is_banned else "account/signup_closed.html"
        return render(self.request, page, status=403)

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
            if not self.user.email:
                recovery.trust(self.request)
                onward = urlencode({"next": response["Location"]})
                response["Location"] = f"{reverse('recovery-code')}?{onward}"
        return response
