from typing import Any

from django.db import migrations, models


def keep_the_order(apps: Any, schema_editor: Any) -> None:
    """Games were counted in the order of their ids, so a recount gives the same figures."""
    games = apps.get_model("games", "ClubGame").objects.using(schema_editor.connection.alias)
    games.exclude(status="pending").update(turn=models.F("id"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_projector_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="clubgame",
            name="turn",
            field=models.PositiveIntegerField(
                help_text="Its place in the ladder's order, from when it was first confirmed.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="counted_revision",
            field=models.PositiveIntegerField(default=0, help_text="What the ladder shows."),
        ),
        migrations.AddField(
            model_name="season",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Raised when a counted game changes."
            ),
        ),
        migrations.AddIndex(
            model_name="clubgame",
            index=models.Index(
                condition=models.Q(("status", "pending")),
                fields=["season"],
                name="club_game_to_confirm",
            ),
        ),
        migrations.AddConstraint(
            model_name="clubgame",
            constraint=models.UniqueConstraint(fields=("season", "turn"), name="one_game_a_turn"),
        ),
        migrations.RunPython(keep_the_order, migrations.RunPython.noop),
    ]
