"""Nothing logs a card or a secret on purpose. This keeps them out of error messages too."""

import logging
import re

from games.common.redaction import BLANK, without_cards

SENSITIVE = re.compile(
    r"""
      (?<=/reset/key/)[^/\s]+                   # links from e-mails
    | (?<=/confirm-email/)[^/\s]+
    | (?<=/unsubscribe/)[^/\s]+
    | (?<=/accounts/link/)[^/\s]+               # a link that logs someone in
    | (?<=/tv/)[^/\s]+                          # a projector's link
    | (?<=[?&]key=)[^&\s]+
    | (?<=Bearer\ )\S+                          # an API token
    | (?<=://)[^/\s@]*:[^/\s]*(?=@)             # the password in a URL
    | (?<=DETAIL:\ \ ).*                        # PostgreSQL quoting the row that it refused
    """,
    re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security"):
            record.exc_info = None  # A stranger's bad request is worth one line.
        return without_cards(SENSITIVE.sub(BLANK, super().format(record)))
