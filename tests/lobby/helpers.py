"""A player's record, without the time that playing it takes."""

from django.utils import timezone

from games.engine import rules_for
from games.models import Ending, Game, Outcome, Result, Status, Table


def record_games(players, outcomes, variant="go-fish", **columns):
    """`outcomes` are the first player's, as "WWL". Returns the ids. The games have no replay."""
    rules, ids = rules_for(variant, len(players)), []
    for outcome in outcomes:
        now = timezone.now()
        table = Table.objects.create(
            variant=variant, seat_count=rules.seats, status=Status.FINISHED, private=True, **columns
        )
        about = {"ending": Ending.COMPLETE, "moves": 0, "private": True, "rated": False}
        game = Game.objects.create(
            table=table, variant=variant, finished_at=now, review_version=999, **about
        )
        Result.objects.bulk_create(
            Result(
                game=game,
                seat=seat,
                side=rules.side(seat),
                score=0,
                outcome=Outcome.WIN if rules.side(seat) == "WL".index(outcome) else Outcome.LOSS,
                finished_at=now,
                **{"bot_level" if isinstance(player, str) else "user": player},
            )
            for seat, player in enumerate(players)
        )
        ids.append(game.pk)
    return ids
