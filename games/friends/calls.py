"""What a challenge says to its two players, on whichever page they have open."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.prepared import prepared
from games.common.wording import translated
from games.engine import VARIANTS
from games.models import Challenge
from games.online.calls import Button, Call

State = Challenge.State

NEWS_LASTS = timedelta(seconds=10)
MOST_ON_SHOW = 2  # More would cover a phone's page. The rest take their turn.


def calls_for(user_ids: Collection[int]) -> Iterator[tuple[int, Call]]:
    challenges = _challenges(user_ids, timezone.now() - NEWS_LASTS, list(VARIANTS))
    shown: Counter[int] = Counter()
    for challenge in sorted(challenges, key=lambda each: (each.state != State.ACCEPTED, each.pk)):
        for user_id in {challenge.challenger_id, challenge.opponent_id}.intersection(user_ids):
            if shown[user_id] < MOST_ON_SHOW and (call := _call(challenge, user_id)):
                shown[user_id] += 1
                yield user_id, call


@prepared
def _challenges(
    user_ids: Collection[int], since: datetime, variants: list[str]
) -> QuerySet[Challenge]:
    return Challenge.objects.filter(
        Q(challenger__in=user_ids) | Q(opponent__in=user_ids),
        until__gt=since,
        table__started_at=None,
        variant__in=variants,
    ).select_related("challenger", "opponent")


def _call(challenge: Challenge, user_id: int) -> Call | None:
    mine = user_id == challenge.challenger_id
    other = challenge.opponent if mine else challenge.challenger
    words = {"name": other.display_name, "game": translated(VARIANTS[challenge.variant].title)}
    name, until = f"challenge-{challenge.pk}-{challenge.state}", challenge.until
    no = reverse("challenge-decline", args=[challenge.pk])
    if challenge.state == State.ACCEPTED and (table := challenge.table_id):
        buttons = [
            Button(_("Take your seat"), reverse("table", args=[table]), primary=True),
            Button(_("Not now"), no, post=True),
        ]
        text = _("Your game of %(game)s with %(name)s is ready!") % words
        return Call(name, text, buttons, rings=mine, until=until, table=table)
    if challenge.state == State.OPEN and until > timezone.now():
        if mine:
            text = _("Waiting for %(name)s to answer your challenge.") % words
            return Call(name, text, [Button(_("Take it back"), no, post=True)], until=until)
        yes = reverse("challenge-accept", args=[challenge.pk])
        buttons = [
            Button(_("Accept"), yes, post=True, primary=True),
            Button(_("Decline"), no, post=True),
        ]
        text = (
            _("%(name)s challenges you to a rated game of %(game)s.")
            if challenge.rated
            else _("%(name)s challenges you to a friendly game of %(game)s.")
        )
        return Call(name, text % words, buttons, rings=True, until=until)
    if challenge.state == State.CALLED_OFF:
        return Call(name, _("Your game with %(name)s is off. It costs nobody anything.") % words)
    if mine and challenge.state == State.DECLINED:
        return Call(name, _("%(name)s cannot play just now.") % words)
    if mine and challenge.state == State.OPEN:
        return Call(f"{name}-expired", _("%(name)s did not answer your challenge.") % words)
    return None
