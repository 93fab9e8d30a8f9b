from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0032_weekly_chains_dropped"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="seat_requests",
            field=models.JSONField(help_text="Each as a `SeatRequest`'s fields.", null=True),
        ),
    ]
