"""What a Daphne process needs in order to hold thousands of sockets."""

import sys
from contextlib import suppress

from fishsite.server.direct_write import write_directly
from fishsite.server.garbage import take_over_collection

OPEN_FILES = 65_536


def tune() -> None:
    """Call once on the event loop, when everything has been imported."""
    allow_many_sockets()
    write_directly()
    take_over_collection()


def allow_many_sockets() -> None:
    """Raise the limit on open files, often 1,024, as far as the system lets us."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
