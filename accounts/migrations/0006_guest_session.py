import json
import zlib
from contextlib import suppress
from typing import Any

from django.core import signing
from django.db import migrations, models
from django.utils import timezone


def user_of(session: Any) -> Any:
    """Without checking the signature, since a backup may be migrated under another key."""
    payload = session.session_data.partition(":")[0]
    with suppress(ValueError, zlib.error):
        data = signing.b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(data) if payload[:1] == "." else data).get(
            "_auth_user_id"
        )
    return None


def find_sessions(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    guests = apps.get_model("accounts", "User").objects.using(database).filter(is_guest=True)
    sessions = apps.get_model("sessions", "Session").objects.using(database)
    guests.update(guest_session="")
    for session in (
        sessions.filter(expire_date__gt=timezone.now()).order_by("expire_date").iterator()
    ):
        if user_id := user_of(session):
            guests.filter(pk=user_id).update(guest_session=session.pk)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_form_receipts"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="guest_session",
            field=models.CharField(
                editable=False,
                help_text="The key of a guest's one session. Blank if it has gone, and null if unknown.",
                max_length=40,
                null=True,
            ),
        ),
        migrations.RunPython(find_sessions, migrations.RunPython.noop),
    ]
