from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0031_weekly_rules_filled")]

    operations = [
        migrations.RemoveField(
            model_name="night",
            name="repeated",
        ),
        migrations.RemoveField(
            model_name="night",
            name="series",
        ),
        migrations.RemoveField(
            model_name="night",
            name="weekly_from",
        ),
    ]
