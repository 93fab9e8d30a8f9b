import pytest
from django.template.loader import render_to_string
from django.test import Client

from fishsite.ops.errors import overloaded

pytestmark = pytest.mark.django_db


def test_a_missing_page_offers_a_way_on(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "Go to the home page" in response.text


def test_a_stale_form_says_that_nothing_changed():
    response = Client(enforce_csrf_checks=True).post("/play/", {"variant": "go-fish"})
    assert response.status_code == 403
    assert "Nothing was changed" in response.text


def test_a_page_that_met_an_outage_loads_itself_again_and_a_form_does_not(rf):
    assert overloaded(rf.get("/tables/abc/"))["Refresh"] == "5"
    assert "Refresh" not in overloaded(rf.post("/play/"))


@pytest.mark.parametrize("status", [400, 403, 429, 500])
def test_an_error_page_needs_no_request_and_no_database(status, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = render_to_string(f"{status}.html")
    assert 'data-theme="auto"' in page
    assert "Go to the home page" in page
