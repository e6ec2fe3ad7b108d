import django.db.models.deletion
from django.db import migrations, models

import campaign.groups.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
        ("groups", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[("person", "Person"), ("organisation", "Organisation")],
                        default="person",
                        max_length=20,
                    ),
                ),
                ("description", models.CharField(blank=True, max_length=120)),
                ("place", models.CharField(blank=True, max_length=60)),
                ("notes", models.TextField(blank=True, max_length=20000)),
                ("gm_notes", models.TextField(blank=True, max_length=20000)),
                ("is_secret", models.BooleanField(default=False, help_text="Whether only a GM may know of it.")),
                (
                    "knows",
                    models.JSONField(
                        blank=True, default=list, help_text="The keys of other contacts, each of which knows it."
                    ),
                ),
                ("instruct", models.PositiveSmallIntegerField(default=0, help_text="Its Instruct skill.")),
                (
                    "skills",
                    models.JSONField(
                        blank=True, default=dict, help_text="How good it is at each skill that it teaches."
                    ),
                ),
                ("characteristics", models.JSONField(blank=True, default=list, help_text="Those that it can train.")),
                ("spells", models.JSONField(blank=True, default=list, help_text="The keys of those that it teaches.")),
                ("lore", models.CharField(blank=True, help_text="What else it can teach, in words.", max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groups.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ContactSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("data", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groups.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tie",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("data", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groups.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "contact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="contacts.contact"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="contact",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_contact_a_key"),
        ),
        migrations.AddConstraint(
            model_name="contactsettings",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_contactsettings_a_key"),
        ),
        migrations.AddConstraint(
            model_name="tie",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_tie_a_key"),
        ),
    ]
