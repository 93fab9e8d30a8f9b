"""The course: for each family of games, a path of lessons whose steps are puzzles."""

from games.engine import VARIANTS

from . import quartets, teams
from .steps import TOLD, Lesson, Path, Step

PATHS = {"quartets": quartets.PATH, "teams": teams.PATH}
LESSONS = {lesson.slug: lesson for path in PATHS.values() for lesson in path.lessons}
STEPS = {name: step for lesson in LESSONS.values() for name, step in lesson.steps.items()}
LESSON_OF = {name: lesson for lesson in LESSONS.values() for name in lesson.steps}

__all__ = ["LESSONS", "LESSON_OF", "PATHS", "STEPS", "TOLD", "Lesson", "Path", "Step", "lesson_for"]


def lesson_for(variant: str, theme: str) -> Lesson | None:
    """The one that someone who plays this game should take, for a lapse of this theme.

    A miss gives away the turn in Authors just as it does with teams, so they share that lesson.
    """
    lessons = (*PATHS[VARIANTS[variant].family].lessons, LESSONS["turn"])
    return next((each for each in lessons if each.theme == theme), None)
