"""Keeping one damaged table from stopping the work on all the others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

from games.common.redaction import describe_failure

logger = logging.getLogger(__name__)


@contextmanager
def skip_if_damaged(table_id: str) -> Iterator[None]:
    """For a loop over tables: one whose rows are damaged is logged, and the loop goes on."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.error("Table %s cannot be handled: %s", table_id, describe_failure(error))
