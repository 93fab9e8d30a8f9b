from django.apps.registry import Apps
from django.db import migrations, models


def copy_faces(apps: Apps, _: object) -> None:
    seats = apps.get_model("games", "Seat").objects.exclude(face="").filter(over=True)
    results = apps.get_model("games", "Result").objects
    for table, number, face in seats.values_list("table", "number", "face"):
        results.filter(game=table, seat=number).update(face=face)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_little_ones"),
    ]

    operations = [
        migrations.AddField(
            model_name="reservation",
            name="face",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cat", "Cat"),
                    ("dog", "Dog"),
                    ("rabbit", "Rabbit"),
                    ("bear", "Bear"),
                    ("frog", "Frog"),
                    ("lion", "Lion"),
                    ("panda", "Panda"),
                    ("pig", "Pig"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="face",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cat", "Cat"),
                    ("dog", "Dog"),
                    ("rabbit", "Rabbit"),
                    ("bear", "Bear"),
                    ("frog", "Frog"),
                    ("lion", "Lion"),
                    ("panda", "Panda"),
                    ("pig", "Pig"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.RunPython(copy_faces, migrations.RunPython.noop),
    ]
