"""Everything that the site holds about a user, as a zip file made while it is sent."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts import outbox
from accounts.models import RecoveryCode, User
from accounts.signals import export_requested


def zipped_export(user: User) -> Iterator[bytes]:
    files: dict[str, Iterable[str]] = {"account.json": [_account_json(user)]}
    answers: list[tuple[object, Any]] = list(export_requested.send(sender=None, user=user))
    for _, more in answers:
        files.update(more)
    return _zipped(files)


def _account_json(user: User) -> str:
    account = {
        "name": user.display_name,
        "email": user.email,
        "guest": user.is_guest,
        "bot": user.is_bot,
        "joined": user.date_joined,
        "last_login": user.last_login,
        "preferences": user.saved_preferences,
        "shown_online": user.shows_online,
        "moderator": user.is_moderator,
        "decisions_about_you": list(
            user.decisions.values("kind", "name", "new_name", "until", "at")
        ),
        "decisions_made": list(user.decisions_made.values("kind", "at")),
        "names_as_a_guest": list(user.former_guests.values_list("nickname", flat=True)),
        "invitations": list(user.invitations.values("uses_left", "expires_at")),
        "forms_sent": list(user.form_receipts.values("sent_at", "location")),
        "unsent_mail": list(outbox.mail_of(user).values("to", "subject", "created")),
        "sign_in_links": list(user.sign_in_links.values("by_operator", "made_at", "used")),
        "recovery_code": list(RecoveryCode.objects.filter(user=user).values("made_at")),
        "tokens": list(user.tokens.values("name", "created_at", "last_used_on")),
    }
    return json.dumps(account, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False) + "\n"


class _Pipe(io.BytesIO):
    """A file that cannot seek, so that `ZipFile` writes strictly forwards."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def _zipped(files: Mapping[str, Iterable[str]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for filename, pieces in files.items():
            entry = ZipInfo(filename, timezone.now().timetuple()[:6])
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                for piece in pieces:
                    file.write(piece.encode())
                    yield pipe.drain()
    yield pipe.drain()
