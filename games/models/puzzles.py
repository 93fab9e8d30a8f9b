"""Puzzles, the games that they come from, and how people have done at them."""

from django.conf import settings
from django.db import models

from games.elo import START
from games.models.games import Game


class PuzzleSource(models.Model):
    """A game that has been searched for puzzles: one played here, or one of the bots' stock."""

    id = models.CharField(max_length=24, primary_key=True)
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="puzzle_source")
    replay = models.JSONField(null=True, help_text="Only of a game that was not played here.")
    failures = models.PositiveIntegerField(default=0, db_default=0)
    retry_at = models.DateTimeField(null=True, help_text="Set while its search has only failed.")

    def __str__(self) -> str:
        return self.id


class Puzzle(models.Model):
    #: In place of a theme: it has yet to be made again by today's judge, or would not be made.
    OUTDATED, WITHDRAWN = "outdated", "withdrawn"

    id = models.CharField(max_length=12, primary_key=True)
    source = models.ForeignKey(PuzzleSource, models.CASCADE, related_name="puzzles")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="mistakes",
        help_text="Whose mistake it is. Nobody else may see it.",
    )
    variant = models.CharField(max_length=20, db_default="")
    theme = models.CharField(max_length=12, db_default=OUTDATED)
    kind = models.CharField(max_length=16)
    position = models.PositiveIntegerField(help_text="The solver moves after this many moves.")
    start = models.PositiveIntegerField(help_text="The position from which the solver watches.")
    solutions = models.JSONField()
    proofs = models.JSONField()
    rating = models.FloatField()
    attempts = models.PositiveIntegerField(default=0, help_text="Those that moved its rating.")

    class Meta:
        indexes = (
            models.Index(fields=["rating"], name="puzzle_by_rating"),
            models.Index(fields=["theme", "variant", "rating"], name="puzzle_by_theme"),
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Solver(models.Model):
    """Someone's puzzle rating. It keeps a guest who has one from being deleted as stale."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="solver")
    rating = models.FloatField(default=START)
    attempts = models.PositiveIntegerField(default=0, help_text="Those that were rated.")
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = (models.Index(fields=["-rating"], name="solver_by_rating"),)

    def __str__(self) -> str:
        return f"puzzle rating of {self.user_id}"


class PuzzleAttempt(models.Model):
    """Someone's first answer to a puzzle."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="first_answers")
    correct = models.BooleanField()
    change = models.FloatField(null=True, help_text="To the solver's rating; null if unrated.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_answer"),)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.puzzle_id}"


class DailyPuzzle(models.Model):
    day = models.DateField(primary_key=True, help_text="By each solver's own calendar.")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="days")

    def __str__(self) -> str:
        return f"puzzle of {self.day}"


class DailyResult(models.Model):
    """Someone's first answer to a day's puzzle on that day."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_results", db_index=False
    )
    day = models.DateField()
    correct = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "day"], name="one_result_a_day"),)

    def __str__(self) -> str:
        return f"{self.user_id} on {self.day}"


class LessonStep(models.Model):
    """A step of the course that someone has got right. It keeps a guest from being deleted."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="lesson_steps", db_index=False
    )
    step = models.CharField(max_length=32)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "step"], name="step_done_once"),)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.step}"
