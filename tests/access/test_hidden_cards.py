"""Two games that differ only in cards hidden from a viewer send that viewer the same bytes."""

import re
from itertools import combinations
from random import Random

import pytest

from games import engine
from games.models import Status, Table
from tests.factories import any_move, make_users, started_table
from tests.harness.clients import Http, Socket

MOVES = 6
AT_EVERY_MOVE = ["/api/v1/tables/{}/", "/tables/{}/"]
AT_THE_END = [
    *("/", "/lobby/", "/replays/", "/players/player1/", "/api/v1/tables/"),
    *("/api/v1/games/{}/", "/api/v1/games/{}/review/", "/api/v1/players/player1/games/"),
    *("/replays/{}/", "/replays/{}/download/", "/replays/{}/knowledge/?move=0&seat=1"),
]


def seen(rules, deal, actions, seat):
    try:
        return [
            (engine.view_of(step.state, seat), engine.visible_events(step.events, seat))
            for step in engine.steps(rules, deal, actions)
        ]
    except engine.IllegalAction:
        return None


def twin_of(rules, deal, actions, seat):
    """The deal with every pair of cards exchanged that can be without the viewer's knowing."""
    original, moved = seen(rules, deal, actions, seat), set()
    pairs = list(combinations(rules.deck.cards, 2))
    Random(1).shuffle(pairs)
    for one, other in pairs:
        swap = {one: other, other: one}
        hands = tuple(rules.deck.sorted(swap.get(c, c) for c in hand) for hand in deal.hands)
        twin = engine.Deal(hands, tuple(swap.get(c, c) for c in deal.pond), deal.first)
        if (
            twin != deal
            and not moved & swap.keys()
            and seen(rules, twin, actions, seat) == original
        ):
            deal, moved = twin, moved | swap.keys()
    return deal


def opening(rules):
    deal, random, actions = engine.shuffled_deal(rules, Random(3), 0), Random(3), []
    state = engine.start(rules, deal).state
    for _ in range(MOVES):
        actions.append(any_move(state, random))
        state = engine.apply(state, actions[-1]).state
    return deal, actions


def all_that_is_sent(server, players, variant, deal, actions, viewer):
    table = started_table(players, variant, deal=deal, turn_seconds=None)
    sockets = []
    for user in [*players, viewer]:
        sockets.append(Socket(server, table.id, user))
        sockets[-1].until("view")
    watching, browser, sent = sockets[-1], Http(server, viewer), []

    def fetch(paths):
        for path in paths:
            response = browser.get(path.format(table.id))
            sent.append(f"{path} {response.status_code} {response.text}")

    for seq, action in enumerate(actions, table.seq):
        # A refusal must not depend on what the player asked is holding.
        wrong = {"type": "ask", "target": 1, table.rules.ask: "8H" if table.rules.teams else "8"}
        watching.send({"type": "action", "seq": seq - 1, "action": wrong, "ref": seq})
        watching.until(lambda message: "ref" in message)
        move = {"type": "action", "seq": seq, "action": engine.action_to_json(action)}
        sockets[action.seat].send(move)
        watching.until("update")
        fetch(AT_EVERY_MOVE)
    fetch(AT_THE_END)
    watching.send({"type": "sync"})
    watching.until("view")

    for socket in reversed(sockets):
        socket.close()
    Table.objects.filter(pk=table.id).update(status=Status.ABANDONED)  # Out of the lobby's lists.
    return [without_what_must_differ(text, table.id) for text in sent + watching.received]


def without_what_must_differ(text, table_id):
    """The table's id, the time, the count online and the CSRF mask. Nothing else is forgiven."""
    text = re.sub(r'"now": ?\d{13}', "NOW", text.replace(table_id, "ID"))
    text = re.sub(r'"people": \d+, "queues"', "ONLINE", text)
    return re.sub(r'"[A-Za-z0-9]{64}"', "CSRF", text)


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=3600)
def test_hidden_cards_change_no_byte_of_socket_api_or_page(server):
    *users, spectator = make_users(*(f"player{number}" for number in range(7)))
    for variant, seats, seat, viewer in [
        ("go-fish", 3, 0, users[0]),
        ("go-fish", 3, None, None),
        ("russian-fish", 6, 0, users[0]),
        ("russian-fish", 6, None, spectator),
    ]:
        rules = engine.rules_for(variant, seats)
        deal, actions = opening(rules)
        twin = twin_of(rules, deal, actions, seat)
        ends = [engine.Replay(rules, each, tuple(actions)).final_state() for each in (deal, twin)]
        differing = [n for n in range(seats) if ends[0].hands[n] != ends[1].hands[n]]
        assert differing == [n for n in range(seats) if n != seat]
        drawn = len(deal.pond) - len(ends[0].pond)
        assert rules.teams or deal.pond[:drawn] != twin.pond[:drawn]

        first, second = (
            all_that_is_sent(server, users[:seats], variant, each, actions, viewer)
            for each in (deal, twin)
        )
        for one, other in zip(first, second, strict=True):
            assert one == other, (variant, seat)
