"""A level of another checkout of this project, as a `cmd:` seat in the arena.

python manage.py arena go-fish --seats "hard,cmd:python benchmarks/checkout_bot.py ../old hard"
"""

import json
import sys
from pathlib import Path
from random import Random


def main() -> None:
    checkout, level = str(Path(sys.argv[1]).resolve()), sys.argv[2]
    sys.path.insert(0, checkout)
    from games import bots, engine

    if not bots.__file__.startswith(checkout):
        sys.exit(f"There are no bots in {checkout}.")
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "view":
            rules = read_rules(engine, message)
            random, events = Random(f"{message['id']} {message['seat']}"), []
        events += [read_event(engine, data) for data in message.get("log") or message["events"]]
        if message["turn"] == message["seat"] or message["poll"]:
            view = read_view(engine, rules, message, events)
            action = bots.choose_action(level, view, events, random)
            move = action and {"type": "action", "action": engine.action_to_json(action)}
            print(json.dumps((move or {"type": "wait"}) | {"seq": message["seq"]}), flush=True)


def frozen(value):
    if isinstance(value, dict):
        return tuple(value.items())
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def read_rules(engine, message):
    """An option that is newer than the checkout does no harm while it is switched off."""
    known = engine.rules_for(message["variant"], message["seats"]).options
    options = {name: value for name, value in message["options"].items() if value or name in known}
    return engine.rules_for(message["variant"], message["seats"], options)


def read_event(engine, data):
    kind = getattr(engine, data["type"].title())
    return kind(**{name: frozen(value) for name, value in data.items() if name != "type"})


def read_view(engine, rules, message, events):
    books, idle_asks = [], 0
    for event in events:
        match event:
            case engine.Asked():
                idle_asks += 1
            case engine.Booked():
                books.append(engine.Book(event.group, event.cards, event.seat))
            case engine.Claimed():
                cards = rules.deck.groups[event.group].cards
                books.append(engine.Book(event.group, cards, event.team))
        if isinstance(event, engine.Booked | engine.Claimed | engine.Drew):
            idle_asks = 0
    names = "seat", "hand", "counts", "pond", "scores", "turn", "winners"
    fields = {name: frozen(message[name]) for name in names}
    return engine.View(rules=rules, books=tuple(books), idle_asks=idle_asks, **fields)


if __name__ == "__main__":
    main()
