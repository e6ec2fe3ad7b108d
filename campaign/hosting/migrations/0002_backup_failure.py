from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hosting", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="backupclock",
            name="failure",
            field=models.TextField(
                blank=True, db_default="", default="", help_text="Why the one now due was not taken."
            ),
        ),
    ]
