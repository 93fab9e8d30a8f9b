"""Release 1.0.0's import paths, such as `games.services.tables`. The site uses none of them."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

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
    "loading": "tables.state.loading",
    "lobby": "lobby.listings",
    "permissions": "tables.permissions",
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
    "tables": "tables.setup.opening",
    "workers": "common.workers",
}
_RENAMED = {
    "analysis.Places": "Semaphore",
    "players.Record": "HeadToHead",
    "replays.Record": "StoredGame",
}


def _find(module: str, name: str) -> object:
    """On first use, since most of these need Django to be set up and some must not."""
    homes = [vars(import_module(f"games.{path}")) for path in _MOVED[module].split()]
    if name == "__all__":
        renamed = [old.split(".")[1] for old in _RENAMED if old.startswith(f"{module}.")]
        return [each for home in homes for each in home if not each.startswith("_")] + renamed
    current = _RENAMED.get(f"{module}.{name}", name)
    for home in homes:
        if current in home:
            return home[current]
    raise AttributeError(f"module '{__name__}.{module}' has no attribute {name!r}")


def _attribute(module: str, name: str) -> object:
    if name.startswith("__") and name != "__all__":  # Tools probe every loaded module for these.
        raise AttributeError(name)
    return _find(module, name)


for _name in _MOVED:
    _module = ModuleType(f"{__name__}.{_name}")
    vars(_module)["__getattr__"] = partial(_attribute, _name)
    globals()[_name] = sys.modules[_module.__name__] = _module
