import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models

import campaign.groups.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaign.groups.models.new_key, max_length=20, unique=True)),
                ("name", models.CharField(max_length=80)),
                (
                    "rule_set",
                    models.CharField(
                        choices=[("brandonquest", "BrandonQuest"), ("perrin", "Perrin Conventions")],
                        default="brandonquest",
                        max_length=20,
                    ),
                ),
                ("clock", models.PositiveBigIntegerField(default=28800, help_text="Game time in seconds.")),
                (
                    "switches",
                    models.JSONField(
                        blank=True, default=dict, help_text="The settings that differ from their defaults."
                    ),
                ),
                (
                    "own_calendar",
                    models.JSONField(blank=True, default=dict, help_text="Where its calendar differs from the usual."),
                ),
                ("is_demo", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("username", models.CharField(max_length=40, unique=True, verbose_name="name")),
                ("is_active", models.BooleanField(default=True)),
                ("is_demo", models.BooleanField(default=False)),
                ("joined", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="one_user_a_name",
                        violation_error_message="Someone already has that name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=40)),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "Game master"), ("player", "Player")], default="player", max_length=10
                    ),
                ),
                (
                    "dice",
                    models.CharField(
                        choices=[
                            ("server", "The server rolls for me"),
                            ("own", "I type my own dice"),
                            ("all", "I type bookkeeping rolls too"),
                        ],
                        default="server",
                        max_length=10,
                    ),
                ),
                ("away", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groups.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("digest", models.CharField(help_text="The SHA-256 of the link's token.", max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "Game master"), ("player", "Player")], default="player", max_length=10
                    ),
                ),
                ("places", models.PositiveSmallIntegerField(default=1)),
                ("taken", models.PositiveSmallIntegerField(default=0)),
                ("expires", models.DateTimeField(default=campaign.groups.models.new_expiry)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groups.campaign"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="groups.membership"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="groups.membership",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=20)),
                ("as_gm", models.BooleanField(default=False, help_text="Whether its maker was a GM at the time.")),
                ("request_id", models.CharField(max_length=64)),
                ("label", models.CharField(max_length=200)),
                ("secret", models.BooleanField(default=True, help_text="Whether only a GM may read the label.")),
                (
                    "topic",
                    models.CharField(
                        blank=True, help_text="Changes of one topic are undone newest first.", max_length=20
                    ),
                ),
                ("made", models.DateTimeField(auto_now_add=True)),
                ("game_time", models.PositiveBigIntegerField()),
                ("format", models.PositiveSmallIntegerField(default=1)),
                (
                    "rows",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(),
                        default=list,
                        help_text="The rows touched, for look-ups.",
                        size=None,
                    ),
                ),
                ("touched", models.JSONField(default=list)),
                ("events", models.JSONField(default=list)),
                ("answers", models.JSONField(default=dict)),
                ("undone", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="groups.campaign"
                    ),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="groups.change",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="groups.membership"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("content", models.BinaryField()),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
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
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_membership_a_key"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_a_user"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_invitation_a_key"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("taken__lte", models.F("places"))), name="no_more_than_invited"
            ),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["campaign", "topic", "-id"], name="groups_chan_campaig_547186_idx"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=django.contrib.postgres.indexes.GinIndex(fields=["rows"], name="groups_chan_rows_637f34_gin"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_change_a_key"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("by", "request_id"), name="one_change_a_request"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_picture_a_key"),
        ),
        migrations.CreateModel(
            name="DatedNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(db_index=False, default=campaign.groups.models.new_key, max_length=100)),
                ("archived", models.BooleanField(default=False)),
                ("day", models.IntegerField(help_text="The campaign's first day is 0.")),
                ("title", models.CharField(max_length=120)),
                ("text", models.TextField(blank=True, max_length=20000)),
                ("is_secret", models.BooleanField(default=False)),
                ("yearly", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="groups.membership"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groups.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_datednote_a_key")],
            },
        ),
    ]
