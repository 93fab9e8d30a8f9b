from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.utils import timezone

WEEK = timedelta(weeks=1)
GAME = ("format", "settings", "bot_level", "round_count")


def make_rules(apps: Any, schema_editor: Any) -> None:
    """Each night used to make the next. The latest, which had yet to, becomes the rule."""
    nights = apps.get_model("games", "Night").objects.exclude(weekly_from=None)
    series = defaultdict(list)
    for night in nights.select_related("club").order_by("starts_at", "pk"):
        series[night.series, night.weekly_from].append(night)
    for rows in series.values():
        if heads := [night for night in rows if night.ended_at is None and not night.repeated]:
            make_rule(apps, heads[-1], rows)


def make_rule(apps: Any, head: Any, rows: list[Any]) -> None:
    zone, now = ZoneInfo(head.club.time_zone), timezone.now()
    first: datetime = head.weekly_from.astimezone(zone).replace(tzinfo=None)

    def number_of(night: Any) -> int:
        return int(round((night.starts_at - head.weekly_from) / WEEK, 0))

    def plan_of(night: Any) -> dict[str, Any]:
        starts = night.starts_at.astimezone(zone).replace(tzinfo=None) - number_of(night) * WEEK
        game = {name: getattr(night, name) for name in GAME}
        return {"name": night.name, "starts": starts.isoformat(), "game": game}

    def time_of(number: int) -> datetime:
        return (first + number * WEEK).replace(tzinfo=zone).astimezone(UTC)

    plan = plan_of(head) | {"starts": first.isoformat()}
    weekly = apps.get_model("games", "WeeklyNight").objects.create(
        pk=rows[0].pk, club=head.club, plan=plan
    )
    # Where a week has two rows, the one that is still on is that week's.
    by_week = {number_of(n): n for n in sorted(rows, key=lambda night: night.ended_at is None)}
    for number, night in by_week.items():
        night.weekly, night.week = weekly, number
        night.save(update_fields=["weekly", "week"])
        differs = {name: value for name, value in plan_of(night).items() if value != plan[name]}
        if night.starts_at == time_of(number):
            differs.pop("starts", None)
        if differs and night.ended_at is None:
            weekly.changes.create(week=number, onward=False, off=False, plan=differs)
    for number in range(max(by_week) + 1):
        night = by_week.get(number)
        skipped = night is None or (night.ended_at and not night.rounds.exists())
        if skipped and time_of(number) > now:
            weekly.changes.create(week=number, onward=False, off=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0030_weekly_rules")]

    operations = [migrations.RunPython(make_rules, migrations.RunPython.noop)]
