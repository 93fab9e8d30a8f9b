"""A Swiss, played through the services."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from benchmarks.load.seeding import log_in
from games import engine
from games.clubs import attendance, clubs, members, nights, rounds
from games.models import Round
from games.tables.play.playing import Move, play_all
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot


class LastMove(NamedTuple):
    move: Move
    players: Sequence[int]


class Tournament:
    @transaction.atomic
    def __init__(self, people: int, round_count: int) -> None:
        self._random = Random(0)
        self.organiser, *self.players = users = User.objects.bulk_create(
            User(username=f"player{number}", password="!") for number in range(people + 1)
        )
        signed_in = zip(users, log_in(users), strict=True)
        self.sessions = {user.pk: person.session for user, person in signed_in}
        self._boss = clubs.found(self.organiser, "Pond Life")
        settings = TableSettings.checked(variant="go-fish", seats=2, turn_seconds=None)
        self.night = nights.plan(
            self._boss, nights.Plan(settings, "swiss", round_count=round_count)
        )
        for user in self.players:
            visit = members.join(self._boss.club, user, self._boss.club.invite)
            attendance.check_in(visit, self.night, attendance.PHONE_LEASE)

    def deal(self) -> list[LastMove]:
        """Seat the next round, and play each game up to its last move."""
        dealt, _ = rounds.seat_everyone(self._boss, self.night)
        Round.objects.update(roll_call_at=None)
        tables = list(loading.load_all(dealt.tables.values_list("pk", flat=True)).values())
        last_moves = []
        while tables:
            moves = []
            for table in tables:
                move, ends = self._next_move(table)
                if ends:
                    players = [seat.user_id or 0 for seat in table.people]
                    last_moves.append(LastMove(move, players))
                else:
                    moves.append(move)
            tables = _play(moves)
        return last_moves

    def finish(self, last_moves: Sequence[LastMove]) -> None:
        _play([each.move for each in last_moves])

    def _next_move(self, table: Snapshot) -> tuple[Move, bool]:
        state, seat = table.state, table.on_turn
        assert state
        assert seat
        ask = self._random.choice(list(engine.legal_asks(engine.view_of(state, seat.number))))
        move = Move(table.id, table.seq, engine.action_to_json(ask), seat.user_id)
        return move, engine.apply(state, ask).state.turn is None


def _play(moves: Sequence[Move]) -> list[Snapshot]:
    tables = [each for each in play_all(moves) if isinstance(each, Snapshot)]
    assert len(tables) == len(moves), "A move was refused."
    return tables
