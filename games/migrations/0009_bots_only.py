"""Note which games had no person in them, so that the archive's index can pass them by."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark(apps: Apps, _: object) -> None:
    people = apps.get_model("games", "Result").objects.filter(user__is_bot=False)
    has_person = models.Exists(people.filter(game=models.OuterRef("pk")))
    apps.get_model("games", "Game").objects.filter(~has_person).update(bots_only=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_meeting_people"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_date",
        ),
        migrations.AddField(
            model_name="game",
            name="bots_only",
            field=models.BooleanField(default=False, help_text="No person had a seat at the end."),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "-finished_at",
                    "-table",
                    "variant",
                    "private",
                    "rated",
                    "voided",
                    "ending",
                    "tied",
                    "bots_only",
                ],
                name="game_by_date",
            ),
        ),
        migrations.RunPython(mark, migrations.RunPython.noop),
    ]
