"""Static files: named by their content, and compressed once."""

import hashlib
import re
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Source maps and Redoc come with the API's docs page, which uses neither.
UNUSED = ["*.map", "redoc"]
# The libraries that minify without Node.js misread nested template strings, so this is all that
# goes: comments on lines of their own, the casts of JSDoc, and indentation.
FOR_READERS = re.compile(
    r"^ */\*(?:(?!\*/)[\s\S])*\*/\n|^ *//.*\n|/\*\* @type \{.*?\} \*/ |^ +", re.MULTILINE
)


class _BrotliForPlayers(Compressor):  # type: ignore[misc]
    """Brotli is slow to make, so the admin's and the API reference's large files get only gzip."""

    def compress(self, path: str) -> list[str]:
        ours = Path(path).is_relative_to(Path(settings.STATIC_ROOT, "games").absolute())
        return list(Compressor(use_brotli=ours, quiet=True).compress(path))


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Rewrites the addresses inside style sheets and ES modules to the hashed names.

    Django's own patterns for modules also match the imports of types in JSDoc comments, which
    may form cycles that no order of hashing can settle. These match statements only.
    """

    max_post_process_passes = 20  # One pass for each level of imports.
    patterns = (
        ("*.css", (r"""(?P<matched>url\((?P<quote>['"]?)\s*(?P<url>.*?)(?P=quote)\))""",)),
        (
            "*.js",
            (
                (
                    r"""(?m)(?P<matched>(?P<head>^(?:import|export)\b(?:[\w\s{},*$]*\bfrom)?\s*"""
                    r"""|\b(?:await |inTime\()import\()["'](?P<url>\.[^"']+)["'])""",
                    '%(head)s"%(url)s"',
                ),
            ),
        ),
    )

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        """Our scripts and styles go without comments, a quarter of their compressed weight."""
        for name in paths:
            if name.startswith("games/") and name.endswith((".js", ".css")) and not dry_run:
                storage, path = paths[name]
                source = Path(storage.path(path)).read_text("utf-8")
                Path(self.path(name)).write_text(FOR_READERS.sub("", source), "utf-8")
                paths[name] = self, name
        return super().post_process(paths, dry_run, **options)

    def create_compressor(self, **options: Any) -> Compressor:
        return _BrotliForPlayers(**options)

    @cached_property
    def url(self) -> Callable[..., str]:
        """A page asks for dozens, and they change only with a restart."""
        return cache(super().url)


def collect_if_changed() -> None:
    """Run `collectstatic`, which takes seconds, unless its work is already there."""
    digest = hashlib.sha256()
    sources = [source for finder in get_finders() for source in finder.list(UNUSED)]
    for name, storage in sorted(sources, key=lambda source: source[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
        stamp.write_text(digest.hexdigest())
