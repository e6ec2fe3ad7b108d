from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groups", "0002_indexes_for_long_campaigns")]

    operations = [
        migrations.AddField(
            model_name="picture",
            name="imported",
            field=models.BinaryField(
                help_text="What an imported picture was re-encoded from. It is exported again, but never served.",
                null=True,
            ),
        ),
    ]
