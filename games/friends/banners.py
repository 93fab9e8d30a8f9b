"""What a challenge says to its two players, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.wording import translated, turn_length
from games.engine import VARIANTS
from games.models import Challenge
from games.online.banners import Banner, Button, answer, news
from games.tables import availability

State = Challenge.State


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    challenges, now = _challenges(user_ids), timezone.now()
    unanswered = [each for each in challenges if each.state == State.OPEN and each.until > now]
    busy = availability.spoken_for({pk for each in unanswered for pk in _players(each)})
    for challenge in challenges:
        for user_id in _players(challenge).intersection(user_ids):
            if banner := _banner(challenge, user_id, busy):
                yield user_id, banner


def _challenges(user_ids: Collection[int]) -> QuerySet[Challenge]:
    theirs = Q(challenger__in=user_ids, challenger_knows=False)
    theirs |= Q(opponent__in=user_ids, opponent_knows=False)
    challenges = Challenge.objects.filter(theirs, table__started_at=None, variant__in=VARIANTS)
    return challenges.select_related("challenger", "opponent").order_by("pk")


def _players(challenge: Challenge) -> set[int]:
    return {challenge.challenger_id, challenge.opponent_id}


def _banner(challenge: Challenge, user_id: int, busy: Collection[int]) -> Banner | None:
    mine = user_id == challenge.challenger_id
    if challenge.challenger_knows if mine else challenge.opponent_knows:
        return None
    other = challenge.opponent if mine else challenge.challenger
    words = {"name": other.display_name, "game": translated(VARIANTS[challenge.variant].title)}
    name, until = f"challenge-{challenge.pk}-{challenge.state}", challenge.until
    no = reverse("challenge-decline", args=[challenge.pk])
    if challenge.state == State.ACCEPTED and (table := challenge.table_id):
        buttons = [
            Button(_("Take your seat"), reverse("table", args=[table]), primary=True),
            answer(_("Not now"), no),
        ]
        text = _("Your game of %(game)s with %(name)s is ready!") % words
        return Banner(name, text, buttons, rings=mine, until=until, table=table)
    if challenge.state == State.OPEN and until > timezone.now():
        if challenge.turn_seconds:  # Its sender finds it on the friends page, and is not nagged.
            words["pace"] = turn_length(challenge.turn_seconds)
            return None if mine else _by_days(challenge, name, words, user_id in busy)
        if mine:
            text = _("Waiting for %(name)s to answer your challenge.") % words
            return Banner(name, text, [answer(_("Take it back"), no)], until=until)
        decline = answer(_("Decline"), no)
        if user_id in busy:
            text = _("%(name)s challenges you to %(game)s. You can accept after your game.")
            return Banner(f"{name}-held", text % words, [decline], until=until)
        if other.pk in busy:
            text = _("%(name)s challenged you to %(game)s, but has another game just now.")
            return Banner(f"{name}-held", text % words, [decline], until=until)
        yes = reverse("challenge-accept", args=[challenge.pk])
        buttons = [Button(_("Accept"), yes, post=True, primary=True), decline]
        text = (
            _("%(name)s challenges you to a rated game of %(game)s.")
            if challenge.rated
            else _("%(name)s challenges you to a friendly game of %(game)s.")
        )
        return Banner(name, text % words, buttons, rings=True, until=until)
    if challenge.state == State.CALLED_OFF:
        text = _("Your game with %(name)s is off. It costs nobody anything.")
    elif mine and challenge.state == State.DECLINED:
        text = _("%(name)s could not take up your challenge.")
    elif mine and challenge.state == State.OPEN:
        name, text = f"{name}-expired", _("%(name)s did not answer your challenge.")
    else:
        return None
    return news(name, text % words, reverse("challenge-dismiss", args=[challenge.pk]))


def _by_days(challenge: Challenge, name: str, words: dict[str, str], busy: bool) -> Banner:
    """Someone in a live game can accept it too, and stays where they are."""
    yes, no = (reverse(f"challenge-{it}", args=[challenge.pk]) for it in ("accept", "decline"))
    accept = Button(_("Accept"), yes, post=True, primary=True, stays=busy)
    text = (
        _("%(name)s challenges you to a rated game of %(game)s, at %(pace)s.")
        if challenge.rated
        else _("%(name)s challenges you to a friendly game of %(game)s, at %(pace)s.")
    )
    buttons = [accept, answer(_("Decline"), no)]
    return Banner(name, text % words, buttons, rings=True, until=challenge.until)
