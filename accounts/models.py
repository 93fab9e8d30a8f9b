import secrets
from collections.abc import Iterator
from typing import ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names

NAME_TAKEN = _("Someone already has that name. Choose another.")


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """The user of that name in any letter case. Unlike `iexact`, this uses the index."""
        if not (username.isascii() and username.isprintable()):
            return self.none()
        return self.alias(folded=Lower("username")).filter(folded=username.lower())

    def answering_to(self, username: str) -> models.QuerySet["User"]:
        """As `named`, or else the user who had that name until a moderator changed it."""
        current = self.named(username)
        if current.exists() or not (username.isascii() and username.isprintable()):
            return current
        renamings = Decision.objects.filter(kind=Decision.Kind.RENAMED, name__iexact=username)
        return self.filter(pk__in=renamings.order_by("-id").values("user")[:1])

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.answering_to(username or "").get()


class User(AbstractBaseUser, auth.PermissionsMixin):
    """A person, a guest, or someone's program. The site's own bots have no row here.

    Games refer to these rows for ever, so deleting an account empties its row and keeps it.
    """

    username = models.CharField(
        "name",
        max_length=names.MAX_USERNAME_LENGTH,
        unique=True,
        validators=[names.validate_username],
        error_messages={"unique": NAME_TAKEN},
    )
    nickname = models.CharField(
        max_length=names.MAX_NICKNAME_LENGTH, blank=True, help_text="The name that a guest typed."
    )
    email = models.EmailField("e-mail address", blank=True)
    is_guest = models.BooleanField("guest", default=False)
    is_bot = models.BooleanField("bot", default=False, help_text="A program plays this account.")
    is_active = models.BooleanField("active", default=True, help_text="Off if banned or deleted.")
    is_deleted = models.BooleanField("deleted", default=False)
    is_staff = models.BooleanField("staff", default=False, help_text="May log in to the admin.")
    is_moderator = models.BooleanField(
        "moderator", default=False, db_default=False, help_text="Answers reports, at /moderation/."
    )
    banned_until = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When a timed ban lifts itself."
    )
    shows_online = models.BooleanField(default=True, db_default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    saved_preferences = models.JSONField(default=dict, blank=True)
    session_epoch = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="Raising it ends every session."
    )
    became = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="former_guests",
        help_text="Whom this guest logged in as.",
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = "player"
        constraints = (
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=NAME_TAKEN,
            ),
        )

    def __str__(self) -> str:
        return self.display_name

    def get_session_auth_hash(self) -> str:
        return self._in_this_epoch(super().get_session_auth_hash())

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._in_this_epoch, super().get_session_auth_fallback_hash())

    def _in_this_epoch(self, digest: str) -> str:
        return f"{digest}:{self.session_epoch}" if self.session_epoch else digest

    @property
    def display_name(self) -> str:
        """What pages show. Guests' names are not unique: label them by `is_guest`."""
        if self.is_deleted:
            return names.DELETED_NAME
        return (self.nickname or "Guest") if self.is_guest else self.username

    @property
    def needs_name(self) -> bool:
        """A guest who still goes by a name that the site made up."""
        return self.is_guest and names.is_made_up(self.nickname)

    @property
    def moderates(self) -> bool:
        return self.is_moderator or self.is_superuser

    @property
    def has_page(self) -> bool:
        return self.is_active and not self.is_guest and not self.is_deleted


class GuestSession(models.Model):
    """One device of a guest's. It outlives its session: a guest with no row has unknown ones."""

    user = models.ForeignKey(User, models.CASCADE, related_name="guest_sessions")
    session = models.ForeignKey(
        "sessions.Session",
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="+",
    )

    def __str__(self) -> str:
        return f"guest session {self.pk}"


class SignInLink(models.Model):
    """It logs one browser in as the user. Its key is worked out from this row, and not stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    by_operator = models.BooleanField(default=False)
    operator = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", help_text="None at the command line."
    )
    leads_to = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"sign-in link {self.pk}"


class RecoveryCode(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="recovery_code")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"recovery code {self.pk}"


class ApiToken(models.Model):
    """Lets a program act as a user. Only a hash is stored, and revoking deletes the row."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(max_length=4, editable=False, help_text="The token's last characters.")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True, blank=True)

    class Meta:
        verbose_name = "API token"
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.name


class Decision(models.Model):
    """One line of the record of what moderators and operators have done."""

    class Kind(models.TextChoices):
        RENAMED = "renamed"
        GUEST_RENAMED = "guest_renamed"
        CLUB_RENAMED = "club_renamed"
        NIGHT_RENAMED = "night_renamed"
        BANNED = "banned"
        BAN_LIFTED = "ban_lifted"
        BAN_ENDED = "ban_ended"
        DISMISSED = "dismissed"
        SIGN_IN_LINK = "sign_in_link"

    kind = models.CharField(max_length=20, choices=Kind)
    moderator = models.ForeignKey(User, models.PROTECT, null=True, related_name="decisions_made")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="decisions")
    name = models.CharField(max_length=50, blank=True, help_text="The subject's, at the time.")
    new_name = models.CharField(max_length=50, blank=True)
    until = models.DateTimeField(null=True)
    to_tell = models.BooleanField(default=False, help_text="The user has yet to read of it.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


def new_invitation_code() -> str:
    return secrets.token_hex(10)


class Invitation(models.Model):
    code = models.CharField(max_length=20, unique=True, default=new_invitation_code)
    made_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    uses_left = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class FormReceipt(models.Model):
    """A form that has been sent, so that a copy of it is known. It keeps nothing that was typed."""

    sending = models.CharField(max_length=32, unique=True)
    content = models.CharField(max_length=32, db_index=True)
    browser = models.CharField(max_length=32, db_index=True)
    sent_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)
    location = models.TextField(blank=True, help_text="Where it led, if it was carried out.")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="form_receipts")
    signed_in = models.CharField(
        max_length=32, blank=True, help_text="If it signed the user in, a digest of their log-in."
    )

    def __str__(self) -> str:
        return f"receipt {self.pk}"
