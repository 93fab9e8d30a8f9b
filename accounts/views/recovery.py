"""Making a recovery code, and getting from one to a new password."""

from allauth.account.utils import user_pk_to_url_str
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import recovery
from accounts.forms import ConfirmForm
from accounts.limits import RateLimit, client_address, too_many_requests
from accounts.models import RecoveryCode, User
from accounts.navigation import next_page
from accounts.resending.policies import idempotent, repeatable, when_resent
from accounts.reset_links import KeyGenerator
from accounts.views.access import UserRequest, accounts_only
from accounts.views.account import posted

TRIES = RateLimit("recovery", uses=20, seconds=3600)
MADE_ALREADY = _(
    "That code has been made already, and cannot be shown again. "
    "If you did not write it down, make another."
)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Recovery code"),
        max_length=100,
        help_text=_("Capitals, spaces and dashes do not matter."),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> User:
        if user := recovery.owner_of(self.cleaned_data["code"]):
            return user
        raise forms.ValidationError(
            _("No account has that code. It may be mistyped, used already, or replaced.")
        )


@repeatable
@when_resent(MADE_ALREADY)
@accounts_only
@sensitive_post_parameters()
def make_code(request: UserRequest) -> HttpResponse:
    """The code is shown in the answer to its POST: a redirect would mean storing it."""
    form = ConfirmForm(request.user, posted(request))
    if recovery.is_trusted(request):
        del form.fields["password"]
    onward = {"onward": next_page(request)}
    if not form.is_valid():
        current = RecoveryCode.objects.filter(user=request.user).first()
        context = {"form": form, "current": current} | onward
        return render(request, "accounts/recovery_code.html", context)
    shown = {"code": recovery.make_code(request.user)} | onward
    response = render(request, "accounts/recovery_code_made.html", shown, status=201)
    response["Location"] = request.get_full_path()
    return response


@idempotent
@never_cache
@sensitive_post_parameters()
def use_code(request: HttpRequest) -> HttpResponse:
    """The new password is what ends the code, so someone who is interrupted can start again."""
    if request.method == "POST" and (seconds := TRIES.spend(client_address(request))):
        return too_many_requests(request, seconds)
    form = CodeForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/recover.html", {"form": form})
    return _to_new_password(form.cleaned_data["code"])


@never_cache
@require_safe
def set_password(request: HttpRequest) -> HttpResponse:
    """For an account that has no password to give. allauth sends here one that has none at all."""
    user = request.user
    if isinstance(user, User) and not user.is_guest and recovery.is_trusted(request):
        return _to_new_password(user)
    return redirect("account_reset_password")


def _to_new_password(user: User) -> HttpResponse:
    key = user_pk_to_url_str(user), KeyGenerator().make_token(user)
    return redirect("account_reset_password_from_key", *key)
