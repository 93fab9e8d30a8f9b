"""A small site with a table at every stage, and the requests of routes.txt to try on it."""

from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.tokens import create_token
from games.clubs import calendars, clubs, members, weekly
from games.engine import replay_to_json
from games.friends import challenges
from games.models import Presence, PuzzleSource
from games.puzzles import course, mining
from games.recordings import importing
from games.tables import commands
from tests.accounts.helpers import PASSWORD, become_guest, make_account, streamed
from tests.clubs.helpers import enter, make_night
from tests.factories import finished_table, started_table, waiting_table
from tests.sheets.games import short_sheet

CALLERS = ("stranger", "guest", "spectator", "seat", "banned", "host")


class Route(NamedTuple):
    answers: list[str]
    method: str
    path: str
    body: str = ""


ROUTES = [
    Route(words[: len(CALLERS)], *words[len(CALLERS) :])
    for words in map(str.split, Path(__file__).with_name("routes.txt").read_text().splitlines())
    if words and words[0] != "#"
]


class World:
    def __init__(self):
        self.users = {name: make_account(name) for name in CALLERS[2:]}
        self.users |= {"stranger": None, "guest": become_guest(Client(), "Jo")}
        host, seat, banned = people = [self.users[name] for name in ("host", "seat", "banned")]
        held, deserted = started_table(people, turn_seconds=None), started_table([host, seat])
        paused = commands.perform(started_table(people).id, seat.pk, "pause")
        Presence.objects.all().delete()  # Or having been there would keep them from other games.
        shared = waiting_table([host, seat, None]).id
        commands.perform(shared, host.pk, "add-player", {"own_device": True}, "tablet")
        *lost, new = (become_guest(Client(), name) for name in ("Max", "Mia", "Max"))
        asked = started_table([host, *lost, seat])
        self.tables = {
            "lost": commands.perform(asked.id, new.pk, "ask-for-seat", {"seat": 1}),
            "shared": commands.perform(shared, host.pk, "start"),
            "waiting": waiting_table([*people, None]),
            "full": waiting_table(people),
            "emptied": commands.perform(
                waiting_table([*people, self.users["spectator"]]).id, host.pk, "remove", {"seat": 3}
            ),
            "playing": started_table([*people, "easy", "easy", "easy"], "russian-fish"),
            "untimed": started_table(people, turn_seconds=None),
            "held": commands.perform(held.id, seat.pk, "hand-over", {"seat": 0}),
            "paused": paused,
            "deserted": commands.perform(deserted.id, seat.pk, "leave"),
            "alone": started_table([host, "easy"]),
            "welcoming": started_table([host, "easy", "easy"], late_arrivals=True),
            "teams": waiting_table([*people, None, None, None], "russian-fish"),
            "finished": finished_table(people, rated=True),
        }
        ask = {"type": "ask", "target": 1, "card": "2C"}
        self.bodies = {
            "": {},
            "ask": {"seq": self.tables["playing"].seq, "action": ask},
            "ban": {"do": "ban", "length": "day"},
            "request": {"request": self.tables["lost"].seq},
            "report": {"reason": "name"},
            "face": {"face": "cat"},
            "pictures": {"cards": "pictures"},
            "game": {"variant": "go-fish", "seats": 2},
            "language": {"language": "es"},
            "level": {"level": "easy"},
            "marks": {"marks": [{"subject": "2C", "holder": 3, "mark": "has", "move": 0}]},
            "pace": {"pace": "slow"},
            "password": {"password": PASSWORD},
            "person": {"person": 0},
            "settings": {"seats": 4, "private": True},
            "phrase": {"phrase": "hello"},
            "position": {"move": 1, "seat": 0},
            "seats": {"seat": 2, "other": 1},
            "share": {"do": "share"},
            "sheet": short_sheet(),
        }
        User.objects.filter(pk=self.users["spectator"].pk).update(is_moderator=True)
        self.rows = {
            "challenge": challenges.make(host, seat, "go-fish").pk,
            "report": seat.reports_made.create(user=host, name="host", reason="name").pk,
            "recorded": importing.import_game(host, short_sheet()).pk,
        }
        self._add_club(*people)
        self._add_puzzles(host)
        create_token(host, "the host's")
        self.token = host.tokens.get()
        self.banned_token = create_token(banned, "made before the ban")

    def _add_puzzles(self, host):
        """The lesson's game stands in for the stock, which takes longer to load."""
        game, found = course.STEPS["lesson-3"].make()
        source = PuzzleSource.objects.create(id=mining.stock_source(0), replay=replay_to_json(game))
        found = found | {"variant": "russian-fish"}
        for name, owner in (("open", None), ("mistake", host)):
            self.rows[name] = source.puzzles.create(id=name, owner=owner, **found).pk
        PuzzleSource.objects.create(id="searched", game_id=self.tables["finished"].id)

    def _add_club(self, host, *others):
        boss = clubs.found(host, "Fish")
        self.club, invite = boss.club, boss.club.invite
        seat, banned = (members.join(self.club, user, invite) for user in others)
        self.night = make_night(boss, [boss, seat], format="swiss")
        counted, unconfirmed = (enter(by, (seat, 9), (banned, 4)).pk for by in (boss, seat))
        self.in_club = {"club": self.club.pk, "invite": invite, "night": self.night.pk}
        self.in_club["projector"] = self.night.projector_key
        self.in_club |= {"counted": counted, "unconfirmed": unconfirmed}
        rule = make_night(boss, starts_at=timezone.now() + timedelta(days=3), weekly=True).pk
        weekly.skip(boss, rule, 1, onward=False)
        self.in_club |= {
            "weekly": rule,
            "calendar": calendars.subscribe(boss).secret,
            "banned_calendar": calendars.subscribe(banned).secret,
        }
        sides = [{"members": [visit.me.pk], "score": 4} for visit in (boss, seat)]
        self.bodies |= {
            "club": {"name": "Fish"},
            "confirm": {"do": "confirm", "game": unconfirmed, "revision": 1},
            "invite": {"invite": invite},
            "new-season": {"do": "new-season", "season": 1},
            "role": {"do": "role", "member": banned.me.pk, "role": "removed"},
            "skip": {"do": "skip", "week": 2},
            "subscribe": {"do": "subscribe"},
            "sides": {"variant": "go-fish", "sides": sides},
            **{button: {"do": button} for button in ("disband", "end", "open-table", "renew")},
        }

    def ban(self):
        """Only the flag, so that the seats, the session and the token are all still there."""
        User.objects.filter(pk=self.users["banned"].pk).update(is_active=False)

    def browser(self, caller):
        client = Client()
        if user := self.users[caller]:
            client.force_login(user)
        return client

    def path(self, route):
        names = {name: quote(user.username, safe="") for name, user in self.users.items() if user}
        tables = {name: table.id for name, table in self.tables.items()}
        return route.path.format(
            **names, **tables, **self.in_club, **self.rows, token=self.token.pk
        )

    def send(self, client, route):
        """The response, with the whole of its body in `.body`."""
        if route.method == "GET":
            response = client.get(self.path(route))
        else:
            as_json = {"content_type": "application/json"} if route.path.startswith("/api/") else {}
            response = client.post(self.path(route), self.bodies[route.body], **as_json)
        response.body = streamed(response) if response.streaming else response.content
        return response


@contextmanager
def undone(client):
    """Forgets whatever a request does, to the database and to the client's cookies."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies
