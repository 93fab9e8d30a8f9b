import logging
import sys

import pytest

from fishsite.ops.logs import RedactingFormatter
from games.live.background import log_failure


def logged(text):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("games", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    return RedactingFormatter().format(record)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("('2C', 'TD') is not a hand", "TD"),
        ("KeyError: 'RJ'", "RJ"),
        ("KeyError: 'AS'", "AS"),
        ("seat 2 holds AS and no more", "AS"),
        ("SELECT 1 WHERE hand = '2C AS KD'", "AS"),
        ("INSERT INTO hands VALUES ('AS')", "AS"),
        ("You hold the queen of hearts already.", "queen"),
        ("You hold Mrs Bun and the red joker.", "Bun"),
        ("You hold Mrs Bun and the red joker.", "red"),
        ("Ask(seat=0, target=1, rank='K')", "K"),
        ("KeyError: 'low-clubs'", "clubs"),
        ("no such card: bun-mrs", "bun"),
        ("Internal Server Error: /accounts/password/reset/key/1-abc123/", "abc123"),
        ("Internal Server Error: /accounts/confirm-email/MQ:abc123/", "abc123"),
        ("Internal Server Error: /accounts/link/1-cx4-abc123/", "abc123"),
        ("bad header 'Bearer abc123'", "abc123"),
        ("cannot reach redis://:abc123@10.0.0.2:6379/0", "abc123"),
        ("violates a constraint\nDETAIL:  Failing row contains (7, abc123).", "abc123"),
    ],
)
def test_cards_and_secrets_are_blanked_in_messages_and_tracebacks(text, secret):
    assert secret not in logged(text)


@pytest.mark.parametrize(
    "text",
    [
        "Table k3j2h1g0f9d8 at seq 12: cannot reach redis://10.0.0.2:6379/0",
        "SELECT COUNT(*) AS total, CAST(seq AS text) FROM games_table",
        'LINE 1: ...table"."seq" AS "seq" FROM',
        'near "AS": syntax error',
    ],
)
def test_what_an_operator_needs_stays(text):
    assert logged(text).count(text) == 2


def test_a_failure_in_the_background_keeps_its_message_but_no_card(caplog):
    log_failure("A heartbeat", ValueError("seat 9 cannot hold QH"))
    assert "ValueError: seat 9 cannot hold ***" in caplog.text


def test_the_site_logs_through_it():
    formatters = [handler.formatter for handler in logging.getLogger().handlers]
    assert any(isinstance(formatter, RedactingFormatter) for formatter in formatters)
    assert not logging.getLogger("django").handlers
