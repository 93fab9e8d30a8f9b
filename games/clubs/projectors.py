"""The key that lets any screen show a night, and nothing else."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs import access, news
from games.clubs.access import Visit
from games.common.refusals import Refusal
from games.models import Night
from games.models.tables import new_table_id


def find(key: str) -> Night:
    """A television's keyboard may begin with a capital."""
    if night := Night.objects.select_related("club").filter(projector_key=key.lower()).first():
        return night
    detail = _("This projector link does not work. Ask the night’s organiser for its new one.")
    raise Refusal("not_found", detail, 404)


@transaction.atomic
def renew(visit: Visit, night: Night) -> None:
    """Screens that have the old one open stop too."""
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    Night.objects.filter(pk=night.pk).update(projector_key=new_table_id())
    news.changed(night.pk)
