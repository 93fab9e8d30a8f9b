from functools import partial

import pytest

from accounts import signals
from tests.accounts.helpers import make_account


@pytest.fixture
def ann(db, client):
    """An account that `client` is logged in to."""
    user = make_account("ann", email="ann@example.com")
    client.force_login(user)
    return user


@pytest.fixture
def heard(db, monkeypatch):
    """The signals that this app sends, as (name, arguments). Nobody else hears them."""
    sent = []

    def note(name, sender, **arguments):
        sent.append((name, arguments))

    monkeypatch.setattr(signals.transaction, "on_commit", lambda send: send())
    for name in ("access_revoked", "profile_changed", "account_closed"):
        monkeypatch.setattr(getattr(signals, name), "send_robust", partial(note, name))
    return sent
