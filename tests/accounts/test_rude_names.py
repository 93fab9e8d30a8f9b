import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from accounts.models import User
from accounts.names import MAX_NICKNAME_LENGTH, clean_nickname, made_up_names
from accounts.rudeness import is_rude
from tests.accounts.helpers import sign_up

RUDE = (
    "fuck, Sh1t, 5H1T99, a55, f.u.c.k, F u c k, fuuuuck, fvck, sIut, shlt, ѕһіt, ｆｕｃｋ, fück, "
    "xXfuckerXx, BigDick, big dick, d1ck, dickhead, Pen Is, MrPoopAss, shitlord, n1gg3r, H1tler88, "
    "tits4u, a.n.a.l, b!tch, fu\u200dck, hijo de puta, M1erda, ElCabrón, put4, Gilipollas7, "
    "Connard, grosse pute, m3rde, NiqueTaMère, enculé, ScunthorpeCunt"
)
REAL = (
    "Scunthorpe, Penistone, Dick, Dickens, Hancock, Cockburn, Cummings, Cassandra, Titus, Essex, "
    "Sexton, Yamashita, Harshit, Kshitij, Siriporn, Nazir, Analía, Anaïs, Ana L, Ana1, Ana1990, "
    "Sam455, Josh It Is, Chris S, Concha, Kike, Conchita, Computadora, Constance, Peter, Gerber, "
    "Culot, Fukuda, Phuc, Assad, Bass Master, Therapist, Grape, Spicer, Niger, Van Dyke, 李小龙, "
    "Мария, Pesca con amigos, Trio of Trout, Class 5B, Hardcore Anglers, Atwater"
)


def test_rude_names_are_seen_through_their_disguises():
    assert [name for name in RUDE.split(", ") if not is_rude(name)] == []


def test_real_names_pass_whatever_they_contain():
    made_up = (name.replace(" ", "") + "455" for name in made_up_names(settings.LANGUAGE_CODE))
    assert list(filter(is_rude, (*REAL.split(", "), *made_up))) == []


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_made_up_name_is_in_the_guests_language_and_is_known_for_one_in_any(language):
    names = made_up_names(language)
    with translation.override(language):
        given = clean_nickname("")
    assert given in names
    assert User(is_guest=True, nickname=given).needs_name
    assert [name for name in names if is_rude(name) or len(name) > MAX_NICKNAME_LENGTH] == []


@pytest.mark.django_db
def test_neither_an_account_nor_a_guest_can_have_one():
    assert "could be read as rude" in sign_up(Client(), "Sh1thead").text
    table = {"variant": "go-fish", "seats": 2, "name": "Sh1t Head"}
    assert "could be read as rude" in Client().post("/tables/new/", table).text
    assert not User.objects.exists()
