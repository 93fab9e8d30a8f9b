"""Argon2 hashes, made one at a time: one from release 1.0.0 takes 100 MB and eight threads."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import argon2
from django.contrib.auth import hashers

Submit = Callable[[Callable[[], Any]], Future[Any]]

_submit: Submit = ThreadPoolExecutor(1, thread_name_prefix="hashing").submit


def hash_with(submit: Submit) -> None:
    """A busy server hands them to a process of low priority.

    A thread of low priority would not do: it is kept waiting while it holds the interpreter's lock.
    """
    global _submit
    _submit = submit


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    """Its jobs name only argon2's own functions, so that a worker need not import Django."""

    # Seven passes over 30 MB are as much work as Django's two over 100 MB.
    # Under 32 MB, the C library keeps the memory for the next hash. Getting it afresh stalls moves.
    memory_cost, time_cost, parallelism = 30 * 1024, 7, 1

    def must_update(self, encoded: str) -> bool:
        """An older hash is no weaker, and replacing it would log out its owner elsewhere."""
        return False

    def encode(self, password: Any, salt: str) -> str:
        hasher = argon2.PasswordHasher.from_parameters(self.params())  # type: ignore[attr-defined]
        job = partial(hasher.hash, password, salt=salt.encode())
        return f"argon2{_submit(job).result()}"

    def verify(self, password: Any, encoded: str) -> bool:
        job = partial(argon2.PasswordHasher().verify, encoded.removeprefix("argon2"), password)
        try:
            return bool(_submit(job).result())
        except argon2.exceptions.VerificationError:
            return False
