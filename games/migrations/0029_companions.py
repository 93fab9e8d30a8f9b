from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_notifications"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="reservation",
            name="one_reservation_a_player",
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_seat_a_player",
        ),
        migrations.AddField(
            model_name="presence",
            name="device",
            field=models.CharField(blank=True, db_default="", default="", max_length=12),
        ),
        migrations.AddField(
            model_name="reservation",
            name="companion",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="It numbers the people added. 0 is the account's owner.",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="device",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The one device that plays here. Blank for all the account's other devices.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="A companion's.", max_length=20
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="name",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="A companion's. They have no user, so nothing of theirs counts for the account.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="companion",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="It numbers the people added. 0 is the account's owner.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="device",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The one device that plays here. Blank for all the account's other devices.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="holding",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A shared device was last turned to this seat.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="A companion's.", max_length=20
            ),
        ),
        migrations.AddConstraint(
            model_name="reservation",
            constraint=models.UniqueConstraint(
                fields=("table", "user", "companion"), name="one_reservation_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "user", "companion"), name="one_seat_a_player"
            ),
        ),
    ]
