from datetime import timedelta

import pytest
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from accounts.models import User
from games.common.prepared import prepared
from games.models import Seat
from tests.factories import make_users, started_table


def seats(table_id, user_ids, joined_by):
    found = Seat.objects.filter(table=table_id, user__in=user_ids, user__date_joined__lt=joined_by)
    return found.filter(number__lt=2).select_related("user").order_by("-number")


def test_it_finds_what_its_queryset_would_and_is_compiled_once_for_each_shape(db, monkeypatch):
    people = make_users(*"abc")
    a, b, c = (person.pk for person in people)
    one, other = started_table(people).id, started_table(people[::-1]).id
    now, quick = timezone.now(), prepared(seats)
    cases = [
        (one, [a, b], now),
        (other, {b, c}, now),
        (other, [a, c], now - timedelta(days=1)),
        ("'; --", [a, b], now),
        (one, [a, b, c], now),
        (one, [], now),
    ]
    expected = [[(seat.pk, seat.user.date_joined) for seat in seats(*case)] for case in cases]
    assert list(map(len, expected)) == [2, 2, 0, 0, 2, 0]
    compiled, as_sql = [], SQLCompiler.as_sql
    monkeypatch.setattr(SQLCompiler, "as_sql", lambda self: compiled.append(self) or as_sql(self))
    assert [[(s.pk, s.user.date_joined) for s in quick(*case)] for case in cases] == expected
    assert len(compiled) == 3


def test_an_argument_that_would_be_ignored_is_an_error(db):
    with pytest.raises(TypeError, match="as it is"):
        prepared(lambda name: User.objects.filter(username=name.upper()))("ann")
    with pytest.raises(TypeError, match="NoneType"):
        prepared(lambda pk: User.objects.filter(pk=pk))(None)
