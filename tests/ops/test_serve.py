import re
import socket
import sys

import pytest
from django.db import connection

import fishsite
from fishsite import cli
from fishsite.ops.management.commands.serve import Command
from tests.harness.server import MANAGE
from tests.harness.visiting import use_the_whole_site
from tests.harness.waiting import is_listening, wait_until


def test_a_first_start_needs_no_settings_and_a_second_keeps_everything(new_site):
    site = new_site(cold=True).start()
    browser, files = use_the_whole_site(site)
    assert site.log == f"Fish is ready at {site.url}/ (Ctrl+C stops it)\n"
    assert "DEBUG" not in browser.get("/no-such-page/").text

    for path, reply in files.items():
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", path)
        assert "immutable" in reply.headers["Cache-Control"]
        if path.endswith((".css", ".js")) and len(reply.content) > 1000:
            ours = "/static/games/" in path
            assert reply.headers["Content-Encoding"] == ("br" if ours else "gzip")
    home = browser.get("/")
    assert home.headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in home.headers["Content-Security-Policy"]
    assert "unsafe" not in home.headers["Content-Security-Policy"]

    manifest = site.folder / "data/static/staticfiles.json"
    collected_at = manifest.stat().st_mtime_ns
    site.restart()
    assert browser.get("/accounts/", allow_redirects=False).status_code == 200
    assert manifest.stat().st_mtime_ns == collected_at


def test_migrate_and_runserver_work_too(new_site):
    site = new_site(cold=True)
    migrated = site.manage("migrate")
    assert (migrated.returncode, migrated.stderr) == (0, "")
    site.command = (*MANAGE, "runserver", str(site.port))
    site.launch()
    wait_until(lambda: is_listening(site.port))
    use_the_whole_site(site)
    assert "no issues" in site.log
    assert "warning" not in site.log.lower()


def test_a_busy_port_is_reported(make_server):
    server = make_server()
    with socket.create_server(("127.0.0.1", server.port)):
        refused = server.manage("serve")
    assert refused.returncode == 1
    assert "Try another PORT" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_an_unusable_data_folder_is_reported_but_replay_needs_none(new_site, tmp_path):
    (tmp_path / "games.json").write_text("[]")
    site = new_site(FISH_DATA_DIR=str(tmp_path / "games.json" / "data"))
    assert site.manage("serve").stderr.startswith("CommandError: Cannot write to FISH_DATA_DIR")
    assert "Traceback" not in site.manage("replay", tmp_path / "games.json").stderr


def test_the_version_is_the_sites_own(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["fishsite", "--version"])
    cli.main()
    with pytest.raises(SystemExit):
        Command().run_from_argv(["fishsite", "serve", "--version"])
    assert capsys.readouterr().out == f"{fishsite.__version__}\n" * 2


def test_sqlite_waits_for_the_disk_itself_on_macos_too(db, cluster):
    if cluster:
        pytest.skip("This is about SQLite.")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
