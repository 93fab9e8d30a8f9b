"""`check --deploy` and the admin's first page name what a site lacks."""

import re
import shlex
from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from tests.harness.server import ROOT

EVERYTHING = ["address", "contact", "https", "mail_sender", "mail_server", "offsite", "operator"]


def named_in(text):
    return sorted(re.findall(r"\(fish\.(\w+)\)", text))


def test_a_new_site_is_told_all_that_it_lacks_and_nothing_twice(new_site):
    checked = new_site(FISH_DAILY_BACKUPS=None).manage("check", "--deploy")
    assert (checked.returncode, "security.W" in checked.stderr) == (0, False)
    assert named_in(checked.stderr) == sorted([*EVERYTHING, "backup_overdue"])


def test_the_shipped_settings_leave_nothing_once_they_are_filled_in(make_server):
    lines = re.findall(r"^#?([A-Z_]+)=(.*)$", (ROOT / "deploy/fishsite.env").read_text(), re.M)
    own = ("FISH_DATA_DIR", "DATABASE_URL", "REDIS_URL")
    site = make_server(
        {name: "".join(shlex.split(text)) for name, text in lines if name not in own}
    )
    (site.folder / "data/backups").mkdir(parents=True)
    (site.folder / f"data/backups/daily-{timezone.now():%Y-%m-%d}.sqlite3").touch()
    assert named_in(site.manage("check", "--deploy").stderr) == ["operator"]
    User.objects.create(username="boss", is_staff=True, is_superuser=True)
    checked = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr


def test_the_admin_shows_the_same_list_without_what_is_silenced(db, client, settings):
    settings.DAILY_BACKUPS, settings.HTTPS = 0, True
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    settings.SILENCED_SYSTEM_CHECKS = ["fish.contact"]
    client.force_login(User.objects.create(username="helper", is_staff=True))
    call_command("check", deploy=True, stderr=(said := StringIO()))
    lacking = ["address", "backups", "mail_sender", "mail_server", "operator"]
    assert named_in(client.get("/admin/").text) == named_in(said.getvalue()) == lacking
