"""What a device is given to keep. tests/browser/test_installing.py runs the worker itself."""

import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from games.engine import VARIANTS
from games.offline.copies import copies_in
from tests.accounts.helpers import client_of, make_account

pytestmark = pytest.mark.django_db


def test_the_copies_are_the_same_for_everyone_and_in_every_process():
    ann = make_account("annabel", saved_preferences={"language": "fr", "theme": "dark"})
    copies_in.cache_clear()
    hers = client_of(ann).get("/offline/copies.json?language=es")
    copies_in.cache_clear()
    anyone_s = Client().get("/offline/copies.json?language=es")
    assert hers.content == anyone_s.content
    assert not hers.cookies
    pages = hers.json()
    rules = {"/rules/", *(f"/rules/{name}/" for name in VARIANTS)}
    assert set(pages) == {"/offline/", "/faq/", "/replays/record/", *rules}
    assert all('<html lang="es"' in page and "csrf" not in page for page in pages.values())


def test_the_worker_is_checked_each_time_and_names_its_copies(client):
    worker = client.get("/service-worker.js?language=es")
    assert worker["Cache-Control"] == "no-cache"
    assert client.get("/offline/copies.json?language=es")["Copies-Version"] in worker.text
    assert copies_in("en-gb").version in client.get("/service-worker.js?language=tlh").text


def test_the_manifest_has_the_site_s_name_and_icons_of_the_sizes_that_it_says(client, settings):
    settings.SITE_NAME = 'Jo’s "pond"'
    manifest = client.get("/manifest.webmanifest?language=fr").json()
    assert (manifest["name"], manifest["lang"]) == (settings.SITE_NAME, "fr")
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", png[16:24]))
