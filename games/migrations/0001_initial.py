import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.tables.new_table_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "seq",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises by one with each change."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("variant", models.CharField(max_length=20)),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(default=dict)),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("deal", models.JSONField(editable=False, null=True)),
                (
                    "barred",
                    models.JSONField(
                        default=list, help_text="Ids of the users whom the host removed."
                    ),
                ),
                ("private", models.BooleanField(default=False)),
                ("turn_seconds", models.PositiveSmallIntegerField(null=True)),
                (
                    "default_clock",
                    models.BooleanField(default=True, help_text="The host chose no clock setting."),
                ),
                (
                    "history",
                    models.CharField(
                        choices=[
                            ("full", "Every ask"),
                            ("recent", "The last three asks"),
                            ("last", "Only the last ask"),
                        ],
                        default="full",
                        max_length=6,
                    ),
                ),
                (
                    "pace",
                    models.CharField(
                        choices=[
                            ("slow", "Slow"),
                            ("normal", "Normal"),
                            ("fast", "Fast"),
                            ("instant", "Instant"),
                        ],
                        default="normal",
                        max_length=7,
                    ),
                ),
                ("opened_as_rated", models.BooleanField(default=False)),
                (
                    "unrated_reason",
                    models.CharField(blank=True, help_text="Empty if rated.", max_length=200),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots")],
                        default="people",
                        max_length=6,
                    ),
                ),
                (
                    "practice",
                    models.BooleanField(default=False, help_text="Began from a replay's position."),
                ),
                ("coached", models.BooleanField(default=False)),
                (
                    "turn",
                    models.PositiveSmallIntegerField(
                        help_text="A copy, for lists of tables.", null=True
                    ),
                ),
                (
                    "moved_seq",
                    models.PositiveIntegerField(
                        default=0, help_text="The seq of the deal or last move."
                    ),
                ),
                ("moved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField(null=True)),
                (
                    "extended",
                    models.BooleanField(
                        default=False, help_text="A claim has lengthened this turn."
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When the runner next looks at this table.", null=True
                    ),
                ),
                (
                    "resting",
                    models.BooleanField(
                        default=False, help_text="Waiting for a player to come back."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(null=True)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Figures",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("variant", models.CharField(max_length=20)),
                ("finished_at", models.DateTimeField()),
                ("asks", models.PositiveIntegerField()),
                ("hits", models.PositiveIntegerField()),
                ("expected_hits", models.FloatField()),
                ("sure_offered", models.PositiveIntegerField()),
                ("sure_taken", models.PositiveIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="figures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "figures",
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="game",
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("variant", models.CharField(max_length=20)),
                ("finished_at", models.DateTimeField()),
                (
                    "ending",
                    models.CharField(
                        choices=[
                            ("complete", "Played to the end"),
                            ("decided", "One team could not be caught"),
                            ("stalled", "Scored as it stood"),
                            ("resignation", "Won by resignation"),
                            ("abandoned", "Abandoned"),
                        ],
                        max_length=11,
                    ),
                ),
                ("moves", models.PositiveIntegerField()),
                ("private", models.BooleanField()),
                ("rated", models.BooleanField()),
                (
                    "pool",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots")], max_length=6
                    ),
                ),
                (
                    "voided",
                    models.BooleanField(
                        default=False, help_text="An operator took back its ratings."
                    ),
                ),
                (
                    "rating_order",
                    models.PositiveBigIntegerField(
                        editable=False,
                        help_text="Ratings were applied in this order.",
                        null=True,
                        unique=True,
                    ),
                ),
                (
                    "assisted",
                    models.BooleanField(
                        default=False,
                        help_text="Coached, or begun from a replay: left out of players' figures.",
                    ),
                ),
                (
                    "tied",
                    models.BooleanField(default=False, help_text="Some seat's outcome is a tie."),
                ),
                (
                    "review_version",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The version of the review last made, or given up on."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seq",
                    models.PositiveIntegerField(help_text="The table's seq once this was played."),
                ),
                ("data", models.JSONField(help_text="As the replay format has it.")),
                (
                    "made_by",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("bot", "Bot"),
                            ("timeout", "Timeout"),
                            ("replay", "Copied from a replay"),
                        ],
                        max_length=7,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("connection", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("is_socket", models.BooleanField()),
                ("until", models.DateTimeField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to="games.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=20)),
                (
                    "pool",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots")], max_length=6
                    ),
                ),
                ("value", models.FloatField(default=1500.0)),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("ties", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                (
                    "opponents",
                    models.JSONField(default=list, help_text="Ids of the first few people faced."),
                ),
                (
                    "played_at",
                    models.DateTimeField(
                        default=datetime.datetime(1970, 1, 1, 0, 0, tzinfo=datetime.UTC)
                    ),
                ),
                (
                    "ranked_until",
                    models.DateTimeField(
                        default=datetime.datetime(1970, 1, 1, 0, 0, tzinfo=datetime.UTC),
                        help_text="In 1970 while provisional.",
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(
                        default=True, help_text="A copy of the account's is_active."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot_level", models.CharField(blank=True, max_length=10)),
                (
                    "stand_in",
                    models.BooleanField(
                        default=False, help_text="A bot is holding this person's seat."
                    ),
                ),
                ("resigned", models.BooleanField(default=False)),
                ("timeouts", models.PositiveSmallIntegerField(default=0, help_text="In a row.")),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "version",
                    models.PositiveSmallIntegerField(
                        help_text="Of the review that is stored or due."
                    ),
                ),
                (
                    "data",
                    models.JSONField(help_text="Names no player, since names change.", null=True),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("claimed_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField(help_text="The team, or else the seat.")),
                ("bot_level", models.CharField(blank=True, max_length=10)),
                (
                    "bot_rating",
                    models.FloatField(
                        help_text="What the bot counted as, in a rated game.", null=True
                    ),
                ),
                ("score", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[("win", "Win"), ("tie", "Tie"), ("loss", "Loss")], max_length=4
                    ),
                ),
                ("leaver", models.BooleanField(default=False)),
                (
                    "finished_at",
                    models.DateTimeField(
                        help_text="A copy, so that one index pages a player's games."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                (
                    "played_at",
                    models.DateTimeField(
                        help_text="Rises strictly within a rating, so it orders them."
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.rating",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.game",
                    ),
                ),
            ],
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
                ],
                name="game_by_date",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("assisted", False)),
                fields=["review_version", "-finished_at"],
                name="game_to_review",
            ),
        ),
        migrations.AddField(
            model_name="figures",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="figures",
                to="games.game",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "-created_at"], name="table_by_status"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="table_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(fields=("table", "seq"), name="one_action_a_seq"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["variant", "pool", "-value", "user", "ranked_until"],
                name="rating_board",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["variant", "pool", "ranked_until", "value"],
                name="rating_board_count",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("user", "variant", "pool"), name="one_rating_a_board"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot_level", ""), ("user__isnull", False)),
                    models.Q(("user__isnull", True), models.Q(("bot_level", ""), _negated=True)),
                    _connector="OR",
                ),
                name="seat_has_user_or_bot",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "-finished_at", "-game"], name="result_by_player"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_result_a_seat"),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["rating", "played_at"], name="change_by_time"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("game", "rating"), name="one_change_a_game"),
        ),
        migrations.AddIndex(
            model_name="figures",
            index=models.Index(fields=["user", "-finished_at"], name="figures_by_player"),
        ),
        migrations.AddConstraint(
            model_name="figures",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="figures_per_seat"),
        ),
    ]
