"""How the players at a table are named, so that no two can be taken for each other."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Protocol, TypedDict

from accounts.appearance import appearance
from accounts.models import User
from games.engine.messages import gettext as _
from games.engine.messages import pgettext
from games.models import Origin, Table

BOT_NAMES = ("Finn", "Coral", "Gill", "Pearl", "Ray", "Marina", "Sprat", "Dab")


class Identity(TypedDict):
    name: Annotated[str, "What to show."]
    username: Annotated[str | None, "Null with no player page."]
    kind: Annotated[
        str,
        ["person", "guest", "program", "bot"],
        "A `program` is an account marked as a bot; a `bot` is one of the site's.",
    ]
    level: Annotated[str | None, "A bot's."]


class Player(Protocol):
    """A `Seat`, a `Reservation` or a `Result`."""

    @property
    def user(self) -> User | None: ...
    @property
    def bot_level(self) -> str: ...
    @property
    def face(self) -> str: ...
    @property
    def companion(self) -> int: ...
    @property
    def name(self) -> str: ...


def line_up(table: Table, players: Iterable[tuple[int, Player]]) -> dict[int, Identity]:
    """Everyone at one table, by seat. Load their users first: only a club night's costs a query.

    People whose names look alike are numbered. A bot gives way, and takes another name.
    """
    seated = dict(players)
    named = {
        seat: _companion(each) if each.companion else identity(each.user, each.bot_level, seat)
        for seat, each in seated.items()
    }
    people = {seat: each for seat, each in seated.items() if each.user or each.companion}
    faces = {
        seat: _name_of_face(each.face)
        for seat, each in people.items()
        if each.face and _may_go_by_a_face(named[seat], table)
    }
    taken = {appearance(named[seat]["name"]) for seat in people}
    users = {seat: each.user for seat, each in people.items() if each.user and not each.companion}
    # Namesakes have no seat, so they go under numbers that no seat has.
    users |= {-user.pk: user for user in _namesakes(table, users.values())}
    by_seniority = sorted(users, key=lambda key: _seniority(users[key]))
    names = {key: _name_of(users[key]) for key in by_seniority}
    names |= {seat: named[seat]["name"] for seat in sorted(people.keys() - users.keys())}
    names = _numbered(faces | {key: name for key, name in names.items() if key not in faces})
    for seat in people:
        named[seat]["name"] = names[seat]
    bots = sorted(seated.keys() - people.keys())
    # There is a name for every seat, so each person's seat leaves one to spare.
    spare = (n for s, n in enumerate(BOT_NAMES) if s not in bots and appearance(n) not in taken)
    for seat in bots:
        if appearance(BOT_NAMES[seat]) in taken:
            named[seat]["name"] = next(spare)
    return named


def distinct_names(users: Iterable[User]) -> dict[int, str]:
    """By user id."""
    return _numbered({user.pk: _name_of(user) for user in sorted(users, key=_seniority)})


def _seniority(user: User) -> tuple[bool, int]:
    """Accounts first, and never by seat: a swap must not change who is "Robin (2)"."""
    return user.is_guest, user.pk


def _numbered(names: Mapping[int, str]) -> dict[int, str]:
    """The first keeps a name and those like it are numbered, as in "Robin (2)".

    Nobody can type brackets into a name, so the number cannot be forged.
    """
    numbered = {}
    uses: Counter[str] = Counter()
    for key, name in names.items():
        look = appearance(name)
        uses[look] += 1
        numbered[key] = (
            name if uses[look] == 1 else _("%(name)s (%(number)s)", name=name, number=uses[look])
        )
    return numbered


def identity(user: User | None, bot_level: str, seat: int) -> Identity:
    """One player, whoever else is there. To name the players of a table, use `line_up`."""
    if user is None:
        return Identity(name=BOT_NAMES[seat], username=None, kind="bot", level=bot_level)
    return Identity(
        name=_name_of(user),
        username=user.username if user.has_page else None,
        kind="guest" if user.is_guest else "program" if user.is_bot else "person",
        level=None,
    )


def _namesakes(table: Table, people: Collection[User]) -> Iterable[User]:
    """A club numbers its members as a whole, so "Mary (2)" stays so at a table with no Mary."""
    looks = {appearance(user.display_name) for user in people if user.is_guest}
    if table.origin != Origin.EVENT or not looks:
        return ()
    club = User.objects.filter(memberships__club__tables=table.pk)
    rows = club.exclude(pk__in=[user.pk for user in people]).values_list(
        "pk", "is_guest", "nickname", "username"
    )
    alike = [
        pk for pk, guest, nickname, name in rows if appearance(nickname if guest else name) in looks
    ]
    return User.objects.filter(pk__in=alike)


def _companion(player: Player) -> Identity:
    """Their name is erased with the account that added them."""
    return Identity(
        name=player.name or _("Deleted player"), username=None, kind="guest", level=None
    )


def _may_go_by_a_face(player: Identity, table: Table) -> bool:
    """A child who cannot read knows the players by their faces. But strangers must be able to
    recognise an account, and a club or the queue has introduced its players by name already."""
    return table.origin == Origin.PERSON and (table.private or player["kind"] == "guest")


def _name_of_face(face: str) -> str:
    """The label of a `Face`, as a message, since each viewer reads it in their own language."""
    return pgettext("a player's name", face.capitalize())


def _name_of(user: User) -> str:
    return _("Deleted player") if user.is_deleted else user.display_name
