"""Stores a small site as this release writes it: `python -m tests.releases.store_database`.

Run it once for each release. test_databases.py opens every such site with the code of the day.
"""

import gzip
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from fishsite import __version__

RELEASES = Path(__file__).parent


def fill_site():
    from accounts.models import User
    from games.coaching import reviews
    from games.tables import clocks
    from tests import factories
    from tests.harness.browser import PASSWORD

    ann, ben = (User.objects.create_user(name, password=PASSWORD) for name in ("ann", "ben"))
    factories.finished_table([ann, ben], rated=True)
    factories.waiting_table([ben, None])
    table = factories.started_table([ann, *["easy"] * 5], "russian-fish", pace="instant")
    factories.play_on(table, moves=20)
    add_a_club(ann)
    reviews.review_pending(2)
    clocks.pulse()


def add_a_club(outsider):
    """All of it is private, so the public lists stay as they are in every release's site."""
    from accounts.languages import save_language
    from games.little import tables
    from games.puzzles import choosing, scoring
    from tests.clubs.helpers import enter, make_club, make_night, play_round
    from tests.harness.browser import PASSWORD

    boss, people = make_club(2, prefix="club")
    play_round(boss, make_night(boss, people, format="swiss"))
    enter(boss, (people[0], 9), (people[1], 4))
    owner, member = boss.me.user, people[0].me.user
    owner.set_password(PASSWORD)
    owner.save()
    owner.follows.create(followed=member)
    member.blocks.create(blocked=outsider)
    member.reports_made.create(user=outsider, name=outsider.username, reason="name")
    save_language(member, "fr")
    tables.sit_down(tables.open_table(member).id, member.pk, "cat")
    scoring.record(owner, choosing.daily(choosing.today()), correct=True)


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="fishsite.settings", FISH_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        fill_site()
        backup = Path(folder) / "backup"
        call_command("backup", backup)
        stored = RELEASES / f"{__version__}.sqlite3.gz"
        stored.write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
    print(f"Stored as {stored}.")


if __name__ == "__main__":
    main()
