"""Storing a game that was played elsewhere, and entering it at a club."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from games.clubs import access, by_hand
from games.common.refusals import Reason, Refusal
from games.engine import Ended, Pass, Replay, Step, action_to_json, replay_to_json
from games.engine.messages import gettext as _
from games.models import Ending, RecordedSeat, Recording
from games.recordings import limits, reading
from games.sheets import game_from_json, is_sheet, player_names

TOO_MANY = Reason(
    "too_many_games",
    _("You can keep %(most)s recorded games. Delete one first.", most=limits.MAX_GAMES),
    409,
)
TOO_FAST = _("You have sent many games in the last hour. Try again later.")
NO_MOVES = Reason("invalid", _("That game has no moves."))
NOT_MEMBERS = Reason("invalid", _("Each player must be a member of the club, and named once."))
NO_SCORE = Reason(
    "invalid", _("Nobody has scored, so this game cannot go on the ladder. Save it without that.")
)
AT_ANOTHER_CLUB = Reason("invalid", _("That game has been entered at another club."), 409)


class Sent(NamedTuple):
    """A game that the rules accept, with who played it."""

    replay: Replay
    last: Step
    names: Sequence[str]
    club_id: str | None
    members: Sequence[int]


def import_game(user: User, data: Mapping[str, Any]) -> Recording:
    return store(user, read_game(data))


def read_game(data: Mapping[str, Any]) -> Sent:
    """From the replay format or a score sheet."""
    reading.check_length(data)
    with reading.refusing():
        replay = game_from_json(data)
        typed = player_names(data, replay.rules.seats)
    if not replay.actions:
        raise Refusal(*NO_MOVES)
    *_earlier, last = replay.steps()
    if data.get("club") is not None:
        return Sent(replay, last, (), str(data["club"]), _members(data))
    return Sent(replay, last, reading.filtered(typed, strictly=is_sheet(data)), None, ())


def store(user: User, game: Sent) -> Recording:
    """A game that is sent again only takes any new names, or its club."""
    visit = None if game.club_id is None else access.visit(game.club_id, user)
    end = game.last.events[-1]
    new = Recording(
        owner=user,
        digest=_digest(game.replay),
        variant=game.replay.rules.variant.name,
        replay=replay_to_json(game.replay),  # It plays the game, so not in the transaction.
        ending=end.reason if isinstance(end, Ended) else Ending.ABANDONED,
    )
    with transaction.atomic():
        if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True):
            raise Refusal("not_signed_in", _("Log in, or send a token, to do that."), 401)
        if visit and (entered := _entered(access.lock(visit), new.digest)):
            return entered
        recording = user.recordings.filter(digest=new.digest).first()
        recording = recording or _add(new, game.last.state.scores)
        if visit:
            _enter(visit, recording, game)
        elif any(game.names) and not recording.club_game_id:
            for seat, name in enumerate(game.names):
                recording.seats.filter(seat=seat).update(name=name, user=None)
    return recording


def _digest(replay: Replay) -> str:
    """The same however the game was written down: cards in any order, with passes or without."""
    rules, deal = replay.rules, replay.deal
    moves = [action_to_json(action) for action in replay.actions if not isinstance(action, Pass)]
    game = [rules.variant.name, rules.options, list(map(sorted, deal.hands)), deal.pond, moves]
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()


def _add(recording: Recording, scores: Sequence[int]) -> Recording:
    if recording.owner.recordings.count() >= limits.MAX_GAMES:
        raise Refusal(*TOO_MANY)
    if seconds := limits.IMPORTS.spend(str(recording.owner_id)):
        raise Refusal("rate_limited", TOO_FAST, 429, retry_after=seconds)
    recording.save(force_insert=True)
    RecordedSeat.objects.bulk_create(
        RecordedSeat(recording=recording, seat=seat, score=score)
        for seat, score in enumerate(scores)
    )
    return recording


def _members(data: Mapping[str, Any]) -> list[int]:
    players = data.get("players") or [None]
    members = [each.get("member") if isinstance(each, Mapping) else None for each in players]
    ids = [member for member in members if type(member) is int and 0 < member < 2**31]
    if ids != members:
        raise Refusal(*NOT_MEMBERS)
    return ids


def _entered(visit: access.Visit, digest: str) -> Recording | None:
    """Two scorers at one table must not move the ladder twice."""
    visit.member()
    at_club = Recording.objects.filter(digest=digest, club_game__season__club=visit.club)
    return at_club.exclude(club_game__status=by_hand.STRUCK).first()


def _enter(visit: access.Visit, recording: Recording, game: Sent) -> None:
    rules, members, scores = game.replay.rules, game.members, game.last.state.scores
    earlier = recording.club_game
    if earlier and earlier.status != by_hand.STRUCK:
        raise Refusal(*AT_ANOTHER_CLUB)
    sides = [
        by_hand.Side([members[seat] for seat in rules.allies(side)], scores[side])
        for side in sorted(set(map(rules.side, range(rules.seats))))
    ]
    if not any(scores):
        raise Refusal(*NO_SCORE)
    recording.club_game = by_hand.enter(visit, rules.variant, sides, rules.book == 2, recorded=True)
    recording.shared = False  # It now names people who were not asked.
    recording.save(update_fields=["club_game", "shared"])
    users = dict(visit.club.members.filter(pk__in=members).values_list("pk", "user"))
    for seat, member in enumerate(members):
        recording.seats.filter(seat=seat).update(name="", user=users[member])
