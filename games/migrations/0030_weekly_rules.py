import django.db.models.deletion
from django.db import migrations, models

import games.models.weekly


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0029_companions"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="revision",
            field=models.PositiveIntegerField(default=0, help_text="Tells calendars of a change."),
        ),
        migrations.AddField(
            model_name="night",
            name="week",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="CalendarLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=games.models.weekly.new_secret, max_length=32, unique=True
                    ),
                ),
                (
                    "language",
                    models.CharField(help_text="A calendar program asks for none.", max_length=10),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calendar_links",
                        to="games.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WeeklyNight",
            fields=[
                (
                    "id",
                    models.CharField(
                        help_text="That of its first night.",
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "plan",
                    models.JSONField(
                        help_text="`name`, `game`, and `starts`: week 0's time on the club's wall clock."
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Raised by every change."),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="weekly_nights",
                        to="games.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WeekChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("week", models.PositiveIntegerField()),
                ("onward", models.BooleanField(help_text="It holds for every later week too.")),
                (
                    "off",
                    models.BooleanField(
                        help_text="It calls the week off, and leaves its plan alone."
                    ),
                ),
                (
                    "plan",
                    models.JSONField(
                        default=dict, help_text="The parts of the plan that it replaces."
                    ),
                ),
                (
                    "weekly",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.weeklynight",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="night",
            name="weekly",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="nights",
                to="games.weeklynight",
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(fields=("weekly", "week"), name="one_night_a_week"),
        ),
        migrations.AddConstraint(
            model_name="weekchange",
            constraint=models.UniqueConstraint(
                fields=("weekly", "week", "onward", "off"), name="one_change_of_a_kind"
            ),
        ),
    ]
