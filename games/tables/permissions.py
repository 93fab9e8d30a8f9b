"""Who may send which command. The same gates refuse a command and fill the view's `can`."""

from games.common.refusals import GAME_OVER, NOT_SEATED, NOT_STARTED, RESIGNED, Reason
from games.engine.messages import gettext as _
from games.models import Origin, Status
from games.tables.registry import REGISTRY
from games.tables.state.snapshots import Occupant, Snapshot

STARTED = Reason("already_started", _("This game has already started. You can watch it."), 409)
PLAYING = STARTED._replace(detail=_("This game has already started, and you are in it."))
CLOSED = Reason("table_closed", _("This table has closed. Open a new one."), 409)
FULL = Reason("table_full", _("Every seat is taken. You can watch."), 409)
RESERVED = Reason("seat_reserved", _("That seat is reserved for someone else. You can watch."), 409)
NEEDS_ACCOUNT = Reason("needs_account", _("This game is rated, so it takes an account."), 403)
NOBODY_REMOVED = Reason("not_removed", _("Nobody has been removed from this table."), 409)
NOT_FULL = Reason("free_seats", _("Fill every seat, with people or bots, before you start."), 409)
BUSY = Reason(
    "player_busy", _("Someone here is in another game. Wait for them, or free their seat."), 409
)
CANNOT_MEET = Reason("blocked", _("Two of the people here cannot play together."), 409)
NOT_HOST = Reason("not_host", _("Only the host can do that."), 403)
BARRED = Reason("removed", _("The host has asked you to leave this table."), 403)
# It does not say who, or which of the two made the block.
BLOCKED = Reason(
    "blocked", _("You and someone at this table cannot play together. Try another table."), 403
)
NO_EXTENSION = Reason("no_extension", _("A claim adds time once a turn, when a clock runs."), 409)
HAS_CLOCK = Reason("has_clock", _("The clock looks after absent players at this table."), 409)
NOBODY_ELSE = Reason("nobody_away", _("There is nobody else's seat to hand to a bot."), 409)
NOT_AWAY = Reason("not_away", _("You already have your seat."), 409)
OPPONENTS_REMAIN = Reason("opponents_remain", _("You still have an opponent in the game."), 409)
NOT_OVER = Reason("not_over", _("A rematch comes after a game."), 409)
PAUSED = Reason("paused", _("The game is paused. Resume it to play on."), 409)
NOT_PAUSED = Reason("not_paused", _("The game is not paused."), 409)
TIME_IS_UP = Reason("time_is_up", _("Bots are finishing this game, so it cannot be paused."), 409)
NOT_ALONE = Reason("not_alone", _("You can skip only when you are alone with bots."), 409)
NO_TALK = Reason("no_talk", _("Teams may not confer, so talk is off in rated team games."), 403)


def may_play(table: Snapshot, me: Occupant | None) -> Reason | None:
    if me is None:
        return NOT_SEATED
    if not table.playing:
        return NOT_STARTED if table.is_open else GAME_OVER
    return RESIGNED if me.resigned else None


def waiting(table: Snapshot, me: Occupant | None) -> Reason | None:
    if table.playing:
        return PLAYING if me else STARTED
    return None if table.is_open else CLOSED


def join(table: Snapshot, me: Occupant | None) -> Reason | None:
    if (reason := waiting(table, me)) or me:
        return reason
    if table.open_seats:
        return None if table.origin.has_host else RESERVED
    return RESERVED if table.free_seats else FULL


def sit_at_open_table(table: Snapshot, me: Occupant | None) -> Reason | None:
    return None if me and table.status == Status.WAITING else may_play(table, me)


def arrange(table: Snapshot, me: Occupant | None) -> Reason | None:
    return waiting(table, me) if me and me.user_id == table.host_id else NOT_HOST


def change_settings(table: Snapshot, me: Occupant | None) -> Reason | None:
    """In play, only the clock can change, and not where an opponent has a rating at stake."""
    reason = arrange(table, me)
    if reason is PLAYING and not (table.rated and len(table.people) > 1):
        return may_play(table, me)
    return reason


