"""A club's weekly nights, each a rule with exceptions, and its members' calendars."""

import secrets

from django.db import models

from games.models.clubs import Club, Member
from games.models.tables import ID_LENGTH


class WeeklyNight(models.Model):
    """Its weeks are numbered from 0. A week gets a `Night` once it is the next to come."""

    id = models.CharField(
        primary_key=True, max_length=ID_LENGTH, help_text="That of its first night."
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="weekly_nights")
    plan = models.JSONField(
        help_text="`name`, `game`, and `starts`: week 0's time on the club's wall clock."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Raised by every change.")

    def __str__(self) -> str:
        return f"weekly night {self.pk} of {self.club_id}"


class WeekChange(models.Model):
    """An exception to the rule. Deleting it undoes it."""

    weekly = models.ForeignKey(WeeklyNight, models.CASCADE, related_name="changes", db_index=False)
    week = models.PositiveIntegerField()
    onward = models.BooleanField(help_text="It holds for every later week too.")
    off = models.BooleanField(help_text="It calls the week off, and leaves its plan alone.")
    plan = models.JSONField(default=dict, help_text="The parts of the plan that it replaces.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["weekly", "week", "onward", "off"], name="one_change_of_a_kind"
            ),
        )

    def __str__(self) -> str:
        return f"change to week {self.week} of {self.weekly_id}"


def new_secret() -> str:
    return secrets.token_hex(16)


class CalendarLink(models.Model):
    """A member's own address for the club's calendar. A guest who logs in may bring a second."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="calendar_links")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    language = models.CharField(max_length=10, help_text="A calendar program asks for none.")

    def __str__(self) -> str:
        return f"calendar of member {self.member_id}"
