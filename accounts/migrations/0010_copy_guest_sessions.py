from typing import Any

from django.db import migrations


def copy_sessions(apps: Any, schema_editor: Any) -> None:
    """A guest whose session is unknown gets no row, and one whose session has gone an empty one."""
    database = schema_editor.connection.alias
    row = apps.get_model("accounts", "GuestSession")
    guests = apps.get_model("accounts", "User").objects.using(database).filter(is_guest=True)
    known = guests.exclude(guest_session=None).values_list("pk", "guest_session")
    rows = [row(user_id=pk, session_id=key or None) for pk, key in known]
    row.objects.using(database).bulk_create(rows, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_getting_back_in")]

    operations = [migrations.RunPython(copy_sessions, migrations.RunPython.noop)]
