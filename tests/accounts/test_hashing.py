import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import argon2
import pytest
from django.contrib.auth import hashers

from accounts import hashing, slow_work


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


def test_a_request_gives_up_its_place_for_a_hash_unless_too_many_are_waiting(monkeypatch):
    given_up, context = [], copy_context()
    context.run(slow_work.GIVE_UP_PLACE.set, lambda: given_up.append(True))
    assert context.run(Cheap().verify, "pêche", STORED)
    assert given_up
    monkeypatch.setattr(hashing, "_room", slow_work.Semaphore(0))
    with pytest.raises(slow_work.Overloaded):
        Cheap().verify("pêche", STORED)
