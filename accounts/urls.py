"""Mounted at /accounts/. Only those of allauth's pages that this site uses are here."""

from allauth.account import views as allauth
from django.urls import path, re_path, reverse_lazy

from accounts import forms
from accounts.views import account, confirming, devices, recovery, tokens
from accounts.views.access import accounts_only, guest_as_visitor
from accounts.views.signup import SignupView

login = allauth.LoginView.as_view(form_class=forms.LoginForm)
change_password = allauth.PasswordChangeView.as_view(form_class=forms.ChangePasswordForm)
reset_password = allauth.PasswordResetView.as_view(form_class=forms.ResetPasswordForm)
new_password = allauth.PasswordResetFromKeyView.as_view(
    form_class=forms.NewPasswordForm, success_url=reverse_lazy("account_login")
)

urlpatterns = [
    path("signup/", guest_as_visitor(SignupView.as_view()), name="account_signup"),
    path("login/", guest_as_visitor(login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", accounts_only(change_password), name="account_change_password"),
    path("password/set/", recovery.set_password, name="account_set_password"),
    path("password/recover/", recovery.use_code, name="recover"),
    path("password/reset/", reset_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        guest_as_visitor(new_password),
        name="account_reset_password_from_key",
    ),
    path("", account.overview, name="account"),
    path("preferences/", account.preferences, name="preferences"),
    path("name/", account.guest_name, name="account-name"),
    path("email/", account.email, name="account-email"),
    path("recovery-code/", recovery.make_code, name="recovery-code"),
    path("devices/", devices.show_link, name="another-device"),
    path("devices/log-out/", devices.log_out_others, name="log-out-others"),
    path("link/", devices.use_link, name="sign-in-link"),
    path("link/<str:key>/", devices.open_link, name="sign-in-link-key"),
    path("confirm-email/<str:key>/", confirming.confirm_email, name="account_confirm_email"),
    path("bot/", account.become_bot, name="account-bot"),
    path("tokens/", tokens.tokens, name="account-tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="account-revoke-token"),
    path("export/", account.export, name="account-export"),
    path("delete/", account.delete, name="account-delete"),
]
