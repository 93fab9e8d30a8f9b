import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

import fishsite
from tests.harness.clients import Http
from tests.harness.server import ROOT
from tests.harness.visiting import use_the_whole_site

pytestmark = pytest.mark.package


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def lowest(venv):
    """Constraints to the lowest versions that we admit. Other tests run on the pinned ones."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    with (venv / "lowest.txt").open("w") as file:
        for needed in map(Requirement, project["dependencies"]):
            (version,) = (bound.version for bound in needed.specifier if bound.operator == ">=")
            print(f"{needed.name}=={version}", file=file)
    return file.name


def pip(venv, *arguments):
    subprocess.run([venv / "bin/pip", "--quiet", *arguments], check=True, cwd=venv)


def check_installed_site(new_site, venv, home):
    command = (str(venv / "bin/fishsite"), "serve")
    site = new_site(command, cold=True, FISH_DATA_DIR=None, HOME=str(home), PYTHONPATH=None).start()
    use_the_whole_site(site)
    for language in ("es", "fr"):
        get, asked = Http(site).get, {"Accept-Language": language}
        assert "Skip to the page" not in get("/contact/", headers=asked).text
        assert '"Your turn.": "' in get(f"/languages/{language}/messages.js").text
    assert "importScripts" in Http(site).get("/service-worker.js").text
    assert (home / ".local/share/fishsite/fish.sqlite3").exists()
    assert site.manage("backup", "saved").returncode == 0
    assert site.manage("restore", "saved").returncode == 0
    assert site.manage("--version").stdout == f"{fishsite.__version__}\n"
    return site


def test_a_wheel_serves_outside_the_checkout(new_site, venv, lowest, tmp_path):
    pip(venv, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    folders = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {f for f in folders if not f.endswith(".dist-info")} == {"accounts", "fishsite", "games"}
    pip(venv, "install", "--constraint", lowest, wheel)
    site = check_installed_site(new_site, venv, tmp_path)
    # An address that was believed would be parsed, and this one cannot be.
    forged = Http(site).get("/api/v1/variants/", headers={"X-Forwarded-For": "nonsense"})
    assert forged.status_code == 200


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_so_does_an_install_from_git(new_site, venv, lowest, tmp_path):
    pip(venv, "uninstall", "--yes", "fishsite")
    pip(venv, "install", "--constraint", lowest, f"git+{ROOT.as_uri()}")
    check_installed_site(new_site, venv, tmp_path)
