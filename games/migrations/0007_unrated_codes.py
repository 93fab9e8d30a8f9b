from django.apps.registry import Apps
from django.db import migrations

# Each code, with the sentences that tables have stored for it. The first is what going back stores.
SENTENCES = {
    "practice": ["Games that begin from a replay are not rated."],
    "friendly": ["This table was opened as a friendly game."],
    "house_rules": ["Only games with the standard rules are rated."],
    "guest": ["A guest is at the table. Rated games need everyone to have an account."],
    "daily_cap": [
        "Two opponents here have already played each other in 10 rated games since midnight UTC.",
        "Two opponents here have already played each other in 10 rated games today.",
    ],
    "closed": ["The site's operator closed this table."],
    "expired": ["The game expired, and nobody is to blame."],
}


def to_codes(apps: Apps, schema_editor: object) -> None:
    """A sentence that is not listed stays, and the table stays unrated."""
    tables = apps.get_model("games", "Table").objects
    for code, sentences in SENTENCES.items():
        tables.filter(unrated_reason__in=sentences).update(unrated_reason=code)


def to_sentences(apps: Apps, schema_editor: object) -> None:
    tables = apps.get_model("games", "Table").objects
    for code, sentences in SENTENCES.items():
        tables.filter(unrated_reason=code).update(unrated_reason=sentences[0])


class Migration(migrations.Migration):
    dependencies = (("games", "0006_table_origin"),)

    operations = (migrations.RunPython(to_codes, to_sentences),)
