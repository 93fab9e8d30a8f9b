from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def reserve_seats_at_waiting_rematches(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    tables = apps.get_model("games", "Table").objects.using(database)
    reservations = apps.get_model("games", "Reservation").objects.using(database)
    waiting = tables.filter(status="waiting", rematch_of__isnull=False)
    for table in waiting:
        taken = dict(table.seats.values_list("number", "user"))
        for seat in table.rematch_of.seats.filter(user__is_active=True):
            if seat.number not in taken and seat.user_id not in (*taken.values(), *table.barred):
                reservations.create(table=table, number=seat.number, user_id=seat.user_id)
    waiting.update(starts_itself=True)


class Migration(migrations.Migration):
    dependencies = (("games", "0004_setting_up"),)

    operations = (
        migrations.RunPython(reserve_seats_at_waiting_rematches, migrations.RunPython.noop),
    )
