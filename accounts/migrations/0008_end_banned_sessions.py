from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def end_sessions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A ban under 1.0.0 left its user's sessions, which would work again once it was lifted."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.filter(is_active=False).update(session_epoch=F("session_epoch") + 1)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_guest_became")]

    operations = [migrations.RunPython(end_sessions, migrations.RunPython.noop)]
