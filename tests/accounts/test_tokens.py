import re

import pytest

from accounts.models import ApiToken
from accounts.tokens import MAX_TOKENS, BadToken, create_token
from tests.accounts.helpers import PASSWORD, client_of, identify, make_account, who
from tests.harness.forms import Browser

URL = "/accounts/tokens/"


def test_a_token_is_shown_once_and_never_stored(client, ann):
    response = client.post(URL, {"name": "my bot"})
    secret = re.search(r"fish_[\w-]{43}", response.text)[0]
    assert "no-store" in response["Cache-Control"]
    assert identify({"authorization": f"Bearer {secret}"}).user_id == ann.pk
    assert secret not in client.get(URL).text
    assert secret[5:-4] not in str([*ApiToken.objects.values(), dict(client.session)])


def test_reloading_the_page_of_a_new_token_makes_no_second(ann):
    browser = Browser(ann)
    form = browser.form(URL, "Make a token").typing({"name": "my bot"})
    form.send()
    reloaded = form.send(follow=True)
    assert "has been made already" in reloaded.text
    assert ann.tokens.count() == 1
    browser.form_in(reloaded, "Make a token").typing({"name": "my other bot"}).send()
    assert ann.tokens.count() == 2


def test_revoking_a_token_that_another_tab_has_revoked_says_so(ann):
    create_token(ann, "my bot")
    one, other = (Browser(ann).form(URL, "Revoke") for _ in "ab")
    one.send()
    assert "had been revoked already" in other.send(follow=True).text


def test_only_its_owner_can_revoke_a_token(client, ann, heard):
    secret = create_token(ann, "my bot")
    token = ann.tokens.get()
    revoke = f"{URL}{token.pk}/revoke/"
    assert client_of(make_account("bob")).post(revoke).status_code == 404
    assert client.get(revoke).status_code == 405
    client.post(revoke)
    assert heard == [("access_revoked", {"user_id": ann.pk})]
    with pytest.raises(BadToken):
        identify({"authorization": f"Bearer {secret}"})


def test_there_is_a_limit_on_tokens(client, ann):
    for _ in range(MAX_TOKENS):
        create_token(ann, "one of many")
    assert "Revoke one first" in client.post(URL, {"name": "another"}).text
    assert ann.tokens.count() == MAX_TOKENS


def test_marking_an_account_as_a_bot_takes_the_password(client, ann, heard):
    client.post("/accounts/bot/", {"password": "wrong"})
    assert not who(client).is_bot
    client.post("/accounts/bot/", {"password": PASSWORD})
    assert who(client).is_bot
    assert heard == [("profile_changed", {"user_id": ann.pk})]
