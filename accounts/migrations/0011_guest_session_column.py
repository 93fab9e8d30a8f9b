from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_copy_guest_sessions")]

    operations = [migrations.RemoveField(model_name="user", name="guest_session")]
