import threading
from concurrent.futures import ThreadPoolExecutor

import argon2
from django.contrib.auth import hashers

from accounts import hashing
from games.common.workers import WorkerPool


class Cheap(hashing.Argon2PasswordHasher):
    memory_cost = 8


STORED = hashers.Argon2PasswordHasher.encode(Cheap(), "pêche", "saltsalt")


def test_hashes_take_turns_on_one_thread_and_are_djangos_own(monkeypatch):
    threads, verify = set(), argon2.PasswordHasher.verify

    def watched(*args):
        threads.add(threading.current_thread())
        return verify(*args)

    monkeypatch.setattr(argon2.PasswordHasher, "verify", watched)
    with ThreadPoolExecutor(4) as requests:
        results = list(requests.map(Cheap().verify, ["pêche", "peche"] * 2, [STORED] * 4))
    assert results == [True, False] * 2
    assert [thread.name for thread in threads] == ["hashing_0"]
    assert Cheap().encode("pêche", "saltsalt") == STORED


def test_a_hash_of_release_one_still_works_and_is_left_as_it_is(settings):
    settings.PASSWORD_HASHERS = ["accounts.hashing.Argon2PasswordHasher"]
    theirs, ours, replaced = hashers.Argon2PasswordHasher(), hashing.Argon2PasswordHasher(), []
    stored = theirs.encode("fish", theirs.salt())
    assert hashers.check_password("fish", stored, setter=replaced.append)
    assert not replaced
    assert ours.memory_cost * ours.time_cost >= theirs.memory_cost * theirs.time_cost


def test_a_worker_gives_the_same_answers_without_importing_django(monkeypatch):
    pool = WorkerPool(1, niceness=0)
    monkeypatch.setattr(hashing, "_submit", pool.submit)
    try:
        assert Cheap().encode("pêche", "saltsalt") == STORED
        assert Cheap().verify("pêche", STORED)
        assert not Cheap().verify("peche", STORED)
        assert not pool.submit(eval, "'django' in __import__('sys').modules").result()
    finally:
        pool.kill()
