"""What the manual tells a host to do has the effect that it says."""

import re
import subprocess
import sys

import pytest

from games.live.guards import MAX_SOCKETS
from tests.harness.clients import Http
from tests.harness.server import ROOT

DEBIANS = "user www-data;\nworker_processes auto;\n\nevents {\n\tworker_connections 768;\n}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="The recipe is for GNU sed.")
def test_the_recipe_gives_nginx_room_for_every_socket(tmp_path):
    conf = tmp_path / "nginx.conf"
    conf.write_text(DEBIANS)
    manual = (ROOT / "docs/scaling.md").read_text()
    (step,) = re.findall(r"^(sed .*) /etc/nginx/nginx.conf$", manual, re.M)
    for _ in range(2):
        subprocess.run([*step.split(), conf], cwd=ROOT, check=True)
    (files,) = re.findall(r"^worker_rlimit_nofile (\d+);", conf.read_text(), re.M)
    (connections,) = re.findall(r"worker_connections (\d+);", conf.read_text())
    assert int(files) > int(connections) >= 2 * 2 * MAX_SOCKETS


@pytest.mark.parametrize("page", ["hosting.md", "scaling.md"])
def test_naming_the_site_changes_no_other_setting(page):
    (script,) = re.findall(r"^sed -i '(.*YOUR.NAME/)'", (ROOT / "docs" / page).read_text(), re.M)
    file = ROOT / "deploy/fishsite.env"
    edited = subprocess.check_output(["sed", script, file], text=True).splitlines()
    assert set(edited) - set(file.read_text().splitlines()) == {"ALLOWED_HOSTS=YOUR.NAME"}


def test_the_setting_that_keeps_a_banned_person_out_shuts_both_doors(new_site):
    manual = " ".join((ROOT / "docs/moderation.md").read_text().split())
    name, value = re.search(r"To keep someone out, set `(\w+)=(\w+)`", manual).groups()
    stranger = Http(new_site(migrated=True, FISH_COLLECT_STATIC="false", **{name: value}).start())
    stranger.get("/accounts/login/")
    assert stranger.get("/accounts/signup/").status_code == 403
    form = {"name": "Pond", "nickname": "Jo", "csrfmiddlewaretoken": stranger.cookies["csrftoken"]}
    assert "takes no guests" in stranger.post("/clubs/", form | {"time_zone": "UTC"}).text
    assert "sessionid" not in stranger.cookies
