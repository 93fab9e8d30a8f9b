"""Release 1.0.0 measured a guest's name before normalising it, and SQLite stored any length."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models.functions import Left, Length


def shorten(apps: Apps, _editor: object) -> None:
    users = apps.get_model("accounts", "User").objects.alias(length=Length("nickname"))
    users.filter(length__gt=20).update(nickname=Left("nickname", 20))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_sessions_and_token_forms")]

    operations = [migrations.RunPython(shorten, migrations.RunPython.noop)]
