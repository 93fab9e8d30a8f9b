"""What the code offers to other programs, a line each: Python names, routes, messages, settings.

`python -m tests.releases.interface > tests/releases/VERSION.txt` records it for a release.
"""

import inspect
import os
import re
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

PURE = ("games.engine", "games.deduction", "games.bots", "games.review")
COMMANDS = ("arena", "backup", "rebuild_ratings", "replay", "restore", "review", "serve")


def parameters(thing):
    """As in a `def`, with `=` for a default. An exception with no `__init__` has none to list."""
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return []
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": ":"}
    return [
        marks.get(p.kind.name, "") + p.name + ("" if p.default is p.empty else "=")
        for p in signature.parameters.values()
    ]


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("games.")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def python_lines(module_name, names):
    module = import_module(module_name)
    for name in names:
        thing = getattr(module, name)
        yield " ".join(["python", f"{module_name}:{name}", *parameters(thing)])
        for member in members(thing) if inspect.isclass(thing) else ():
            method = getattr(thing, member, None)
            arguments = parameters(method) if inspect.isroutine(method) else []
            yield " ".join(["python", f"{module_name}:{name}.{member}", *arguments])


def defined_in(module_name):
    return [
        name
        for name, thing in vars(import_module(module_name)).items()
        if callable(thing) and not name.startswith("_")
        if getattr(thing, "__module__", "") == module_name
    ]


def route_lines(patterns, prefix="/"):
    for each in patterns:
        route = prefix + re.sub(r"<[^>]*>", "<>", str(each.pattern))
        if hasattr(each, "url_patterns"):
            yield from () if route == "/admin/" else route_lines(each.url_patterns, route)
        else:
            yield f"route {route}"


def socket_lines():
    from games.tables.registry import REGISTRY
    from games.tables.wire import types

    for name, command in REGISTRY.items():
        yield f"command {name}"
        yield from (f"command {name} {field}" for field in command.fields)
    for kind in (types.View, types.Event, types.Rules, types.SeatedPlayer, types.Result):
        yield from (f"field {kind.__name__} {name}" for name in get_type_hints(kind))
    yield from (f"event {name}" for name in get_args(get_type_hints(types.Event)["type"]))
    senders = (Path("games", folder).rglob("*.py") for folder in ("live", "lobby", "tables"))
    source = "".join(path.read_text() for paths in senders for path in paths)
    yield from (f"message {name}" for name in sorted(set(re.findall(r'"type": "(\w+)"', source))))


def other_lines():
    from django.core.management import get_commands, load_command_class
    from django.urls import get_resolver

    from games.routing import socket_routes

    yield from route_lines([*get_resolver().url_patterns, *socket_routes])
    yield from socket_lines()
    for name in COMMANDS:
        parser = load_command_class(get_commands()[name], name).create_parser("", name)
        yield from (f"flag {name} {flag}" for flag in parser._option_string_actions)
    source = "".join(path.read_text() for path in Path("fishsite").rglob("*.py"))
    settings = re.findall(r'(?:env\.\w+|environ\.get)\(\s*"([A-Z_]+)"', source)
    yield from (f"setting {name}" for name in sorted(set(settings)))


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "fishsite.settings"
    django.setup()
    for package in PURE:
        print(*python_lines(package, import_module(package).__all__), sep="\n")
    print(*python_lines("games.elo", defined_in("games.elo")), *other_lines(), sep="\n")
