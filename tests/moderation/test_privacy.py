"""The privacy page, the export and deletion, held against what the database really has."""

import re
from io import BytesIO
from pathlib import Path
from urllib.robotparser import RobotFileParser
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings
from django.test import Client

from accounts import devices, invitations, lifecycle, preferences, sanctions, time_zones
from accounts.models import Decision, Invitation, User
from games.about.stored import cookies, stored
from games.friends import challenges, follows
from games.models import Block, Challenge, Follow, Member, Report
from games.moderation import blocking, reports
from tests.accounts.helpers import client_of, streamed
from tests.factories import make_users


def test_the_page_names_every_model_that_points_at_a_person():
    personal = {
        model.__name__
        for model in apps.get_models(include_auto_created=True)
        if model is User or any(each.related_model in (User, Member) for each in model._meta.fields)
    }
    named = {name for each in stored() for name in each.models.split()}
    assert named == personal, "Describe it in games/about/stored.py, and export and erase it."


def test_the_page_names_every_cookie():
    setters = r"set_cookie|set_language\b|remember\(response|document\.cookie ="
    sources = (
        path.relative_to(settings.BASE_DIR).as_posix()
        for package in ("accounts", "fishsite", "games")
        for path in Path(settings.BASE_DIR, package).rglob("*")
        if path.suffix in (".py", ".js") and re.search(setters, path.read_text())
    )
    known = {
        "games/languages/views.py": settings.LANGUAGE_COOKIE_NAME,
        "accounts/devices.py": devices.COOKIE,
        "accounts/preferences.py": preferences.COOKIE,
        "accounts/session_store.py": settings.SESSION_COOKIE_NAME,
        "accounts/static/accounts/time-zone.js": time_zones.COOKIE,
    }
    assert set(sources) == set(known), "Describe the cookie in games/about/stored.py."
    assert set(known.values()) <= set(cookies())


@pytest.mark.django_db
def test_export_and_deletion_cover_friends_and_moderation():
    me, friend, foe, accuser, moderator = make_users("maya", "friend", "foe", "accuser", "molly")
    follows.follow(me, friend)
    follows.follow(friend, me)
    challenges.accept(challenges.make(friend, me, "go-fish").pk, me)
    blocking.block(me, foe)
    blocking.block(accuser, me)
    reports.report(me, foe, "cheating", "my own words")
    reports.report(accuser, me, "name", "their words")
    sanctions.rename(moderator, me, "maya2")
    invitations.invite(me, 1)

    archive = ZipFile(BytesIO(streamed(client_of(me).get("/accounts/export/"))))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, text in {
        "following.ndjson": "friend",
        "challenges.ndjson": "friend",
        "blocks.ndjson": "foe",
        "reports-made.ndjson": "my own words",
        "reports-about-you.ndjson": "name",
        "account.json": "renamed",
    }.items():
        assert text in files[name]
    assert not re.search("accuser|their words|molly", "".join(files.values()))

    lifecycle.delete_account(me)
    assert not any(model.objects.exists() for model in (Follow, Block, Challenge, Invitation))
    assert list(Report.objects.values_list("user", "reporter", "note")) == [(foe.pk, None, "")]
    assert list(Decision.objects.values_list("name", "new_name")) == [("", "")]


def test_crawlers_may_preview_an_invitation_but_not_collect_players(settings):
    def allowed(crawler="any"):
        robots = RobotFileParser()
        robots.parse(Client().get("/robots.txt").text.splitlines())
        paths = ("/rules/", "/tables/abc/", "/players/ann/", "/leaderboards/", "/accounts/")
        return [path for path in paths if robots.can_fetch(crawler, path)]

    assert allowed() == ["/rules/", "/tables/abc/"]
    assert allowed("Twitterbot/1.0") == ["/rules/", "/tables/abc/", "/players/ann/"]
    settings.SIGNUP = "closed"
    assert allowed() == allowed("Twitterbot/1.0") == ["/tables/abc/"]
