"""Hashing one password at a time, behind everything else that the machine has to do."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth import hashers


def _lower_priority() -> None:
    if sys.platform == "linux":  # Elsewhere this would lower the whole process.
        os.nice(17)


# A hash takes 100 MB, and starts eight threads of its own, which inherit this one's priority.
_thread = ThreadPoolExecutor(1, thread_name_prefix="hashing", initializer=_lower_priority)


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    def encode(self, password: Any, salt: str) -> str:
        return _thread.submit(super().encode, password, salt).result()

    def verify(self, password: Any, encoded: str) -> bool:
        return _thread.submit(super().verify, password, encoded).result()
