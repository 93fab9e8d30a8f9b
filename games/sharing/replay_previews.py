"""What a chat app shows for a link to a replay, or to one of its moves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import entry
from games.common.identities import BOT_NAMES
from games.common.wording import translated
from games.engine import Asked, Claimed, Event, Passed, Rules, messages
from games.engine.cards import as_asked_for, the_group
from games.models import Ending, Game
from games.replays import replays
from games.sharing.pictures import INITIAL, Row, Team, Words
from games.sharing.previews import Preview, picture
from games.tables.setup.forms import LEVEL_NAMES


def is_public(game: Game) -> bool:
    """Whether other sites may show who played it and how, in a preview or in a frame."""
    return entry.open_to_all() and not game.private and not game.table.little_ones


def move_asked_for(text: str, game: Game) -> int:
    """As the replay's page reads its address: the nearest move, and 0 for nonsense."""
    return min(int(text), game.moves) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def of_replay(game: Game, move: int = 0) -> Preview:
    rules = game.table.rules
    title = translated(rules.variant.title)
    if not is_public(game):
        text = _("A game of %(game)s, move by move, with what each player could have known.")
        return Preview(_("%(game)s replay") % {"game": title}, text % {"game": title})
    players = players_shown(game)
    if move:
        return _of_move(game, players, move)
    names = [player["name"] for player in players]
    verdict = replays.verdict_among(game, players)
    rows = [_row(player, player["seat"] in verdict["winners"]) for player in players]
    if rules.teams:
        sides = [[s for s in range(rules.seats) if rules.side(s) == side] for side in (0, 1)]
        teams = (
            Team(
                tuple(rows[s] for s in side),
                players[side[0]]["score"],
                any(rows[s].won for s in side),
            )
            for side in sides
        )
        listed: dict[str, Any] = {"teams": tuple(teams)}
    else:
        listed = {"rows": tuple(rows[seat] for seat in verdict["order"])}
    dealt = (game.table.deal or {})["hands"][verdict["order"][0]]
    drawn = picture(
        Words(title),
        below=_remark(game, bool(verdict["winners"]), verdict["by_cards"]),
        cards=tuple(card for card in rules.deck.cards if card in dealt)[:6],
        **listed,
    )
    text = _joined(_if_recorded(game), verdict["text"], _("Watch it move by move."))
    return Preview(_line_up(rules, names), text, drawn, reverse("replay-picture", args=[game.pk]))


def players_shown(game: Game) -> list[dict[str, Any]]:
    """Whoever is banned is not named, since the name may be why."""
    players = replays.players_of(game)
    for player, result in zip(players, game.seats, strict=True):
        if result.user and not (result.user.is_active or result.user.is_deleted):
            player["name"] = _by_seat(result.seat)
        player["name"] = translated(player["name"])
    return players


def _by_seat(seat: int) -> str:
    return _("Player %(number)s") % {"number": seat + 1}


def _row(player: dict[str, Any], won: bool) -> Row:
    is_bot = player["kind"] == "bot" and player["name"] in BOT_NAMES
    return Row(
        Words(player["name"], _by_seat(player["seat"])),
        note=str(LEVEL_NAMES.get(player["level"], "")),
        figure=str(player["score"]),
        face=f"bot-{player['name']}" if is_bot else INITIAL,
        won=won,
    )


def _line_up(rules: Rules, names: Sequence[str]) -> str:
    sides: dict[int, list[str]] = {}
    for seat, name in enumerate(names):
        sides.setdefault(rules.side(seat), []).append(name)
    listed = [translated(messages.all_of(side)) for side in sides.values()]
    if len(listed) == 2:
        who = _("%(one)s against %(other)s") % {"one": listed[0], "other": listed[1]}
    else:
        who = translated(messages.all_of(names))
    return f"{who} · {translated(rules.variant.title)}"


def _remark(game: Game, has_winners: bool, by_cards: bool) -> str:
    """What the scores alone would get wrong."""
    if game.voided:
        return _("This game was voided.")
    if not has_winners:
        return _("This game was not finished.")
    if game.recording:
        return _if_recorded(game)
    if game.ending == Ending.RESIGNATION:
        return _("Won by resignation.")
    return "" if by_cards else _("The score did not decide it.")


def _if_recorded(game: Game) -> str:
    return _("A recorded game.") if game.recording else ""


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _of_move(game: Game, players: Sequence[dict[str, Any]], move: int) -> Preview:
    """Only what the whole table heard, since the link may be to one seat's view."""
    replay = replays.with_log(game).replay
    *_earlier, step = replace(replay, actions=replay.actions[:move]).steps()
    rules, names = replay.rules, [player["name"] for player in players]
    sentence, outcome, cards = _told(step.events[0], rules, names)
    seats = [_by_seat(seat).replace(" ", "\N{NO-BREAK SPACE}") for seat in range(rules.seats)]
    unnamed = _told(step.events[0], rules, seats)[0]
    progress = _("Move %(number)s of %(last)s") % {"number": move, "last": game.moves}
    drawn = picture(
        Words(sentence, unnamed),
        above=f"{translated(rules.variant.title)} · {progress}",
        below=outcome,
        cards=cards,
    )
    return Preview(
        _("Move %(number)s: %(text)s") % {"number": move, "text": sentence},
        _joined(_if_recorded(game), outcome, _line_up(rules, names)),
        drawn,
        reverse("moment-picture", args=[game.pk, move]),
    )


def _told(event: Event, rules: Rules, names: Sequence[str]) -> tuple[str, str, tuple[str, ...]]:
    """A move in a sentence, how it came out, and the cards that it is about."""
    groups = rules.deck.groups
    match event:
        case Asked(seat, target, wanted, given):
            sentence = messages.gettext(
                "%(name)s asks %(other)s for %(wanted)s",
                name=names[seat],
                other=names[target],
                wanted=as_asked_for(wanted),
            )
            cards = groups[wanted].cards if rules.ask == "rank" else (wanted,)
            return translated(sentence), _("It’s a hit.") if given else _("It’s a miss."), cards
        case Claimed(seat, group, outcome=outcome):
            sentence = messages.gettext(
                "%(name)s claims %(group)s", name=names[seat], group=the_group(groups[group])
            )
            result = _("The claim is right.") if outcome == "right" else _("The claim is wrong.")
            return translated(sentence), result, groups[group].cards
        case Passed(seat, target):
            words = {"name": names[seat], "other": names[target]}
            return _("%(name)s passes the turn to %(other)s") % words, "", ("back",) * 3
    raise ValueError(f"No move begins with {event}.")
