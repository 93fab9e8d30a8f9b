"""Argon2 hashes, made one at a time: one from release 1.0.0 takes 100 MB and eight threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth import hashers

from accounts.slow_work import Semaphore, step_aside

T = TypeVar("T")

# Always the same thread, because the C library keeps a hash's memory for the thread that used it.
_thread = ThreadPoolExecutor(1, thread_name_prefix="hashing")
_room = Semaphore(64)


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    # Seven passes over 30 MB are as much work as Django's two over 100 MB.
    # Under 32 MB, the C library keeps the memory for the next hash. Getting it afresh is slow.
    memory_cost, time_cost, parallelism = 30 * 1024, 7, 1

    def must_update(self, encoded: str) -> bool:
        """An older hash is no weaker, and replacing it would log out its owner elsewhere."""
        return False

    def encode(self, password: Any, salt: str) -> str:
        return _in_turn(super().encode, password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        return _in_turn(super().verify, password, encoded)


def _in_turn(function: Callable[..., T], *args: object) -> T:
    with _room.take():
        step_aside()
        return _thread.submit(function, *args).result()
