"""A weekly night as releases up to 1.1 stored it: a chain, in which each night made the next."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar

YESTERDAY = datetime.now(ZoneInfo("Europe/London")) - timedelta(days=1)
FIRST = YESTERDAY.replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(weeks=30)


def week(number):
    return (FIRST + timedelta(weeks=number)).astimezone(UTC)


def store_in(database):
    """Yesterday's is over, the next two were called off, and the one after has a new name."""
    stored = {number: str(week(number).replace(tzinfo=None)) for number in (0, 30, 31, 32, 33)}
    with closing(sqlite3.connect(database)) as connection, connection:
        for number, at in stored.items():
            is_last = number == 33
            connection.execute(
                "INSERT INTO games_night (id, name, starts_at, opens_at, ended_at, weekly_from,"
                " repeated, series, club_id, format, settings, bot_level)"
                " SELECT ?, ?, ?, ?, ?, ?, ?, 'chain', club_id, format, settings, bot_level"
                " FROM games_night WHERE weekly_from IS NULL",
                (
                    *(f"week{number}", "Owls" if is_last else "Larks", at, at),
                    *(None if is_last else stored[30], stored[0], not is_last),
                ),
            )


def check_in(owner, club):
    page = owner.get(f"/clubs/{club}/weekly/week0/").text
    assert (page.count("Put it back"), page.count("Owls"), page.count("Changed")) == (2, 11, 0)
    events = owner.get(f"/api/v1/clubs/{club}/").json()["events"]
    assert [event["id"] for event in events if event["weekly"]] == ["week33"]
    (entry,) = icalendar.Calendar.from_ical(owner.get("/events/week33/calendar.ics").text).events
    assert entry.start == week(33)
    assert f'datetime="{week(43).astimezone(FIRST.tzinfo).isoformat()}"' in page
