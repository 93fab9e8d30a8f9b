"""Ratings follow the end of a game, and leaderboards a change to an account."""

from django.dispatch import receiver

from accounts import signals
from games.models import Rating
from games.ratings import ratings
from games.tables import hooks

hooks.when_a_game_ends.append(ratings.rate_game)


@receiver(signals.profile_changed)
def update_leaderboards(user_id: int, **_: object) -> None:
    ratings.relist(Rating.objects.filter(user=user_id))
