"""How far someone has got along the course."""

from typing import NamedTuple

from accounts.models import User
from games.models import LessonStep
from games.puzzles.course import Lesson, Path


class LessonProgress(NamedTuple):
    lesson: Lesson
    done: int
    steps: int
    next_step: str | None  # the first that is still to do


class PathProgress(NamedTuple):
    path: Path
    lessons: list[LessonProgress]

    @property
    def done(self) -> int:
        return sum(each.next_step is None for each in self.lessons)

    @property
    def current(self) -> LessonProgress | None:
        return next((each for each in self.lessons if each.next_step), None)


def steps_done(user: User | None) -> set[str]:
    rows = LessonStep.objects.filter(user=user).values_list("step", flat=True)
    return set(rows) if user else set()


def of_lesson(lesson: Lesson, done: set[str]) -> LessonProgress:
    left = [step for step in lesson.steps if step not in done]
    return LessonProgress(
        lesson, len(lesson.steps) - len(left), len(lesson.steps), next(iter(left), None)
    )


def of_path(path: Path, done: set[str]) -> PathProgress:
    return PathProgress(path, [of_lesson(lesson, done) for lesson in path.lessons])
