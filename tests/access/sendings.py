"""Every form of the site, with values that succeed. test_sent_twice.py sends each of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.utils import timezone

from accounts import invitations, lifecycle, recovery, sanctions, sign_in_links
from accounts.models import User
from games.clubs import (
    access,
    attendance,
    by_hand,
    calendars,
    clubs,
    ladder,
    members,
    nights,
    projectors,
    rounds,
    weekly,
)
from games.engine import VARIANTS
from games.friends import challenges, follows
from games.matchmaking import tickets
from games.models import Club, Night, Place
from games.models.tables import DAY
from games.moderation import blocking
from games.notifications import mailing, subscriptions
from games.tables import commands
from games.tables.setup.table_settings import TableSettings
from tests.accounts.helpers import PASSWORD, client_of, make_account
from tests.clubs.helpers import make_night, play_round
from tests.factories import started_table


@dataclass(frozen=True)
class Sending:
    """`who` opens `page`, types `typed` and presses `button`. Paths take the world's {names}."""

    who: str
    page: str
    button: str = ""
    to: str = ""  # Where it posts, if that is not the page itself.
    typed: dict = field(default_factory=dict)
    #: Sets the scene. It may return more {names}.
    before: Callable = lambda world: None
    #: A script builds the form, from `typed` and the page's token.
    by_script: bool = False
    #: From a page fetched anew, the same values are meant to be carried out again.
    repeats: bool = False
    #: It stores nothing in the database.
    stores: bool = True
    #: A form that alters or deletes rows needs one of these two. This is a change made while its
    #: page is open, which it must not undo:
    meanwhile: Callable | None = None
    #: And this is why there can be no such change.
    undoes_nothing: str = ""

    def __str__(self):
        return f"{self.who}: {self.button or 'form'} on {self.page} to {self.to or 'itself'}"


ITS_WORDS = "It sets one thing, to what the button says."
FOR_GOOD = "It ends the thing that it names, whatever has become of that."
NEEDS_PASSWORD = "It needs the password or the link, which any such change would have spoilt."
HAS_SEQ = "The table refuses a command whose seq is too old."
ADDS = "It only adds, and the rows that it alters are counted from what is there."

GO_FISH = TableSettings.checked(variant="go-fish", seats=2)
NEW_PASSWORD = {"password1": "four grey mullets", "password2": "four grey mullets"}
SCORES = {"member-{owner}": "7", "member-{member}": "6"}
CLUB, NIGHT = "/clubs/{club}/", "/events/{night}/"
WEEKLY = CLUB + "weekly/{weekly}/"


def boss(world, name="host"):
    return access.visit(world.club.pk, world.users[name])


def night(world):
    return Night.objects.get(pk=world.night.pk)


def does(*steps):
    """Runs each on the world, for its effect alone."""

    def run(world):
        for step in steps:
            step(world)

    return run


def set_on_user(name, **fields):
    return does(lambda world: User.objects.filter(pk=world.users[name].pk).update(**fields))


def set_role(name, role):
    return does(lambda world: members.set_role(boss(world), boss(world, name).me.pk, role))


def correct(game):
    def change(world):
        sides = [by_hand.Side([boss(world, who).me.pk], 3) for who in ("seat", "banned")]
        by_hand.correct(boss(world, "seat" if game == "unconfirmed" else "host"),
                        world.in_club[game], VARIANTS["go-fish"], sides)  # fmt: skip

    return change


def newcomers(world):
    """Two accounts that are at no table."""
    world.users |= {name: make_account(name) for name in ("free", "other")}


def challenged(world):
    newcomers(world)
    world.challenge = challenges.make(world.users["other"], world.users["free"], "go-fish").pk
    return {"challenge": world.challenge}


def began_without_them(world):
    newcomers(world)
    users = [world.users["other"], world.users["free"]]
    return {"by_days": started_table(users, turn_seconds=DAY).id}


def wants_mail(world):
    user = world.users["seat"]
    lifecycle.change_email(user, "a@example.org")
    mailing.subscribe(user, "http://testserver")
    address = EmailAddress.objects.create(user=user, email=user.email)
    return {"confirming": EmailConfirmationHMAC(address).key, "stop": mailing.key_for(user)}


def has_another_browser(world):
    user = world.users["seat"]
    key = client_of(user).session.session_key
    subscriptions.browsers().create(user=user, channel="push", session_key=key)


