from django.db import migrations

from games.models.fields import CompressedJSONField


class Migration(migrations.Migration):
    dependencies = (("games", "0018_who_is_free"),)

    operations = (
        migrations.RenameField("review", "data", "plain"),
        migrations.AddField(
            "review",
            "data",
            CompressedJSONField(null=True, help_text="Names no player, since names change."),
        ),
    )
