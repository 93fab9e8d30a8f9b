"""Every form of the site, with values that succeed. test_sent_twice.py sends each of them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from games.clubs import (
    by_hand,
    calendars,
    clubs,
    ladder,
    members,
    nights,
    projectors,
)
from games.friends import challenges, follows
from games.matchmaking import tickets
from games.moderation import blocking
from games.tables import commands
from games.tables.setup.table_settings import TableSettings
from tests.access import scenes
from tests.access.scenes import boss, does, night, then
from tests.accounts.helpers import PASSWORD
from tests.clubs.helpers import play_round
from tests.sheets.games import SheetFile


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
RECORDED = "/replays/{recorded}/"
WEEKLY = CLUB + "weekly/{weekly}/"


PLAYING = [
    Sending("stranger", "/", to="/play/", repeats=True),
    Sending("guest", "/lobby/", to="/play/", repeats=True),
    Sending("stranger", "/tables/new/", typed={"name": "Kim"}, repeats=True),
    Sending("stranger", "/", to="/queue/"),
    Sending("host", "/queue/", to="/queue/rated/", stores=False),
    Sending("guest", "/queue/", to="/queue/tell/"),
    Sending("guest", "/", to="/queue/warm-up/", by_script=True, typed={"variant": "authors"}),
    Sending("guest", "/", to="/queue/keep/", by_script=True),
    Sending("guest", "/", to="/queue/seat/", by_script=True, stores=False),
    Sending("host", "/tables/{shared}/", to="/tables/{shared}/device/", undoes_nothing=ITS_WORDS),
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
    Sending("spectator", "/replays/{finished}/", "do=keep", to="/replays/{finished}/favourite/"),
    Sending("stranger", "/replays/recorded/", "Upload", typed={"file": SheetFile()}),
    Sending("host", RECORDED, "do=share", RECORDED + "keep/", undoes_nothing=ITS_WORDS),
    Sending("host", RECORDED, "do=delete", RECORDED + "keep/", undoes_nothing=FOR_GOOD),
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
        before=scenes.set_on_user("seat", email="seat@example.org"),
    ),
    Sending(
        "stranger",
        "/accounts/password/reset/key/{key}/",
        "Save",
        typed=NEW_PASSWORD,
        before=scenes.reset_link,
        undoes_nothing=NEEDS_PASSWORD,
    ),
    Sending(
        "seat",
        "/accounts/preferences/",
        typed={"theme": "dark"},
        meanwhile=scenes.set_on_user("seat", saved_preferences={"sound": "off"}),
    ),
    Sending("guest", "/accounts/name/", typed={"name": "Joanna"}, meanwhile=scenes.rename_guest),
    Sending(
        "seat",
        "/accounts/email/",
        typed={"email": "a@example.org", "password": PASSWORD},
        meanwhile=scenes.set_on_user("seat", email="b@example.org"),
    ),
    Sending(
        "seat",
        "/notifications/",
        "mail=on",
        "/notifications/mail/",
        before=scenes.set_on_user("seat", email="a@example.org"),
        repeats=True,
    ),
    Sending(
        "seat",
        "/notifications/",
        "mail=off",
        "/notifications/mail/",
        before=scenes.wants_mail,
        undoes_nothing=ITS_WORDS,
    ),
    Sending(
        "seat",
        "/notifications/",
        to="/notifications/stop-others/",
        before=scenes.has_another_browser,
        undoes_nothing=FOR_GOOD,
    ),
    Sending("seat", "/notifications/", to="/notifications/browser/", by_script=True, stores=False),
    Sending(
        "stranger",
        "/accounts/confirm-email/{confirming}/",
        before=scenes.wants_mail,
        undoes_nothing=NEEDS_PASSWORD,
    ),
    Sending(
        "stranger",
        "/notifications/unsubscribe/{stop}/",
        before=scenes.wants_mail,
        undoes_nothing=FOR_GOOD,
    ),
    Sending("seat", "/accounts/recovery-code/", typed={"password": PASSWORD}, repeats=True),
    Sending(
        "stranger",
        "/accounts/password/recover/",
        typed={"code": lambda world: world.code},
        before=scenes.recovery_code,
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
            before=scenes.sign_in_link,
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
    Sending("free", "/players/other/challenge/", before=scenes.newcomers),
    Sending(
        "free",
        "/",
        to="/challenges/{challenge}/accept/",
        by_script=True,
        before=scenes.challenged,
        undoes_nothing=FOR_GOOD,
    ),
    Sending(
        "free",
        "/",
        to="/challenges/{challenge}/decline/",
        by_script=True,
        before=scenes.challenged,
        undoes_nothing=FOR_GOOD,
    ),
    Sending(
        "other",
        "/",
        to="/challenges/{challenge}/dismiss/",
        by_script=True,
        undoes_nothing=FOR_GOOD,
        before=then(scenes.challenged, lambda w: challenges.refuse(w.challenge, w.users["free"])),
    ),
    Sending(
        "free",
        "/",
        to="/tables/{by_days}/seen/",
        by_script=True,
        undoes_nothing=FOR_GOOD,
        before=scenes.began_without_them,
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
    Sending("spectator", "/moderation/", "do=ban", ANSWER, meanwhile=scenes.ban_host_for_good),
    Sending(
        "spectator",
        "/moderation/",
        "do=rename",
        ANSWER,
        {"name": "hostess"},
        meanwhile=scenes.set_on_user("host", username="hosta"),
    ),
    Sending("spectator", PLAYER, "do=ban", meanwhile=scenes.ban_host_for_good),
    Sending(
        "spectator",
        "/moderation/players/{guest}/",
        "do=rename",
        typed={"name": "Joanna"},
        meanwhile=scenes.rename_guest,
    ),
    Sending(
        "spectator", PLAYER, "do=lift", before=scenes.ban_host, meanwhile=scenes.ban_host_for_good
    ),
    Sending(
        "spectator",
        "/moderation/invitations/",
        "Make a link",
        before=scenes.by_invitation,
        repeats=True,
    ),
    Sending(
        "spectator",
        "/moderation/invitations/",
        "Revoke",
        before=scenes.by_invitation,
        undoes_nothing=FOR_GOOD,
    ),
]

CLUBS = [
    Sending("stranger", "/clubs/", typed={"name": "Anglers", "nickname": "Kim"}),
    Sending("stranger", "/clubs/join/{invite}/", typed={"nickname": "Kim"}),
    Sending("guest", CLUB + "join/", before=lambda w: clubs.set_public(boss(w), True)),
    Sending("seat", CLUB, "do=open-table", repeats=True),
    Sending(
        "host", CLUB + "members/", "role=organiser", meanwhile=scenes.set_role("banned", "removed")
    ),
    Sending(
        "host",
        CLUB + "members/",
        "role=removed",
        meanwhile=scenes.set_role("banned", "organiser"),
    ),
    Sending(
        "host",
        CLUB + "members/",
        "Let them join again",
        before=scenes.set_role("banned", "removed"),
        meanwhile=does(
            lambda w: members.set_role(boss(w), w.club.members.get(role="removed").pk, "member"),
            lambda w: members.join(w.club, w.users["banned"], w.club.invite),
            scenes.set_role("banned", "organiser"),
        ),
    ),
    Sending("seat", CLUB + "members/", "do=leave", meanwhile=scenes.set_role("seat", "owner")),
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
    Sending("host", CLUB + "games/", "do=confirm", meanwhile=scenes.correct("unconfirmed")),
    Sending("host", CLUB + "games/", "do=strike", meanwhile=scenes.correct("unconfirmed")),
    Sending("host", CLUB + "games/new/?variant=go-fish", typed=SCORES, undoes_nothing=ADDS),
    Sending(
        "host",
        CLUB + "games/{counted}/",
        typed={"member-{member}": "8"},
        meanwhile=scenes.correct("counted"),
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
        before=scenes.at_a_night(),
        meanwhile=lambda w: play_round(boss(w), night(w)),
    ),
    Sending(
        "host", NIGHT, "do=draft", before=scenes.at_a_night(), repeats=True, meanwhile=scenes.draft
    ),
    Sending(
        "host",
        NIGHT,
        by_script=True,
        typed={"do": "swap", "place": scenes.two_places},
        before=then(scenes.at_a_night(), scenes.draft),
        undoes_nothing="It names who was in each place, and is refused if they have moved.",
    ),
    Sending(
        "host",
        NIGHT,
        "do=discard",
        before=then(scenes.at_a_night(), scenes.draft),
        meanwhile=scenes.draft,
    ),
    Sending(
        "host",
        NIGHT,
        "do=play-out",
        before=then(scenes.at_a_night(), scenes.deal),
        meanwhile=scenes.next_round,
        repeats=True,
    ),
    Sending(
        "late",
        NIGHT,
        "do=take-over",
        before=then(scenes.at_a_night(3), scenes.deal, scenes.latecomer),
        undoes_nothing=ITS_WORDS,
    ),
    Sending(
        "host",
        NIGHT,
        "do=add-round",
        before=then(scenes.at_a_night(), scenes.last_round),
        meanwhile=scenes.add_a_round,
    ),
    Sending(
        "host",
        NIGHT + "projector/",
        "do=renew",
        meanwhile=lambda w: projectors.renew(boss(w), night(w)),
        repeats=True,
    ),
    Sending("host", NIGHT, "do=open", before=scenes.planned, undoes_nothing=ITS_WORDS),
    Sending(
        "host",
        NIGHT,
        "do=end",
        before=scenes.planned,
        meanwhile=lambda w: nights.open_now(boss(w), night(w)),
    ),
]

WEEKS = [
    *(
        Sending("host", WEEKLY, f"do={button}", repeats=True, meanwhile=scenes.skip_a_week)
        for button in ("skip", "stop", "undo")
    ),
    Sending("host", WEEKLY + "2/", typed={"name": "Friday"}, meanwhile=scenes.skip_a_week),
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
