"""What the recorder's page is given. tests/browser/test_recorder.py plays a game on it."""

import pytest

from tests.accounts.helpers import client_of
from tests.clubs.helpers import make_club
from tests.factories import make_users

pytestmark = pytest.mark.django_db


def test_only_members_are_given_a_club_s_members_and_nobody_is_turned_away(client):
    boss, (member,) = make_club(1)
    (outsider,) = make_users("outsider")
    address = f"/replays/record/?club={boss.club.pk}"
    for visit in (boss, member):
        given = client_of(visit.me.user).get(address).context["given"]
        assert given["club"] == {"id": boss.club.pk, "name": "Pond Life"}
        assert {each["member"] for each in given["members"]} == {boss.me.pk, member.me.pk}
    for caller in (client, client_of(outsider)):
        page = caller.get(address)
        assert page.status_code == 200
        assert "Pond Life" not in page.text
        assert page.context["given"]["members"] == []
