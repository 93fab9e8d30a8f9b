"""Compiling this folder's C++, with g++ or the compiler that `CXX` names."""

import os
import subprocess
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

SOURCES = Path(__file__).parent
BUILDS = SOURCES.parent / "build"


def build(source: Path, flags: Sequence[str]) -> Path:
    """The result is named after all that it may be made from, so that it is made only once."""
    compiler = [os.environ.get("CXX", "g++"), "-std=c++20", *flags]
    texts = [path.read_text() for path in (source, *sorted(SOURCES.rglob("*.hpp")))]
    built = BUILDS / f"{source.stem}-{sha256(repr([compiler, texts]).encode()).hexdigest()[:12]}"
    if not built.exists():
        BUILDS.mkdir(exist_ok=True)
        unfinished = built.with_suffix(f".{os.getpid()}")  # Another process may want it too.
        subprocess.run([*compiler, "-I", SOURCES, "-o", unfinished, source], check=True)
        unfinished.replace(built)
    return built
