"""What an operator can do to a player: rename, ban, set a new password, and let them in."""

from typing import Any, cast

from allauth.account.admin import EmailAddress
from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from post_office import admin as post_office

from accounts import lifecycle, names, recovery, sanctions, sign_in_links
from accounts.adapter import forget_wrong_passwords
from accounts.edits import EditForm
from accounts.mail import site_origin
from accounts.models import User
from accounts.signals import profile_changed, send_on_commit

# The admin's own log-in page has no rate limit, so staff use the site's.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = settings.SITE_NAME
# A player has one address, edited with the rest of their account.
admin.site.unregister(EmailAddress)
# Whoever could edit waiting mail could have a link sent elsewhere. The first page shows its state.
admin.site.unregister(
    [post_office.Attachment, post_office.Email, post_office.EmailTemplate, post_office.Log]
)


class PlayerForm(UserChangeForm, EditForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()  # Or saving an old page would lift a ban that was made since.

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if not (self.instance.is_staff or User.objects.named(name).exists()):
            names.refuse_reserved(name)
        return name

    def clean_nickname(self) -> str:
        name: str = self.cleaned_data["nickname"]
        return name if name == self.instance.nickname else names.clean_nickname(name)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    list_display = ("__str__", "email", "is_guest", "is_bot", "is_active", "date_joined")
    list_filter = ("is_active", "is_guest", "is_bot", "is_deleted", "is_moderator", "is_staff")
    search_fields = ("username", "nickname", "email")
    ordering = ("-id",)
    actions = ("ban", "lift_ban", "make_sign_in_link")
    fieldsets = (
        (None, {"fields": ("username", "nickname", "email", "password")}),
        ("Standing", {"fields": ("is_active", "banned_until", "is_bot", "is_guest", "is_deleted")}),
        ("Staff", {"fields": ("is_moderator", "is_staff", "is_superuser", "groups")}),
        ("Dates", {"fields": ("date_joined", "last_login")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["is_guest", "is_deleted", "banned_until", "date_joined", "last_login"]
        if not getattr(request.user, "is_superuser", False):
            fixed += ["is_moderator", "is_staff", "is_superuser", "groups"]
        if obj is not None:
            fixed += ["username", "email", "is_bot"] if obj.is_guest else ["nickname"]
        return fixed

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """A deleted account is nobody's to bring back, and only a superuser edits staff."""
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or _may_manage(request, obj))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter in the address could spell out a secret, a letter at a time."""
        is_secret = lookup.startswith(("guest_sessions", "recovery_code", "password"))
        return not is_secret and super().lookup_allowed(lookup, value, request)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # Games refer to the row.

    def save_model(
        self, request: HttpRequest, obj: User, form: "ModelForm[User]", change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            lifecycle.change_email(obj, obj.email.lower())
        for field in {"username", "nickname"}.intersection(form.changed_data if change else ()):
            sanctions.record_renaming(_operator(request), obj, form.initial[field])
        if "is_active" not in form.changed_data:
            send_on_commit(profile_changed, user_id=obj.pk)
        elif obj.is_active:
            sanctions.lift_ban(_operator(request), obj)
        else:
            sanctions.ban(_operator(request), obj)

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().user_change_password(request, *args, **kwargs)
        if response.status_code == 302:
            user = User.objects.get(pk=kwargs["id"])
            lifecycle.shut_out_others(user)
            recovery.end_code(user)
            forget_wrong_passwords(user)
        return response

    @admin.action(description="Ban the selected players", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        others = queryset.filter(is_active=True).exclude(pk=request.user.pk or 0)
        users = [user for user in others if _may_manage(request, user)]
        for user in users:
            sanctions.ban(_operator(request), user)
            self.log_change(request, user, "Banned.")
        self.message_user(request, f"Players banned: {len(users)}.")

    @admin.action(description="Lift the ban on the selected players", permissions=["change"])
    def lift_ban(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        users = [user for user in queryset.filter(is_active=False) if _may_manage(request, user)]
        for user in users:
            sanctions.lift_ban(_operator(request), user)
            self.log_change(request, user, "Ban lifted.")
        self.message_user(request, f"Bans lifted: {len(users)}.")

    @admin.action(description="Make a sign-in link for the selected player", permissions=["change"])
    def make_sign_in_link(
        self, request: HttpRequest, queryset: QuerySet[User]
    ) -> HttpResponse | None:
        user, *others = queryset[:2] or [None]
        try:
            if user is None or others:
                raise sign_in_links.NotAllowed("Select one player.")
            link = sign_in_links.make_as_operator(_operator(request), user)
        except sign_in_links.NotAllowed as error:
            self.message_user(request, str(error), messages.ERROR)
            return None
        self.log_change(request, user, "Sign-in link made.")
        address = site_origin(request) + sign_in_links.path_of(link)
        own = {"title": "Sign-in link", "player": user, "address": address}
        context = self.admin_site.each_context(request) | own
        return render(request, "admin/sign_in_link.html", context)


def _operator(request: HttpRequest) -> User:
    return cast(User, request.user)


def _may_manage(request: HttpRequest, user: User) -> bool:
    is_operator = user.is_staff or user.moderates
    return not user.is_deleted and (getattr(request.user, "is_superuser", False) or not is_operator)
