"""A few people who do whatever the site offers them, in a seeded order. It must succeed."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import count
from random import Random

from bs4 import BeautifulSoup
from django.contrib.messages import ERROR, get_messages
from django.test import Client
from django.utils import timezone

from accounts import lifecycle, sanctions
from accounts.models import User
from games.clubs import members
from games.models import CURRENT_ROLES, OPEN_STATUSES, Block, Club, Member, Night, Table, Ticket
from games.models.tables import DAY
from games.online import banners
from games.tables import cleanup
from games.tables.state import loading
from tests.accounts.helpers import become_guest, log_in, sign_up, who
from tests.factories import play_on
from tests.tables.leaving import time_out

#: Each is a method, with how often it is tried.
STEPS = {
    "press_a_banner": 3,
    "use_the_table": 16,
    "wait": 16,
    "join_the_queue": 14,
    "use_the_night_s_page": 10,
    "play": 12,
    "challenge": 4,
    "visit_a_table": 4,
    "start_a_table": 10,
    "wander": 3,
    "open_a_table": 2,
    "share_a_device": 1.5,
    "join_a_club": 2,
    "plan_a_night": 3,
    "block": 2,
    "unblock": 1,
    "play_bots": 1,
    "little_ones": 1,
    "leave_a_club": 1,
    "ban": 1,
    "lift_a_ban": 1,
    "rename": 1,
    "change_identity": 2,
    "stay_away": 0.3,
}
# The rest need a choice that `can` does not make, or have no bearing on who plays.
COMMANDS = {
    "join": ({}, 6),
    "take-over": ({}, 6),
    "start": ({}, 12),
    "rematch": ({}, 8),
    "take-win": ({}, 3),
    "return": ({}, 3),
    "pause": ({}, 2),
    "resume": ({}, 3),
    "fill": ({"level": "easy"}, 1),
    "add-player": ({}, 2),
    "readmit": ({"person": 0}, 3),
    "leave": ({}, 1),
}
NIGHT_BUTTONS = {
    "check-in": 8,
    "seat": 12,
    "take-over": 6,
    "draft": 1,
    "check-out": 0.3,
    "end": 0.3,
}


class NothingToDo(Exception):
    pass


class Evening:
    def __init__(self, site, seed):
        self.site, self.random, self.numbers = site, Random(seed), count()
        self.operator = User.objects.create_superuser("operator")
        site.accounts("ann", "bob", "cat", "dan")
        for name in ("Jo", "Kim"):
            site.guest(name)
        # Each evening leans its own way, which reaches corners that an even mix seldom does.
        self.weights = [w * self.random.choice([0.5, 1, 2]) for w in STEPS.values()]
        owner, *others = site.people[2 + seed % 3 :] + site.people[: seed % 3]
        self.story, self.done = [], Counter()
        self.actor, self.deed = None, ""
        self.after_each_beat = lambda: None
        if seed % 2:  # It begins with a club night.
            self.join_a_club(owner)
            self.plan_a_night(owner)
            for person in others:
                self.join_a_club(person)

    def step(self):
        while True:
            (name,) = self.random.choices(list(STEPS), self.weights)
            self.actor = self.random.choice(self.site.people)
            if self.random.random() < 0.4 and (rung := self._rung()):  # Or few games would begin.
                self.actor, name = self.random.choice(rung), "press_a_banner"
            self.deed = name
            if self.actor.address is None:
                self.actor.open("/")
            self.story.append(f"{self.actor} at {self.actor.address}: {name}")
            with suppress(NothingToDo):
                getattr(self, name)(self.actor)
                break
            self.story.pop()
        self.done[self.deed] += 1
        self.site.run_jobs()
        if name in ("ban", "change_identity", "stay_away"):
            self._come_back()

    def press_a_banner(self, me):
        shown = [banner for banner in me.banners if not banner.table or banner.table != me.at]
        buttons = [button for banner in shown for button in banner.buttons]
        if not (buttons and me.sees_banners):
            raise NothingToDo
        (button,) = self.random.choices(buttons, [8 if each.primary else 1 for each in buttons])
        self._did(button.label)
        succeeds(me.press(button))

    def use_the_table(self, me):
        if not me.at:
            raise NothingToDo
        me.open(me.address)
        view = me.view()
        if view["rematch_offer"] in ("waiting", "playing"):
            me.go_to(view["rematch"])
            return
        for seat in view["may_challenge"]:
            assert me.offers(f"/tables/{me.at}/people/", self._challenge(view["players"][seat]))
        names = [name for name in view["can"] if name in COMMANDS]
        if view["seat"] is not None and "join" in names:
            names.remove("join")
        odds = 0.8 if names == ["leave"] else 0.4 if names == ["leave", "pause"] else 0
        if not names or self.random.random() < odds:
            raise NothingToDo
        (name,) = self.random.choices(names, [COMMANDS[name][1] for name in names])
        self._did(name)
        answer = me.command(name, **COMMANDS[name][0])
        assert answer.status_code == 200, answer.json()

    def wait(self, me):
        self.actor = None
        self.site.wait(self.random.choice([2, 10, 21, 21, 21, 40]), self.after_each_beat)

    def join_the_queue(self, me):
        if Ticket.objects.filter(user=me.pk).exists():
            raise NothingToDo
        back = me.address
        if me.open("/queue/").offers("/queue/", "/queue/"):
            succeeds(me.join_queue(self.random.choice(["go-fish"] * 4 + ["authors"])))
        if not me.at and self.random.random() < 0.5:
            me.open(back)

    def play(self, me):
        table = loading.load(me.at) if me.at else None
        if not (table and table.playing) or table.paused:
            raise NothingToDo
        self.actor = None
        here = {person.pk for person in self.site.people if person.at == table.id}
        for _ in range(2):
            if table.playing and table.deadline and table.on_turn.user_id not in here:
                table = time_out(table)
        if not table.paused:
            play_on(table, self.random.choice([2, None]), seed=self.random.random())

    def challenge(self, me):
        name = self._other(me).user.username
        address = self._challenge({"username": name})
        if not (me.user.has_page and me.offers(f"/players/{name}/", address)):
            raise NothingToDo
        # The form is itself an offer. In its place, the page may say why to wait.
        if (page := me.browser.get(address)).status_code != 200:
            assert page.status_code in (409, 429)
            raise NothingToDo
        succeeds(
            me.post(
                address,
                variant="go-fish",
                **self._maybe(rated="on"),
                **self._pace(turn_seconds=DAY),
            )
        )

    def visit_a_table(self, me):
        tables = Table.objects.filter(status__in=OPEN_STATUSES).order_by("created_at")
        if not (ids := list(tables.filter(origin="person").values_list("pk", flat=True))):
            raise NothingToDo
        me.go_to(self.random.choice(ids[-2:]))
        with suppress(NothingToDo):
            self.use_the_table(me)

    def wander(self, me):
        me.open(self.random.choice(["/", "/rules/", None]))

    def start_a_table(self, me):
        """Whatever its players have gone off to do meanwhile."""
        hosted = Table.objects.filter(host=me.pk, status="waiting").order_by("created_at")
        ready = [pk for pk in hosted.values_list("pk", flat=True) if loading.load(pk).people[1:]]
        if not ready:
            raise NothingToDo
        me.go_to(ready[-1])
        for name in ("fill", "start"):
            if name in me.view()["can"]:
                self._did(name)
                assert me.command(name, **COMMANDS[name][0]).status_code == 200

    def open_a_table(self, me):
        fields = self._maybe(late_arrivals="on") | self._maybe(rated="on") | self._pace(kind="days")
        assert me.open_table(seats=self.random.choice([2, 2, 3]), **fields)

    def share_a_device(self, me):
        assert me.open_table(seats=self.random.choice([2, 2, 3]))
        for name in ("add-player", "start"):
            if name in me.view()["can"]:
                self._did(name)
                assert me.command(name).status_code == 200

    def play_bots(self, me):
        succeeds(me.post("/play/", variant="go-fish"))

    def little_ones(self, me):
        succeeds(me.post("/little-ones/"))

    def block(self, me):
        succeeds(me.block(self._other(me)))

    def unblock(self, me):
        if not (block := Block.objects.filter(blocker=me.pk).order_by("pk").first()):
            raise NothingToDo
        succeeds(me.post(f"/players/{block.blocked.username}/unblock/", next="/"))

    def join_a_club(self, me):
        clubs = list(Club.objects.order_by("created_at"))
        if not clubs or (len(clubs) < 2 and self.random.random() < 0.1):
            return succeeds(me.post("/clubs/", name=f"Pond {next(self.numbers)}"))
        return succeeds(me.post(f"/clubs/join/{self.random.choice(clubs).invite}/"))

    def leave_a_club(self, me):
        if not (member := self._membership(me)):
            raise NothingToDo
        succeeds(me.post(f"/clubs/{member.club_id}/members/", do="leave"))

    def plan_a_night(self, me):
        member = self._membership(me)
        if not (member and member.organises) or member.club.nights.filter(ended_at=None).exists():
            raise NothingToDo
        succeeds(me.post(f"/clubs/{member.club_id}/events/new/", variant="go-fish", seats=2))

    def use_the_night_s_page(self, me):
        member = self._membership(me)
        night = member and Night.objects.filter(club=member.club, ended_at=None).first()
        if not night:
            raise NothingToDo
        me.open(address := f"/events/{night.pk}/")
        page = BeautifulSoup(me.browser.get(address).text, "html.parser")
        buttons = page.select("button[name=do]:not([disabled], [formaction])")
        names = [each["value"] for each in buttons if each["value"] in NIGHT_BUTTONS]
        if sum(map(NIGHT_BUTTONS.get, names)) > 4 * self.random.random():
            (name,) = self.random.choices(names, [NIGHT_BUTTONS[name] for name in names])
            self._did(name)
            succeeds(me.post(address, do=name))

    def ban(self, me):
        self.actor = None
        sanctions.ban(self.operator, me.user, self.random.choice([None, timedelta(hours=1)]))

    def lift_a_ban(self, me):
        self.actor = None
        if not (user := User.objects.filter(is_active=False, is_deleted=False).last()):
            raise NothingToDo
        sanctions.lift_ban(self.operator, user)

    def rename(self, me):
        sanctions.rename(self.operator, me.user, f"Renamed{next(self.numbers)}")

    def change_identity(self, me):
        if not me.user.is_guest:
            if self.random.random() < 0.7:
                raise NothingToDo
            self._did("delete")
            return lifecycle.delete_account(me.user)
        self._did(how := self.random.choice(["sign up", "log in", "log out"]))
        me.open(None)
        if how == "sign up":
            succeeds(sign_up(me.browser, f"Newcomer{next(self.numbers)}"))
        elif how == "log in":
            accounts = User.objects.filter(is_guest=False, is_active=True, is_staff=False)
            succeeds(log_in(me.browser, self.random.choice(accounts.order_by("pk")).username))
        else:
            me.browser.post("/accounts/logout/")
        me.pk = who(me.browser).pk
        me.open("/")
        return None

    def stay_away(self, me):
        """All but one, for long enough that guests' sessions end."""
        self.actor = None
        for _ in range(2):
            self.site.skip(days=100)
            me.browser.get("/")
        cleanup.clean_up()
        members.keep_clubs_running()

    def _come_back(self):
        """Whoever has lost their way in starts again, so that the site stays as full."""
        for person in self.site.people:
            if person.pk is None or who(person.browser).pk != person.pk:
                person.open(None)
                person.browser = Client()
                become_guest(person.browser, f"Minnow {next(self.numbers)}")
                if self.random.random() < 0.6:
                    sign_up(person.browser, f"Newcomer{next(self.numbers)}")
                person.pk = who(person.browser).pk
                person.open("/")

    def _rung(self):
        here = [person for person in self.site.people if person.sees_banners]
        found = banners.banners_for([person.pk for person in here])
        return [
            person
            for person in here
            if any(c.rings and (c.table or "") != person.at for c in found.get(person.pk, ()))
        ]

    def _did(self, deed):
        self.deed = deed
        self.story[-1] += f": {deed} ({timezone.now():%M:%S})"

    def _other(self, me):
        return self.random.choice([each for each in self.site.people if each.pk != me.pk])

    def _maybe(self, **fields):
        return fields if self.random.random() < 0.5 else {}

    def _pace(self, **by_days):
        return by_days if self.random.random() < 0.4 else {}

    def _membership(self, me):
        mine = Member.objects.filter(user=me.pk, role__in=CURRENT_ROLES).order_by("pk")
        return self.random.choice(mine or [None])

    @staticmethod
    def _challenge(player):
        return f"/players/{player['username']}/challenge/"


def succeeds(answer):
    errors = [str(each) for each in get_messages(answer.wsgi_request) if each.level == ERROR]
    expected = 302 if answer.request["REQUEST_METHOD"] == "POST" else 200
    assert (answer.status_code in (expected, 302), errors) == (True, []), answer.status_code