def reset_link(world):
    user = world.users["seat"]
    return {"key": f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"}


def sign_in_link(world):
    link = sign_in_links.make_own(world.users["spectator"], "/lobby/")
    return {"key": sign_in_links.path_of(link).split("/")[-2]}


def recovery_code(world):
    world.code = recovery.make_code(world.users["seat"])


def by_invitation(world):
    world.settings.SIGNUP = "invitation"
    invitations.invite(world.users["spectator"], 1)


def planned(world):
    later = timezone.now() + timedelta(hours=2)
    world.night = make_night(boss(world), starts_at=later, weekly=True)
    return {"night": world.night.pk}


def skip_a_week(world):
    weekly.skip(boss(world), world.in_club["weekly"], 3, onward=False)


def at_a_night(seats=2):
    """A night of its own, whose two players are at no other table."""

    def begin(world):
        newcomers(world)
        club = Club.objects.get(pk=world.club.pk)
        here = [members.join(club, world.users[name], club.invite) for name in ("free", "other")]
        world.night = make_night(
            boss(world), here, seats=seats, format="mixer" if seats > 2 else "swiss"
        )
        return {"night": world.night.pk}

    return begin


def then(first, *steps):
    def run(world):
        names = first(world)
        does(*steps)(world)
        return names

    return run


def draft(world):
    rounds.draft(boss(world), night(world))


def two_places(world):
    places = Place.objects.filter(round__night=world.night).order_by("pk")[:2]
    return [f"{place.pk}:{place.member_id}" for place in places]


def deal(world):
    rounds.seat_everyone(boss(world), night(world))


def last_round(world):
    rounds.set_round_count(boss(world), night(world), 1)
    play_round(boss(world), night(world))


def add_a_round(world):
    rounds.set_round_count(boss(world), night(world), 3)


def next_round(world):
    play_round(boss(world), night(world))
    deal(world)


def latecomer(world):
    world.users["late"] = make_account("late")
    visit = members.join(world.club, world.users["late"], world.club.invite)
    attendance.check_in(visit, night(world), attendance.PHONE_LEASE)


def ban_host(world):
    sanctions.ban(world.users["spectator"], world.users["host"], timedelta(hours=1))


def ban_host_for_good(world):
    sanctions.ban(world.users["spectator"], world.users["host"])


def rename_guest(world):
    lifecycle.rename_guest(world.users["guest"], "Josie")


PLAYING = [
    Sending("stranger", "/", to="/play/", repeats=True),
    Sending("guest", "/lobby/", to="/play/", repeats=True),
    Sending("stranger", "/tables/new/", typed={"name": "Kim"}, repeats=True),
    Sending("stranger", "/", to="/queue/"),
    Sending("stranger", "/tables/{lost}/seat/", "Mia", undoes_nothing=ITS_WORDS),
    Sending(
        "guest",
        "/queue/",
        to="/queue/leave/",
        undoes_nothing=ITS_WORDS,
        before=does(lambda w: tickets.join(w.users["guest"], "go-fish")),
    ),
    Sending(
        "stranger", "/tables/{waiting}/", "Sit down", typed={"name": "Kim"}, undoes_nothing=HAS_SEQ
    ),
    Sending(
        "stranger",
        "/tables/{welcoming}/",
        by_script=True,
        typed={"seat": "1"},
        undoes_nothing=HAS_SEQ,
    ),
    Sending(
        "host",
        "/tables/{waiting}/settings/",
        typed={"history": "last"},
        meanwhile=lambda w: commands.perform(
            w.tables["waiting"].id, w.users["host"].pk, "settings", {"turn_seconds": 30}
        ),
    ),
    Sending("stranger", "/", to="/little-ones/"),
    Sending(
        "stranger",
        "/tables/{waiting}/pictures/",
        by_script=True,
        typed={"face": "cat"},
        undoes_nothing=ITS_WORDS,
    ),
    Sending("host", "/tables/{alone}/", to="/tables/{alone}/cards/", stores=False),
    Sending(
        "host",
        "/tables/{alone}/",
        to="/tables/{alone}/coach/",
        by_script=True,
        undoes_nothing=ITS_WORDS,
    ),
    Sending("stranger", "/", to="/puzzles/guest/", by_script=True),
    Sending(
        "stranger",
        "/replays/{finished}/",
        to="/replays/{finished}/play/",
        typed={"move": "1", "seat": "0"},
        repeats=True,
    ),
    Sending("host", "/", "Español", to="/languages/", undoes_nothing=ITS_WORDS),
]

ACCOUNTS = [
    Sending("stranger", "/accounts/signup/", typed={"username": "kim", **NEW_PASSWORD}),
    Sending(
        "guest",
        "/accounts/signup/",
        typed={"username": "kim", **NEW_PASSWORD},
        undoes_nothing=FOR_GOOD,
    ),
    Sending(
        "stranger", "/accounts/login/", typed={"login": "seat", "password": PASSWORD}, stores=False
    ),
    Sending(
        "guest",
        "/accounts/login/",
        typed={"login": "seat", "password": PASSWORD},
        undoes_nothing=FOR_GOOD,
    ),
    Sending("seat", "/accounts/", to="/accounts/logout/", stores=False),
    Sending(
        "seat",
        "/accounts/password/change/",
        typed={"oldpassword": PASSWORD, **NEW_PASSWORD},
        undoes_nothing=NEEDS_PASSWORD,
    ),
    Sending(
        "stranger",
        "/accounts/password/reset/",
        typed={"email": "seat@example.org"},
        before=set_on_user("seat", email="seat@example.org"),
    ),
    Sending(
        "stranger",
        "/accounts/password/reset/key/{key}/",
        "Save",
        typed=NEW_PASSWORD,
        before=reset_link,
        undoes_nothing=NEEDS_PASSWORD,
    ),
    Sending(
        "seat",
        "/accounts/preferences/",
        typed={"theme": "dark"},
        meanwhile=set_on_user("seat", saved_preferences={"sound": "off"}),
    ),
    Sending("guest", "/accounts/name/", typed={"name": "Joanna"}, meanwhile=rename_guest),
    Sending(
        "seat",
        "/accounts/email/",
        typed={"email": "a@example.org", "password": PASSWORD},
        meanwhile=set_on_user("seat", email="b@example.org"),
    ),
    Sending(
        "seat",
        "/notifications/",
        "mail=on",
        "/notifications/mail/",
        before=set_on_user("seat", email="a@example.org"),
        repeats=True,
    ),
    Sending(
        "seat",
        "/notifications/",
        "mail=off",
        "/notifications/mail/",
        before=wants_mail,
        undoes_nothing=ITS_WORDS,
    ),
    Sending(
        "seat",
        "/notifications/",
        to="/notifications/stop-others/",
        before=has_another_browser,
        undoes_nothing=FOR_GOOD,
    ),
    Sending("seat", "/notifications/", to="/notifications/browser/", by_script=True, stores=False),
    Sending(
        "stranger",
        "/accounts/confirm-email/{confirming}/",
        before=wants_mail,
        undoes_nothing=NEEDS_PASSWORD,
    ),
    Sending(
        "stranger", "/notifications/unsubscribe/{stop}/", before=wants_mail, undoes_nothing=FOR_GOOD
    ),
    Sending("seat", "/accounts/recovery-code/", typed={"password": PASSWORD}, repeats=True),
    Sending(
        "stranger",
        "/accounts/password/recover/",
        typed={"code": lambda world: world.code},
        before=recovery_code,
        stores=False,
    ),
    Sending("guest", "/accounts/devices/", "Show", repeats=True),
    Sending(
        "seat",
        "/accounts/devices/",
        to="/accounts/devices/log-out/",
        repeats=True,
        undoes_nothing=ITS_WORDS,
    ),
    *(
        Sending(
            who,
            "/accounts/link/{key}/",
            to="/accounts/link/",
            before=sign_in_link,
            undoes_nothing=NEEDS_PASSWORD,
        )
        for who in ("stranger", "guest", "seat")
    ),
    Sending("spectator", "/accounts/bot/", typed={"password": PASSWORD}, undoes_nothing=FOR_GOOD),
    Sending("host", "/accounts/tokens/", typed={"name": "my bot"}),
    Sending(
        "host", "/accounts/tokens/", to="/accounts/tokens/{token}/revoke/", undoes_nothing=FOR_GOOD
    ),
    Sending("seat", "/accounts/delete/", typed={"password": PASSWORD}, undoes_nothing=FOR_GOOD),
]

PEOPLE = [
    Sending("spectator", "/players/{host}/", to="/players/{host}/follow/"),
    Sending(
        "spectator",
        "/players/{host}/",
        to="/players/{host}/unfollow/",
        undoes_nothing=ITS_WORDS,
        before=does(lambda w: follows.follow(w.users["spectator"], w.users["host"])),
    ),
    Sending("free", "/players/other/challenge/", before=newcomers),
    Sending(
        "free",
        "/",
        to="/challenges/{challenge}/accept/",
        by_script=True,
        before=challenged,
        undoes_nothing=FOR_GOOD,
    ),
    Sending(
        "free",
        "/",
        to="/challenges/{challenge}/decline/",
        by_script=True,
        before=challenged,
        undoes_nothing=FOR_GOOD,
    ),
    Sending(
        "other",
        "/",
        to="/challenges/{challenge}/dismiss/",
        by_script=True,
        undoes_nothing=FOR_GOOD,
        before=then(challenged, lambda w: challenges.refuse(w.challenge, w.users["free"])),
    ),
    Sending(
        "free",
        "/",
        to="/tables/{by_days}/seen/",
        by_script=True,
        undoes_nothing=FOR_GOOD,
        before=began_without_them,
    ),
    Sending("seat", "/safety/", typed={"shown": None}, undoes_nothing=ITS_WORDS),
    Sending(
        "guest",
        "/",
        to="/safety/renamed/",
        by_script=True,
        undoes_nothing=FOR_GOOD,
        before=does(
            lambda w: w.users["guest"].decisions.create(kind="guest_renamed", to_tell=True)
        ),
    ),
    Sending("spectator", "/players/{host}/", to="/players/{host}/block/"),
    Sending(
        "spectator",
        "/safety/",
        to="/players/{host}/unblock/",
        undoes_nothing=ITS_WORDS,
        before=does(lambda w: blocking.block(w.users["spectator"], w.users["host"])),
    ),
    Sending("spectator", "/players/{host}/report/", typed={"reason": "name", "note": "Rude."}),
    Sending("seat", CLUB + "report/", typed={"note": "Rude."}),
    Sending("seat", NIGHT + "report/", typed={"note": "Rude."}),
]

ANSWER, PLAYER = "/moderation/reports/{report}/", "/moderation/players/{host}/"
MODERATING = [
    Sending(
        "spectator",
        "/moderation/",
        "do=dismiss",
        ANSWER,
        undoes_nothing="It closes only the reports that were shown.",
    ),
    Sending("spectator", "/moderation/", "do=ban", ANSWER, meanwhile=ban_host_for_good),
    Sending(
        "spectator",
        "/moderation/",
        "do=rename",
        ANSWER,
        {"name": "hostess"},
        meanwhile=set_on_user("host", username="hosta"),
    ),
    Sending("spectator", PLAYER, "do=ban", meanwhile=ban_host_for_good),
    Sending(
        "spectator",
        "/moderation/players/{guest}/",
        "do=rename",
        typed={"name": "Joanna"},
        meanwhile=rename_guest,
    ),
    Sending("spectator", PLAYER, "do=lift", before=ban_host, meanwhile=ban_host_for_good),
    Sending(
        "spectator", "/moderation/invitations/", "Make a link", before=by_invitation, repeats=True
    ),
    Sending(
        "spectator",
        "/moderation/invitations/",
        "Revoke",
        before=by_invitation,
        undoes_nothing=FOR_GOOD,
    ),
]

CLUBS = [
    Sending("stranger", "/clubs/", typed={"name": "Anglers", "nickname": "Kim"}),
    Sending("stranger", "/clubs/join/{invite}/", typed={"nickname": "Kim"}),
    Sending("guest", CLUB + "join/", before=lambda w: clubs.set_public(boss(w), True)),
    Sending("seat", CLUB, "do=open-table", repeats=True),
    Sending("host", CLUB + "members/", "role=organiser", meanwhile=set_role("banned", "removed")),
    Sending(
        "host",
        CLUB + "members/",
        "role=removed",
        meanwhile=set_role("banned", "organiser"),
    ),
    Sending(
        "host",
        CLUB + "members/",
        "Let them join again",
        before=set_role("banned", "removed"),
        meanwhile=does(
            lambda w: members.set_role(boss(w), w.club.members.get(role="removed").pk, "member"),
            lambda w: members.join(w.club, w.users["banned"], w.club.invite),
            set_role("banned", "organiser"),
        ),
    ),
    Sending("seat", CLUB + "members/", "do=leave", meanwhile=set_role("seat", "owner")),
    Sending(
        "host",
        CLUB + "settings/",
        "Save",
        typed={"name": "Anglers"},
        meanwhile=lambda w: clubs.describe(boss(w), "Fish", "Europe/Paris"),
    ),
    Sending(
        "host",
        CLUB + "settings/",
        "do=renew",
        repeats=True,
        meanwhile=lambda w: clubs.renew_invite(boss(w)),
    ),
    Sending("host", CLUB + "settings/", "do=public", undoes_nothing=ITS_WORDS),
    Sending(
        "host",
        CLUB + "settings/",
        "do=private",
        before=lambda w: clubs.set_public(boss(w), True),
        undoes_nothing=ITS_WORDS,
    ),
    Sending("host", CLUB + "settings/", "do=disband", undoes_nothing=FOR_GOOD),
    Sending(
        "host",
        CLUB + "house-rules/",
        typed={"history": "last"},
        meanwhile=lambda w: clubs.save_house_rules(boss(w), GO_FISH),
    ),
    Sending(
        "host",
        CLUB + "ladder/",
        "do=new-season",
        meanwhile=lambda w: ladder.start_season(boss(w), after=1),
    ),
    Sending("host", CLUB + "games/", "do=confirm", meanwhile=correct("unconfirmed")),
    Sending("host", CLUB + "games/", "do=strike", meanwhile=correct("unconfirmed")),
    Sending("host", CLUB + "games/new/?variant=go-fish", typed=SCORES, undoes_nothing=ADDS),
    Sending(
        "host",
        CLUB + "games/{counted}/",
        typed={"member-{member}": "8"},
        meanwhile=correct("counted"),
    ),
    Sending(
        "host",
        CLUB + "games/{counted}/",
        typed={"member-{member}": "8"},
        meanwhile=lambda w: by_hand.strike(boss(w), w.in_club["counted"]),
    ),
]

NIGHTS = [
    Sending("host", CLUB + "events/new/", typed={"name": "Friday"}),
    Sending(
        "host",
        NIGHT + "edit/",
        typed={"name": "Friday"},
        meanwhile=lambda w: nights.change(boss(w), night(w), nights.Plan(GO_FISH)),
    ),
    Sending("banned", NIGHT, "do=check-in"),
    Sending("seat", NIGHT, "do=check-out", undoes_nothing=ITS_WORDS),
    Sending(
        "host",
        NIGHT,
        "do=seat",
        before=at_a_night(),
        meanwhile=lambda w: play_round(boss(w), night(w)),
    ),
    Sending("host", NIGHT, "do=draft", before=at_a_night(), repeats=True, meanwhile=draft),
    Sending(
        "host",
        NIGHT,
        by_script=True,
        typed={"do": "swap", "place": two_places},
        before=then(at_a_night(), draft),
        undoes_nothing="It names who was in each place, and is refused if they have moved.",
    ),
    Sending("host", NIGHT, "do=discard", before=then(at_a_night(), draft), meanwhile=draft),
    Sending(
        "host",
        NIGHT,
        "do=play-out",
        before=then(at_a_night(), deal),
        meanwhile=next_round,
        repeats=True,
    ),
    Sending(
        "late",
        NIGHT,
        "do=take-over",
        before=then(at_a_night(3), deal, latecomer),
        undoes_nothing=ITS_WORDS,
    ),
    Sending(
        "host", NIGHT, "do=add-round", before=then(at_a_night(), last_round), meanwhile=add_a_round
    ),
    Sending(
        "host",
        NIGHT + "projector/",
        "do=renew",
        meanwhile=lambda w: projectors.renew(boss(w), night(w)),
        repeats=True,
    ),
    Sending("host", NIGHT, "do=open", before=planned, undoes_nothing=ITS_WORDS),
    Sending(
        "host",
        NIGHT,
        "do=end",
        before=planned,
        meanwhile=lambda w: nights.open_now(boss(w), night(w)),
    ),
]

WEEKS = [
    *(
        Sending("host", WEEKLY, f"do={button}", repeats=True, meanwhile=skip_a_week)
        for button in ("skip", "stop", "undo")
    ),
    Sending("host", WEEKLY + "2/", typed={"name": "Friday"}, meanwhile=skip_a_week),
    Sending("seat", CLUB + "calendar/", "do=subscribe"),
    Sending(
        "host",
        CLUB + "calendar/",
        "do=renew",
        repeats=True,
        meanwhile=lambda w: calendars.renew(boss(w)),
    ),
]

SENDINGS = [*PLAYING, *ACCOUNTS, *PEOPLE, *MODERATING, *CLUBS, *NIGHTS, *WEEKS]
