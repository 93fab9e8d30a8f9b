import re

import pytest

from accounts.credentials import BadToken, identify
from accounts.models import ApiToken
from accounts.tokens import MAX_TOKENS, create_token
from tests.accounts.helpers import PASSWORD, client_of, make_account, who

URL = "/accounts/tokens/"


def test_a_token_is_shown_once_and_never_stored(client, ann):
    response = client.post(URL, {"name": "my bot"})
    secret = re.search(r"fish_[\w-]{43}", response.text)[0]
    assert "no-store" in response["Cache-Control"]
    assert identify({"authorization": f"Bearer {secret}"}).user_id == ann.pk
    assert secret not in client.get(URL).text
    assert secret[5:-4] not in str([*ApiToken.objects.values(), dict(client.session)])


def test_reloading_the_page_of_a_new_token_makes_no_second(client, ann):
    def form_on(page):
        return {"name": "my bot", "form_id": re.search(r'"form_id" value="(.+?)"', page.text)[1]}

    form = form_on(client.get(URL))
    client.post(URL, form)
    reloaded = client.post(URL, form)
    assert "has been made already" in reloaded.text
    assert ann.tokens.count() == 1
    client.post(URL, form_on(reloaded))
    assert ann.tokens.count() == 2


def test_only_its_owner_can_revoke_a_token(client, ann, heard):
    secret = create_token(ann, "my bot")
    token = ann.tokens.get()
    revoke = f"{URL}{token.pk}/revoke/"
    assert client_of(make_account("bob")).post(revoke).status_code == 404
    assert client.get(revoke).status_code == 405
    client.post(revoke)
    assert heard == [
        ("access_revoked", {"user_id": ann.pk, "session_key": "", "token_id": token.pk})
    ]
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
