"""What a process needs in order to hold thousands of sockets."""

import gc
import sys
from contextlib import suppress

OPEN_FILES = 65_536


def calm_garbage_collector() -> None:
    """Keep collections short: a full one walks every socket's objects while all tables wait."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


def allow_many_sockets() -> None:
    """Raise the limit on open files, often 1,024, as far as the system lets us."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
