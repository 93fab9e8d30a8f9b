from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.forms import TokenForm
from accounts.models import ApiToken
from accounts.resending.policies import when_resent
from accounts.tokens import create_token, revoke_token
from accounts.views.access import UserRequest, accounts_only
from accounts.views.account import posted

MADE_ALREADY = gettext_lazy(
    "That token has been made already, and cannot be shown again. "
    "If you did not copy it, revoke it and make another."
)


@when_resent(MADE_ALREADY)
@accounts_only
def tokens(request: UserRequest) -> HttpResponse:
    """A new token is shown in the answer to its POST: a redirect would mean storing it."""
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        try:
            secret = create_token(request.user, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    response = render(request, "accounts/tokens.html", context)
    if secret:
        response.status_code, response["Location"] = 201, request.path
    return response


@accounts_only
@require_POST
def revoke(request: UserRequest, token_id: int) -> HttpResponse:
    if not ApiToken.objects.filter(pk=token_id).exists():
        messages.info(request, _("That token had been revoked already."))
        return redirect("account-tokens")
    token = get_object_or_404(request.user.tokens, pk=token_id)
    revoke_token(token)
    messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token.name})
    return redirect("account-tokens")
