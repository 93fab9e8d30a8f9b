"""What happens to the world before a form of sendings.py is opened, or while it is open."""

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
    members,
    rounds,
    weekly,
)
from games.engine import VARIANTS
from games.friends import challenges
from games.models import Club, Night, Place
from games.models.tables import DAY
from games.notifications import mailing, subscriptions
from tests.accounts.helpers import client_of, make_account
from tests.clubs.helpers import make_night, play_round
from tests.factories import started_table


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
