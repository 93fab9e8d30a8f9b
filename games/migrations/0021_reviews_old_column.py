from django.db import migrations


class Migration(migrations.Migration):
    dependencies = (("games", "0020_reviews_compressed"),)

    operations = (migrations.RemoveField("review", "plain"),)
