from django.dispatch import receiver

from accounts import signals
from games.models import Sighting


@receiver(signals.account_closed)
def forget_sightings(user_id: int, **_: object) -> None:
    Sighting.objects.filter(user=user_id).delete()
