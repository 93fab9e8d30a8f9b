from typing import Any, ClassVar

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import former_names, names, outbox
from accounts.edits import EditForm
from accounts.models import ApiToken, User
from accounts.preferences import CHOICES

PASSWORD_HELP = _("At least 8 characters, and not easy to guess.")


class PlainWords(forms.Form):
    """Gives allauth's fields this site's labels and help, in place of placeholders."""

    wording: ClassVar[dict[str, tuple[Any, Any]]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)
            # A phone would otherwise capitalise and "correct" a name.
            field.widget.attrs.update(autocapitalize="none", spellcheck="false")


class SignupForm(PlainWords, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": (_("Name"), _("Everyone will see it, so leave out your full name. No spaces.")),
        "password1": (_("Password"), PASSWORD_HELP),
        "password2": (_("Password again"), ""),
        "email": (
            _("E-mail (optional)"),
            _("For a forgotten password, and for notifications if you ask."),
        ),
    }
    field_order = list(wording)

    def clean_username(self) -> str:
        name: str = super().clean_username()
        former_names.refuse_any_accounts(name)
        if guest := getattr(get_adapter().request, "guest", None):
            former_names.refuse_own(guest, name)
        return name


class LoginForm(PlainWords, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": (_("Name"), ""), "password": (_("Password"), "")}


class ResetPasswordForm(PlainWords, allauth.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_("E-mail"), "")}

    def clean_email(self) -> str:
        """allauth would pass over a family's other accounts once one has confirmed the address."""
        email: str = super().clean_email()
        self.users = list(User.objects.filter(email__iexact=email, is_active=True))
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        outbox.check_server()
        email: str = super().save(request, **kwargs)
        return email


class NewPasswordForm(PlainWords, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = {
        "password1": (_("New password"), PASSWORD_HELP),
        "password2": (_("New password again"), ""),
    }


class ChangePasswordForm(PlainWords, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": (_("Password now"), ""), **NewPasswordForm.wording}


class ConfirmForm(forms.Form):
    """Asks for the password before a change that matters. A guest has none to give."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        # Through allauth, so that wrong tries count towards the same limit as logging in.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))


class EmailForm(ConfirmForm, EditForm):
    email = forms.EmailField(
        label=_("E-mail"),
        required=False,
        max_length=254,
        help_text=_("Leave it empty to remove your address."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        return email.lower()  # allauth looks addresses up in lower case.


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"),
        max_length=ApiToken._meta.get_field("name").max_length,
        help_text=_("A note to yourself, such as “my Go Fish bot”."),
    )


class GuestNameForm(EditForm):
    name = forms.CharField(
        label=_("Name"),
        widget=forms.TextInput(
            {"autocomplete": "nickname", "maxlength": names.MAX_NICKNAME_LENGTH}
        ),
    )

    def clean_name(self) -> str:
        return names.clean_nickname(self.cleaned_data["name"])


def _preference(name: str, label: Any, help_text: Any = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        help_text=help_text,
        choices=list(CHOICES[name].items()),
        required=False,
        widget=forms.RadioSelect,
    )


class PreferencesForm(EditForm):
    """Every field is optional, so that a page can change one and leave the rest."""

    theme = _preference("theme", _("Colours"), _("Auto follows your device."))
    deck = _preference("deck", _("Suits"), _("With four colours, no two suits look alike."))
    sound = _preference("sound", _("Sound"))
    bot_pace = _preference("bot_pace", _("How fast bots play"), _("For the tables that you open."))