def remove(table: Snapshot, me: Occupant | None) -> Reason | None:
    added_someone = table.shared and me and len(table.seats_of(me.user_id)) > 1
    return waiting(table, me) if added_someone else arrange(table, me)


def readmit(table: Snapshot, me: Occupant | None) -> Reason | None:
    return arrange(table, me) or (None if table.removed else NOBODY_REMOVED)


def ready(table: Snapshot) -> Reason | None:
    """Why the cards cannot be dealt, whoever asks."""
    if reason := waiting(table, table.seat_of(table.host_id)):
        return reason
    if table.free_seats:
        return NOT_FULL
    return BUSY if any(person.busy for person in table.people) else None


def start(table: Snapshot, me: Occupant | None) -> Reason | None:
    return arrange(table, me) or ready(table)


def extend(table: Snapshot, me: Occupant | None) -> Reason | None:
    fresh = table.rules.teams and table.deadline and not table.extended and me is table.on_turn
    return may_play(table, me) or (None if fresh else NO_EXTENSION)


def pause(table: Snapshot, me: Occupant | None) -> Reason | None:
    if reason := may_play(table, me) or (PAUSED if table.paused else None):
        return reason
    played_out = table.origin == Origin.EVENT and all(seat.stand_in for seat in table.people)
    return TIME_IS_UP if played_out else None


def resume(table: Snapshot, me: Occupant | None) -> Reason | None:
    return may_play(table, me) or (None if table.pause else NOT_PAUSED)


def skip(table: Snapshot, me: Occupant | None) -> Reason | None:
    """Anyone else who may yet play would miss the moves too, even on the same device."""
    if reason := may_play(table, me) or (PAUSED if table.paused else None):
        return reason
    for seat in table.seats:
        if seat and seat is not me and seat.user_id is not None and not seat.resigned:
            return NOT_ALONE
    return None


def hand_over(table: Snapshot, me: Occupant | None) -> Reason | None:
    if reason := may_play(table, me) or (HAS_CLOCK if table.turn_seconds else None):
        return reason
    if table.paused:
        return PAUSED
    here = table.sharing(me) if table.shared and me else ()
    others = (each for each in table.people if each is not me and each not in here)
    return None if any(not each.stand_in for each in others) else NOBODY_ELSE


def come_back(table: Snapshot, me: Occupant | None) -> Reason | None:
    return may_play(table, me) or (None if me and me.stand_in else NOT_AWAY)


def take_win(table: Snapshot, me: Occupant | None) -> Reason | None:
    if (reason := may_play(table, me)) or me is None:
        return reason
    for number in table.rules.opponents(me.number):
        if (opponent := table.seats[number]) and not opponent.resigned:
            return OPPONENTS_REMAIN
    return None


def rematch(table: Snapshot, me: Occupant | None) -> Reason | None:
    if me is None or not table.result:
        return NOT_OVER if me else NOT_SEATED
    new = table.rematch
    if new is None or me.user_id in new.seated or new.has_seat_for(me):
        return None
    if new.status != Status.WAITING:
        return STARTED
    if me.user_id in new.barred:
        return BARRED
    if me.user_id in new.unwelcome:
        return BLOCKED
    return NEEDS_ACCOUNT if new.has_open_seat else FULL


def say(table: Snapshot, me: Occupant | None) -> Reason | None:
    if me is None:
        return NOT_SEATED
    if table.playing and me.resigned:
        return RESIGNED
    return NO_TALK if table.playing and table.rated and table.rules.teams else None


def open_commands(table: Snapshot, me: Occupant | None) -> list[str]:
    return [name for name, command in REGISTRY.items() if command.gate(table, me) is None]


def open_to_awaited(table: Snapshot, kept: Occupant) -> list[str]:
    """As `open_commands`, for someone who has yet to take the seat reserved for them."""
    return [
        name
        for name, command in REGISTRY.items()
        if command.gate(table, kept if command.open_to_awaited else None) is None
    ]
