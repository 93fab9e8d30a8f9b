import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.languages import save_language
from tests.access.world import ROUTES
from tests.accounts.helpers import client_of
from tests.factories import make_users
from tests.replays.helpers import short_game
from tests.sharing.helpers import may_be_framed

pytestmark = pytest.mark.django_db


def test_it_is_the_same_for_everyone_and_sets_no_cookie():
    ann, ben = make_users("ann", "ben")
    address = f"/embed/{short_game([ann, ben]).pk}/"
    save_language(ann, "es")
    player = client_of(ann)
    player.cookies.load({"preferences": "deck=four-colour", "django_language": "fr"})
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))  # Due for renewal.

    plain, own = Client().get(address), player.get(address, headers={"Accept-Language": "fr"})
    assert (own.status_code, own.text, may_be_framed(own)) == (200, plain.text, True)
    others = [player.get(each) for each in ("/embed/gone/", "/embed/a/b/", "/previews/a.png")]
    assert not any(answer.cookies for answer in (plain, own, player.post(address), *others))
    assert player.get("/faq/").cookies  # Any other page would have.

    page = BeautifulSoup(plain.text, "html.parser")
    assert page.select("form, [data-worker], link[rel=manifest], a:not([target=_blank])") == []
    assert [each["src"].rpartition("/")[2] for each in page.select("script[src]")] == [
        "embedded.js"
    ]
    assert 'lang="fr"' in Client().get(address, {"language": "fr"}).text


def test_every_other_page_refuses_framing():
    """tests/access/test_routes.py holds this for every route and every kind of caller."""
    paths = {re.sub(r"{\w+}", "1", route.path) for route in ROUTES} | {"/admin/login/"}
    pages = (path for path in paths if not path.startswith("/api/v1/"))
    assert {path for path in pages if may_be_framed(Client().options(path))} == {"/embed/1/"}
