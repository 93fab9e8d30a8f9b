import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth import hashers

from accounts.hashing import Argon2PasswordHasher


class Cheap(Argon2PasswordHasher):
    memory_cost, parallelism = 8, 1


def test_hashes_take_turns_on_one_thread_and_old_ones_still_work(monkeypatch):
    stored = hashers.Argon2PasswordHasher.encode(Cheap(), "fish", "saltsalt")
    threads, verify = set(), hashers.Argon2PasswordHasher.verify

    def watched(*args):
        threads.add(threading.current_thread())
        return verify(*args)

    monkeypatch.setattr(hashers.Argon2PasswordHasher, "verify", watched)
    with ThreadPoolExecutor(4) as requests:
        results = list(requests.map(Cheap().verify, ["fish", "fowl"] * 2, [stored] * 4))
    assert results == [True, False] * 2
    assert [thread.name for thread in threads] == ["hashing_0"]
    assert Cheap().encode("fish", "saltsalt") == stored
