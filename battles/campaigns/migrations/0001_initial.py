import django.db.models.deletion
from django.db import migrations, models

import hivewar_site.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("battles", "0001_initial"),
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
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
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                ("preset", models.CharField(max_length=20)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("public", "Public"), ("link", "By link"), ("private", "Private")],
                        default="link",
                        max_length=10,
                    ),
                ),
                (
                    "invite_token",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        default=hivewar_site.tokens.new_token,
                        max_length=32,
                    ),
                ),
                ("theatres", models.JSONField(default=list)),
                ("missions", models.JSONField(default=dict)),
                ("switches", models.JSONField(default=dict)),
                ("win_points", models.SmallIntegerField(default=3)),
                ("draw_points", models.SmallIntegerField(default=1)),
                ("loss_points", models.SmallIntegerField(default=0)),
                ("bye_points", models.SmallIntegerField(default=3)),
                ("challenge_cap", models.PositiveSmallIntegerField(default=0)),
                ("hive", models.JSONField(default=dict)),
                ("districts_remember", models.BooleanField(default=True)),
                ("districts_worsen", models.BooleanField(default=True)),
                ("ended", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("example", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "organisers",
                    models.ManyToManyField(
                        related_name="organised_campaigns", to="accounts.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Faction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="factions",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="District",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("kind", models.CharField(max_length=30)),
                ("theatre", models.CharField(max_length=40)),
                ("shape", models.JSONField(default=dict)),
                ("first_level", models.PositiveSmallIntegerField(default=0)),
                ("bonus", models.CharField(blank=True, max_length=30)),
                ("seed", models.CharField(default=hivewar_site.tokens.new_token, max_length=40)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "above",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.district",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="districts",
                        to="campaigns.campaign",
                    ),
                ),
                ("neighbours", models.ManyToManyField(blank=True, to="campaigns.district")),
                (
                    "first_holder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.faction",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Fixture",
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
                ("table", models.PositiveSmallIntegerField(default=0)),
                (
                    "kind",
                    models.CharField(
                        choices=[("paired", "Paired"), ("challenge", "Challenge"), ("bye", "Bye")],
                        default="paired",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("offered", "Waiting to be accepted"),
                            ("set", "To play"),
                            ("postponed", "Postponed"),
                            ("forfeited", "Forfeited"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="set",
                        max_length=10,
                    ),
                ),
                (
                    "forfeited_by",
                    models.CharField(blank=True, help_text="A, B or AB.", max_length=2),
                ),
                ("theatre", models.CharField(blank=True, max_length=40)),
                ("mission", models.CharField(blank=True, max_length=60)),
                ("attacker", models.CharField(blank=True, max_length=1)),
                ("date", models.DateField(blank=True, null=True)),
                ("import_key", models.CharField(blank=True, max_length=64)),
                ("version", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "battle",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="battles.battle",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixtures",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "district",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.district",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("claim_token", models.CharField(blank=True, db_index=True, max_length=32)),
                ("dropped", models.BooleanField(default=False)),
                ("wants_email", models.BooleanField(default=False)),
                (
                    "feed_token",
                    models.CharField(
                        default=hivewar_site.tokens.new_token, max_length=32, unique=True
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.faction",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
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
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letter", models.CharField(max_length=1)),
                (
                    "stand_in",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.faction",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="campaigns.fixture",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["letter", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("holder", "Holder"),
                            ("post", "Post"),
                            ("note", "Note"),
                        ],
                        max_length=10,
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(default=0)),
                ("title", models.CharField(blank=True, max_length=120)),
                ("text", models.TextField(blank=True)),
                ("amount", models.SmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deeds",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "district",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.district",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.faction",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=60)),
                ("starts", models.DateField(blank=True, null=True)),
                ("ends", models.DateField(blank=True, null=True)),
                ("points_limit", models.PositiveIntegerField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "absent",
                    models.ManyToManyField(blank=True, related_name="+", to="campaigns.member"),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="fixture",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="fixtures",
                to="campaigns.round",
            ),
        ),
        migrations.CreateModel(
            name="UnitRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("unit_id", models.CharField(max_length=40)),
                ("fate", models.CharField(blank=True, max_length=20)),
                ("honour", models.CharField(blank=True, max_length=120)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="battles.battle",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rosters.roster",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("player"), name="one_place_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                models.F("fixture"), models.F("member"), name="one_entry_a_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="unitrecord",
            constraint=models.UniqueConstraint(
                models.F("roster"),
                models.F("battle"),
                models.F("unit_id"),
                name="one_record_a_unit",
            ),
        ),
    ]
