from importlib import import_module

from django.apps import apps

from games.models import Table
from games.tables.setup import eligibility
from games.tables.state import loading
from tests.factories import waiting_table

migration = import_module("games.migrations.0007_unrated_codes")

RELEASED = {
    "Games that begin from a replay are not rated.": "practice",
    "This table was opened as a friendly game.": "friendly",
    "Only games with the standard rules are rated.": "house_rules",
    "A guest is at the table. Rated games need everyone to have an account.": "guest",
    "Two opponents here have already played each other in 10 rated games today.": "daily_cap",
    "The site's operator closed this table.": "closed",
}
SINCE = {
    "The game expired, and nobody is to blame.": "expired",
    "Two opponents here have already played each other in 10 rated games since midnight UTC.": (
        "daily_cap"
    ),
}


def test_stored_sentences_become_codes_and_read_as_before(ann):
    table = waiting_table([ann, None])
    row = Table.objects.filter(pk=table.id)
    for sentence, code in (RELEASED | SINCE | {"": "", "Unheard of.": "Unheard of."}).items():
        row.update(unrated_reason=sentence)
        migration.to_codes(apps, None)
        assert row.get().unrated_reason == code
        now = eligibility.CAP_REACHED if code == "daily_cap" else sentence
        assert loading.read(table.id).unrated_reason == now
        migration.to_sentences(apps, None)
        assert row.get().unrated_reason == now
