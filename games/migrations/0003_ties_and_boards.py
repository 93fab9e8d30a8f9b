"""Mend two copies that are kept for indexes. No result and no rating changes."""

from django.apps.registry import Apps
from django.db import migrations


def mend(apps: Apps, _: object) -> None:
    games = apps.get_model("games", "Game").objects
    games.filter(ending="abandoned", results__outcome="tie").update(tied=True)
    ratings = apps.get_model("games", "Rating").objects
    ratings.filter(pool="people", user__is_bot=True).update(listed=False)


class Migration(migrations.Migration):
    dependencies = (("games", "0002_leaving"),)
    operations = (migrations.RunPython(mend, migrations.RunPython.noop),)
