from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_reviews_old_column"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="turn_seconds",
            field=models.PositiveIntegerField(help_text="Only for a game by days.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="unseen",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its game by days began or ended without them.",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="by_days",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Follows from the clock. A copy, for the index.",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="turn_seconds",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("unseen", True)), fields=["user"], name="seat_unseen"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("by_days", False)), fields=["status"], name="table_live"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("private", False)),
                fields=["status", "-created_at"],
                name="table_public",
            ),
        ),
    ]
