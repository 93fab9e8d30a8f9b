"""Release 1.0.0's import paths, such as `games.services.tables`. The site uses none of them."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

# Each released module, and those under `games` that have its names now.
_MOVED = {
    "absence": "tables.presence.leaving",
    "analysis": "common.analysis",
    "announcing": "tables.wire.announcing live.notices",
    "archive": "replays.archive",
    "attendance": "tables.presence.attendance",
    "changes": "tables.state.changes",
    "cleanup": "tables.cleanup",
    "clocks": "tables.clocks",
    "commands": "tables.commands",
    "eligibility": "tables.setup.eligibility",
    "ending": "tables.outcome.ending",
    "errors": "common.refusals",
    "exports": "exports common.exports",
    "identities": "common.identities",
    "inputs": "tables.inputs",
    "knowledge": "coaching.knowledge",
    "leaderboards": "ratings.leaderboards",
    "loading": "tables.state.loading tables.setup.table_settings",
    "lobby": "lobby.listings",
    "permissions": "tables.permissions tables.registry",
    "players": "ratings.players",
    "playing": "tables.play.playing",
    "practice": "coaching.practice",
    "presence": "tables.presence.connections",
    "presenting": "tables.wire.presenting",
    "ratings": "ratings.ratings tables.outcome.results common.locks",
    "receivers": "tables.receivers ratings.receivers",
    "recount": "ratings.recount",
    "rematches": "tables.setup.rematches",
    "replays": "replays.replays",
    "reviews": "coaching.reviews",
    "schedule": "tables.clocks",
    "seating": "tables.setup.seating",
    "snapshots": "tables.state.snapshots",
    "starting": "tables.setup.starting",
    "tables": "tables.setup.opening tables.inputs",
    "workers": "common.workers",
}


def _now(module: str) -> Any:
    """Imported on first use, since most modules need Django to be set up and some must not."""
    return import_module(f"games.{module}")


def open_table(
    host: Any,
    variant: str,
    seats: int,
    *,
    options: object = None,
    bots: Sequence[str] = (),
    rated: bool = False,
    private: bool = False,
    turn_seconds: int | str | None = "default",
    history: str = "full",
    pace: str = "normal",
    practice: bool = False,
) -> Any:
    game = {"variant": variant, "seats": seats, "options": options}
    timing = {"turn_seconds": turn_seconds, "history": history, "pace": pace}
    checked = _now("tables.setup.table_settings").TableSettings.checked(
        rated=bool(rated), private=bool(private), **game, **timing
    )
    return _now("tables.setup.opening").create(host, checked, bots, practice=practice)


def leavers_at(table: Any, ending: str) -> set[int]:
    """The seats that count as having left, were the game to end now."""
    rulings = _now("tables.outcome.judging").judge(table, ending)
    return {seat for seat, ruling in enumerate(rulings) if ruling.leaver}


def attended_until(table: Any) -> Any:
    """When the last player left, or a time to come while one is still there."""
    players = {seat.user_id for seat in table.people if not seat.resigned}
    leases = _now("tables.presence.attendance").leases_at(table.id)
    return max((until for user_id, until in leases if user_id in players), default=None)


def seat_number(table: Any, value: object) -> Any:
    return _now("tables.inputs").seat_among(table.rules.seats, value)


# The names that the site has since changed or dropped.
_GONE: dict[str, Callable[[], dict[str, object]]] = {
    "analysis": lambda: {"Places": _now("common.analysis").Semaphore},
    "attendance": lambda: {"attended_until": attended_until},
    "ending": lambda: {"leavers_at": leavers_at},
    "inputs": lambda: {"seat_number": seat_number},
    "permissions": lambda: {
        "GATES": {name: each.gate for name, each in _now("tables.registry").REGISTRY.items()}
    },
    "players": lambda: {"Record": _now("ratings.players").HeadToHead},
    "replays": lambda: {"Record": _now("replays.replays").StoredGame},
    "tables": lambda: {"open_table": open_table},
}


class _Released(ModuleType):
    def __getattr__(self, name: str) -> object:
        module, names = self.__name__.rpartition(".")[2], dict[str, object]()
        if name == "__all__" or not name.startswith("__"):  # Tools probe every module for those.
            for home in reversed(_MOVED[module].split()):
                names |= vars(_now(home))
            names |= _GONE.get(module, dict)()
            names["__all__"] = [each for each in names if not each.startswith("_")]
        if name not in names:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return names[name]


for _name in _MOVED:
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = _Released(f"{__name__}.{_name}")
