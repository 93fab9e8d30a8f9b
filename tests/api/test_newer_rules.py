"""What a process does with tables that a later release stored."""

import pytest

from games.coaching import reviews
from games.engine import RULES_VERSION
from games.models import Review, Table
from tests.api.helpers import Api, abandoned_game, first_ask, refusal
from tests.factories import started_table


def test_a_table_under_newer_rules_is_not_played(ann, bob):
    newer, known = started_table([ann, bob]), started_table([ann, bob])
    api = Api(ann)
    move = first_ask(api.get(f"tables/{newer.id}/").json())
    Table.objects.filter(pk=newer.id).update(rules_version=RULES_VERSION + 1, seq=newer.seq + 1)
    assert refusal(api.get(f"tables/{newer.id}/")) == (503, "newer_rules")
    assert refusal(api.post(f"tables/{newer.id}/actions/", move)) == (503, "newer_rules")
    assert not Table.objects.get(pk=newer.id).actions.exists()
    assert [row["id"] for row in api.everything("tables/")] == [known.id]


@pytest.mark.parametrize("route", ["", "review/"])
def test_a_game_under_newer_rules_is_not_replayed(ann, route):
    game = abandoned_game([ann, "easy"])
    Table.objects.filter(pk=game.id).update(rules_version=RULES_VERSION + 1)
    assert reviews.review_pending(5) == 0
    assert not Review.objects.exists()
    assert refusal(Api().get(f"games/{game.id}/{route}")) == (503, "newer_rules")
    assert [row["id"] for row in Api().everything("games/")] == [game.id]
