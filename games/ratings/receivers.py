"""What a change to an account means for the leaderboards."""

from django.dispatch import receiver

from accounts import signals
from games.models import Rating
from games.ratings import ratings


@receiver(signals.profile_changed)
def update_leaderboards(user_id: int, **_: object) -> None:
    ratings.relist(Rating.objects.filter(user=user_id))
