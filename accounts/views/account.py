"""The pages where players look after their own account."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import lifecycle
from accounts.exports import zipped_export
from accounts.forms import ConfirmForm, EmailForm, GuestNameForm, PreferencesForm
from accounts.limits import RateLimit, too_many_requests
from accounts.navigation import next_page
from accounts.preferences import preferences_of, save_preferences
from accounts.resending.policies import idempotent, repeatable
from accounts.streaming import download
from accounts.views.access import UserRequest, accounts_only, players_only

EXPORTS = RateLimit("exports", uses=10, seconds=3600)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@players_only
def overview(request: UserRequest) -> HttpResponse:
    return render(request, "accounts/overview.html")


@idempotent
def preferences(request: HttpRequest) -> HttpResponse:
    """A page of its own, and where a table's script posts a single change."""
    form = PreferencesForm(posted(request), initial=asdict(preferences_of(request)))
    form.watch()
    from_script = not request.accepts("text/html")
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "accounts/preferences.html", {"form": form}, status=status)
    if from_script:
        response = HttpResponse(status=204)
    elif back := next_page(request):
        response = redirect(back)
    else:
        messages.success(request, gettext("Saved."))
        response = redirect("preferences")
    save_preferences(request, response, form.cleaned_data)
    return response


@repeatable
@players_only
def guest_name(request: UserRequest) -> HttpResponse:
    """An account's name is its address and its log-in, so only an operator changes that."""
    if not request.user.is_guest:
        return redirect("account")
    form = GuestNameForm(posted(request), initial={"name": request.user.nickname})
    form.watch()
    if form.is_valid():
        try:
            lifecycle.rename_guest(request.user, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
    if not form.is_valid():
        return render(request, "accounts/name.html", {"form": form})
    messages.success(request, gettext("You are now %(name)s.") % {"name": request.user.nickname})
    return redirect("account")


@accounts_only
@sensitive_post_parameters()
def email(request: UserRequest) -> HttpResponse:
    form = EmailForm(request.user, posted(request), initial={"email": request.user.email})
    form.watch()
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    address = form.cleaned_data["email"]
    if address != request.user.email:  # Or it would have to be confirmed again.
        lifecycle.change_email(request.user, address)
    done = gettext("Your e-mail is now %(address)s.") if address else gettext("E-mail removed.")
    messages.success(request, done % {"address": address})
    return redirect("account")


@accounts_only
@sensitive_post_parameters()
def become_bot(request: UserRequest) -> HttpResponse:
    if request.user.is_bot:
        return redirect("account")
    form = ConfirmForm(request.user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/bot.html", {"form": form})
    lifecycle.mark_as_bot(request.user)
    messages.success(request, gettext("This account is now a bot. Give its program a token."))
    return redirect("account-tokens")


@players_only
@require_safe
def export(request: UserRequest) -> HttpResponseBase:
    if seconds := EXPORTS.spend(str(request.user.pk)):
        return too_many_requests(request, seconds)
    return download(zipped_export(request.user), "application/zip", "my-fish-data.zip")


@players_only
@sensitive_post_parameters()
def delete(request: UserRequest) -> HttpResponse:
    form = ConfirmForm(request.user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    lifecycle.delete_account(request.user)
    logout(request)
    messages.success(request, gettext("Your account has been deleted. Thank you for playing."))
    return redirect("/")
