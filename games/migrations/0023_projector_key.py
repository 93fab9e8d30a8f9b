from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.models.tables import new_table_id


def give_each_a_key(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    nights = apps.get_model("games", "Night").objects.using(schema_editor.connection.alias)
    for night_id in list(nights.values_list("pk", flat=True)):
        nights.filter(pk=night_id).update(projector_key=new_table_id())


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_by_days"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="projector_key",
            field=models.CharField(max_length=12, null=True),
        ),
        migrations.RunPython(give_each_a_key, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="night",
            name="projector_key",
            field=models.CharField(default=new_table_id, max_length=12, unique=True),
        ),
    ]
