import pytest

from accounts.models import Decision
from games.clubs import clubs
from games.models import Club, Night, Table
from tests.clubs.helpers import make_club, make_night, play_round
from tests.ratings.test_admin import act, staff

pytestmark = pytest.mark.django_db


def test_an_operator_finds_a_club_and_puts_it_right():
    boss, (ann, ben) = make_club(2)
    make_club(0, "Other", prefix="q")
    clubs.set_public(boss, True)
    night, club = make_night(boss, [ann, ben]), boss.club
    play_round(boss, night)
    operator, page = staff(is_superuser=True), f"/admin/games/club/{club.pk}/"

    for query in ("pond", "p01", night.pk):
        [found] = operator.get("/admin/games/club/", {"q": query}).context["cl"].result_list
        assert (found, found.size, found.last_night) == (club, 3, night.starts_at)
    assert operator.get("/admin/games/member/", {"q": club.pk}).context["cl"].result_count == 3
    shown = operator.get(f"{page}change/")
    assert club.invite not in shown.text
    assert night.projector_key not in shown.text

    inline = {"nights-TOTAL_FORMS": 0, "nights-INITIAL_FORMS": 0}
    assert "needs a letter" in operator.post(f"{page}change/", {"name": "?", **inline}).text
    operator.post(f"{page}change/", {"name": "Koi", "public": "", **inline})
    assert list(Decision.objects.values_list("name", "new_name")) == [("Pond Life", "Koi")]
    everyone = Club.objects.values_list("pk", flat=True)
    assert "Made private: 1" in act(operator, "club", "make_private", *everyone)
    assert "Nights ended: 1" in act(operator, "club", "end_nights", *everyone)
    act(operator, "club", "renew_link", club.pk)
    now = Club.objects.get(pk=club.pk)
    assert (now.name, now.public, now.invite == club.invite) == ("Koi", False, False)
    assert Table.objects.get().private
    assert Night.objects.get().ended_at

    assert "Select one" in act(operator, "member", "make_owner", ann.me.pk, ben.me.pk)
    assert "owner is now p00" in act(operator, "member", "make_owner", ann.me.pk)
    assert club.members.get(role="owner") == ann.me

    assert "Its replays stay" in operator.get(f"{page}delete/").text
    operator.post(f"{page}delete/", {"post": "yes"})
    assert (Club.objects.get().name, Table.objects.count()) == ("Other", 1)


def test_looking_at_clubs_is_not_leave_to_change_them():
    boss, [ann] = make_club(1)
    viewer, page = staff("view_club", "view_member"), f"/admin/games/club/{boss.club.pk}/"
    assert viewer.get(f"{page}change/").status_code == 200
    for form in ("change/", "delete/"):
        assert viewer.post(page + form, {"name": "Koi", "post": "yes"}).status_code == 403
    act(viewer, "club", "renew_link", boss.club.pk)
    act(viewer, "member", "make_owner", ann.me.pk)
    assert Club.objects.get().invite == boss.club.invite
    assert boss.club.members.get(role="owner") == boss.me
    assert viewer.get("/admin/games/club/?invite__startswith=a").status_code == 400
