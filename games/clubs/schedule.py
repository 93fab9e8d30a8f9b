"""How many rounds a tournament has, and who has left a round robin. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from games.clubs import limits
from games.clubs.history import History
from games.models import Format


@dataclass(frozen=True)
class Progress:
    dealt: int
    total: int | None  # None at a mixer, and until there are people to count
    playing: bool

    @property
    def is_last(self) -> bool:
        """No round follows the one that was last dealt."""
        return 0 < self.dealt == self.total

    @property
    def over(self) -> bool:
        return self.is_last and not self.playing


class Withdrawal(NamedTuple):
    team: int
    owed: list[int]  # the teams that it had yet to meet
    left_out: bool  # It played fewer than half of its games.


def usual_rounds(teams: int) -> int:
    """For a Swiss: enough to leave one team unbeaten, and one more to sort those behind it."""
    return max(3, (teams - 1).bit_length() + 1)


class Schedule:
    def __init__(self, history: History) -> None:
        self.history, self.night = history, history.night

    @property
    def progress(self) -> Progress:
        dealt = self.history.dealt
        total = dealt if self.night.ended_at else self._total()
        return Progress(dealt, total, bool(self.history.in_play))

    @cached_property
    def withdrawals(self) -> list[Withdrawal]:
        """From a round robin, the earliest first. A team that comes back is in it again."""
        if self.night.format != Format.ROUND_ROBIN:
            return []
        last = {team: max(rounds) for team, rounds in self.history.attended.items()}
        staying, found = set(last), []
        for team in sorted(self._gone, key=lambda team: (last[team], self._gone[team], team)):
            if owed := sorted(staying - self._rivals[team] - {team}):
                staying.remove(team)
                found.append(Withdrawal(team, owed, 2 * self._played[team] < len(last) - 1))
        # If most of the room goes home after a round, the night was cut short: nobody dropped out.
        just_now = sum(last[each.team] == self.history.dealt for each in found)
        here = len(last) - len(self._gone)
        if just_now < len(staying) or here >= max(just_now, 2):
            return found
        return found[: len(found) - just_now]

    def _total(self) -> int | None:
        night, dealt = self.night, self.history.dealt
        if night.format == Format.MIXER:
            return None
        if night.format == Format.SWISS and (stated := night.rounds_chosen or night.round_count):
            return max(stated, dealt)
        teams = self.history.teams.keys() - self._gone.keys()
        newcomers = self._new_teams(teams)
        if len(teams) + newcomers < 2:  # There is nobody to count, unless people come back.
            teams = self.history.teams.keys() - {each.team for each in self.withdrawals}
            if not dealt:
                return None
        if night.format == Format.SWISS:
            return max(usual_rounds(len(teams) + newcomers), dealt)
        count = len(teams) + newcomers
        to_meet = [count - 1 - len(teams & self._rivals[team]) for team in teams]
        to_meet += [count - 1] * newcomers
        tables = max(sum(map(bool, to_meet)) // 2, 1)
        more = max(*to_meet, 0, -(-sum(to_meet) // 2 // tables))
        return min(dealt + more, limits.MAX_ROUNDS)

    def _new_teams(self, teams: Collection[int]) -> int:
        """How many the next draw would make of those who have no team yet."""
        size, now = self.night.settings["seats"] // 2, timezone.now()
        here = Counter(team for team, until in self._check_ins if until > now)
        newcomers = here.pop(None, 0)
        if len(teams) > 1:
            newcomers -= sum(max(size - count, 0) for count in here.values())
        made = max(-(-newcomers // size), 0)
        return max(made, 2) if newcomers > 1 and not teams else made

    @cached_property
    def _check_ins(self) -> list[tuple[int | None, datetime]]:
        """Each person's team, and when they left or will be taken to have."""
        columns = "team", "left", "member__user__is_active", "seen_at", "present_until"
        return [
            (team, until if active and not left else seen_at)
            for team, left, active, seen_at, until in self.night.check_ins.values_list(*columns)
        ]

    @cached_property
    def _gone(self) -> dict[int, datetime]:
        """The teams with nobody here and no game in play, and when the last of each left."""
        history, now = self.history, timezone.now()
        playing = {line.team for key in history.in_play for line in history.tables.get(key, ())}
        until = dict.fromkeys(history.teams.keys() - playing, min(self.night.opens_at, now))
        for team, moment in self._check_ins:
            if team in until:
                until[team] = max(until[team], moment)
        return {team: moment for team, moment in until.items() if team and moment <= now}

    @cached_property
    def _rivals(self) -> defaultdict[int, set[int]]:
        rivals = defaultdict(set)
        for one, other in self.history.met:
            rivals[one].add(other)
            rivals[other].add(one)
        return rivals

    @cached_property
    def _played(self) -> Counter[int | None]:
        """Each team's games, but for those that none of it came to."""
        came = {(line.round, line.team) for line in self.history.lines if line.was_played}
        return Counter(team for _round, team in came)
