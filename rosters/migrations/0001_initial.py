import django.db.models.deletion
from django.db import migrations, models

import hivewar_site.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("armydata", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Roster",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=hivewar_site.tokens.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("share_token", models.CharField(blank=True, db_index=True, max_length=32)),
                ("example", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("name", models.CharField(max_length=120)),
                ("faction", models.CharField(blank=True, max_length=120)),
                ("points", models.DecimalField(decimal_places=2, default=0, max_digits=15)),
                ("points_limit", models.PositiveIntegerField(blank=True, null=True)),
                ("unit_count", models.PositiveIntegerField(default=0)),
                ("repriced", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rosters",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "direction",
                    models.CharField(choices=[("undo", "Undo"), ("redo", "Redo")], max_length=4),
                ),
                ("change", models.TextField()),
                ("file", models.CharField(blank=True, max_length=100)),
                ("file_name", models.CharField(blank=True, max_length=200)),
                ("source_document", models.BinaryField()),
                (
                    "data_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="armydata.dataset",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="rosters.roster",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("started", "Started"),
                            ("imported", "Imported"),
                            ("copied", "Copied"),
                            ("edited", "Edited"),
                            ("restored", "Restored"),
                            ("updated", "Updated"),
                        ],
                        max_length=10,
                    ),
                ),
                ("changes", models.JSONField(default=list)),
                ("points", models.DecimalField(decimal_places=2, max_digits=15)),
                ("source_document", models.BinaryField()),
                ("army_document", models.BinaryField()),
                (
                    "stamp",
                    models.CharField(
                        default=hivewar_site.tokens.new_token, editable=False, max_length=32
                    ),
                ),
                ("notice", models.TextField(blank=True)),
                ("file", models.FileField(blank=True, upload_to="")),
                ("file_name", models.CharField(blank=True, max_length=200)),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "data_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="armydata.dataset",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="rosters.roster",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("roster", "number"), name="one_revision_per_number"
                    )
                ],
            },
        ),
    ]
