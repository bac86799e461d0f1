import django.db.models.deletion
from django.db import migrations, models

import hivewar_site.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FrozenArmy",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=hivewar_site.tokens.new_token,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("document", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Battle",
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
                        default=hivewar_site.tokens.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "watch_token",
                    models.CharField(
                        default=hivewar_site.tokens.new_token, max_length=32, unique=True
                    ),
                ),
                ("theatre", models.CharField(max_length=40)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("mission", models.CharField(blank=True, max_length=60)),
                ("points_limit", models.PositiveIntegerField(blank=True, null=True)),
                ("table_width", models.PositiveSmallIntegerField()),
                ("table_depth", models.PositiveSmallIntegerField()),
                ("date", models.DateField(blank=True, null=True)),
                ("switches", models.JSONField(default=dict)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("linked", "Each on their own device"),
                            ("shared", "Sharing one device"),
                            ("solo", "Run by one player"),
                        ],
                        default="linked",
                        max_length=10,
                    ),
                ),
                ("revealed", models.BooleanField(default=False)),
                ("in_play", models.BooleanField(default=False)),
                ("deployed", models.BooleanField(default=False)),
                ("reopen_asked_by", models.CharField(blank=True, max_length=1)),
                ("reopen_reason", models.CharField(blank=True, max_length=200)),
                ("version", models.PositiveIntegerField(default=1)),
                ("terms_version", models.PositiveIntegerField(default=1)),
                ("confirm_after", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("part_of", models.JSONField(default=dict)),
                ("example", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "unseated",
                    models.ManyToManyField(blank=True, related_name="+", to="accounts.player"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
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
                        default=hivewar_site.tokens.new_token, max_length=32, unique=True
                    ),
                ),
                ("kind", models.CharField(max_length=40)),
                ("side", models.CharField(max_length=1)),
                (
                    "audience",
                    models.CharField(blank=True, help_text="A side, or everyone.", max_length=1),
                ),
                ("data", models.JSONField(default=dict)),
                ("by_app", models.BooleanField(default=False, help_text="The app threw its dice.")),
                ("replaces", models.CharField(blank=True, max_length=32)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Result",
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
                        default=hivewar_site.tokens.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "winner",
                    models.CharField(help_text="A, B, draw, abandoned or void.", max_length=10),
                ),
                ("score_a", models.PositiveIntegerField(blank=True, null=True)),
                ("score_b", models.PositiveIntegerField(blank=True, null=True)),
                ("notes", models.TextField(blank=True)),
                ("tracked", models.JSONField(blank=True, null=True)),
                ("fallen", models.JSONField(default=list)),
                ("reported_by", models.CharField(blank=True, max_length=1)),
                ("confirms_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reported", "Waiting for confirmation"),
                            ("confirmed", "Confirmed"),
                            ("disputed", "Disputed"),
                            ("lapsed", "Overtaken by the log"),
                        ],
                        default="reported",
                        max_length=10,
                    ),
                ),
                ("objection", models.CharField(blank=True, max_length=500)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="battles.battle",
                    ),
                ),
                (
                    "referee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letter", models.CharField(max_length=1)),
                ("committed", models.BooleanField(default=False)),
                ("waiver", models.CharField(blank=True, max_length=200)),
                ("waived", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "ordering": ["letter"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("invite_token", models.CharField(blank=True, db_index=True, max_length=32)),
                ("army_name", models.CharField(blank=True, max_length=200)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="battles.battle",
                    ),
                ),
                (
                    "frozen",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="battles.frozenarmy",
                    ),
                ),
                (
                    "keeper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="accounts.player",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rosters.roster",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="battles.side",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="TerrainPiece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "piece_id",
                    models.CharField(default=hivewar_site.tokens.new_token, max_length=32),
                ),
                ("kind", models.CharField(max_length=30)),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                ("width", models.FloatField()),
                ("depth", models.FloatField()),
                ("angle", models.FloatField(default=0)),
                ("levels", models.PositiveSmallIntegerField(default=0)),
                ("number", models.PositiveSmallIntegerField(default=0)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("version", models.PositiveIntegerField(default=1)),
                ("rating", models.PositiveSmallIntegerField(default=0)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(
                models.F("battle"), models.F("letter"), name="one_side_a_letter"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("battle"), models.F("player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="terrainpiece",
            constraint=models.UniqueConstraint(
                models.F("battle"), models.F("piece_id"), name="one_piece_an_id"
            ),
        ),
    ]
