"""What is done to a club night's database from outside its servers: build, fill and read it."""

import pickle
import secrets
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from battles.log_store import PLAY
from battles.models import Battle, Event, FrozenArmy
from battles.services.results import confirm_result, report_result
from battles.theatres.base import theatres
from benchmarks.club import tables
from benchmarks.club.cast import Cast, Editing, Seated
from benchmarks.club.copying import copy, family_of, reset_sequences
from benchmarks.club.tally import Writes
from benchmarks.season import season
from hivewar_site.accounts.models import Player, User
from hivewar_site.accounts.names import name_key
from hivewar_site.models import Receipt
from rosters.builder.example import built_example
from rosters.models import Revision, Roster, Step
from rosters.services.revisions import MOST_STEPS, STEP_BYTES, locked, record
from rosters.source.document import Source

TAPS_SO_FAR, TAPS_A_GAME = 20, 120
PAST_TABLES = 5
REVISIONS = 5
ROSTERS_AN_EDITOR = 3
# One season.
PLAYERS, PAST_BATTLES, PAST_ROSTERS, RECEIPTS = 100, 300, 300, 5000
CAMPAIGN_PLAYERS, CAMPAIGN_BATTLES = 24, 120
PATTERN = "pattern"
"""Marks the battles and the roster of which the stored seasons are copies."""
SECOND_SHEETS = ("private", "army", "cards", "army", "pack", "private", "army", "cards")
"""Side A prints the briefing, and side B one of these, by table."""


def build(file: Path, battles: int, roster_file: Path | None, packs: bool) -> Cast:
    """Sets the night up through the services, and keeps every row in `file`."""
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        seats, editors = 2 * battles, -(-battles // 4)
        users = [User.objects.create_user(f"Player {n + 1}") for n in range(seats + editors)]
        User.objects.filter(pk=users[0].pk).update(is_superuser=True)
        people = list(Player.objects.order_by("pk"))
        _patterns(people[:2])
        army, players, editing = tables.army(roster_file), [], []
        for table in range(battles):
            pair = people[2 * table : 2 * table + 2]
            # A battle reads only the frozen army, so it is spared the army data.
            battle = tables.battle_under_way(table, pair, replace(army, data_set=""), TAPS_SO_FAR)
            tracker = reverse(
                f"{theatres()[battle.theatre].namespace}:play", args=[battle.public_id]
            )
            kinds = ["pack"] * 2 if packs else ["briefing", SECOND_SHEETS[table % 8]]
            for player, letter, kind in zip(pair, "AB", kinds, strict=True):
                sheet = _sheet_url(battle, letter, kind)
                players.append(Seated(player.name, _session(player), letter, tracker, sheet))
        for player in people[seats:]:
            editing.append(_editing(player, army if army.data_set else built_example()))
    made_by_migrating = ("auth", "contenttypes")
    rows = {
        model._meta.label: list(model._base_manager.values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in made_by_migrating
    }
    file.write_bytes(pickle.dumps(rows))
    return Cast(players, editing)


def fill(file: Path, seasons: int) -> tuple[int, dict[str, int]]:
    """Loads what was built, and adds the past. Gives the last log entry, and what is stored."""
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        for label, rows in pickle.loads(file.read_bytes()).items():
            model = apps.get_model(label)
            model._base_manager.bulk_create((model(**row) for row in rows), ignore_conflicts=True)
        reset_sequences()
        _add_seasons(seasons)
    if connection.vendor == "postgresql":
        # A site that grew over months has been vacuumed, and its planner knows its tables.
        connection.cursor().execute("VACUUM ANALYZE")
    counted = {
        "players": Player,
        "rosters": Roster,
        "revisions": Revision,
        "battles": Battle,
        "log entries": Event,
    }
    counts = {name: model.objects.count() for name, model in counted.items()}
    return Event.objects.latest("pk").pk, counts


def stored(last_event: int) -> Writes:
    """What the night left in the database, by who wrote it."""
    writes: Writes = defaultdict(list)
    for event in Event.objects.filter(pk__gt=last_event).select_related("actor"):
        writes[event.actor.name].append({"kind": event.kind.removeprefix(PLAY), **event.data})
    steps = Step.objects.filter(roster__example="").values_list("roster__owner__name", "change")
    for name, change in steps:
        writes[name].append({"change": change})
    return dict(writes)


def _patterns(pair: list[Player]) -> None:
    source = built_example()
    for table in range(PAST_TABLES):
        battle = tables.battle_under_way(table, pair, source, TAPS_A_GAME)
        a, b = tables.actors_of(battle)
        report_result(actor=a, replaces="", winner="AB"[table % 2], scores=(7, 7))
        confirm_result(actor=b, result_id=battle.results.get().public_id)
    Battle.objects.update(example=PATTERN)
    roster = tables.roster_for(pair[0], source)
    for _ in range(REVISIONS - 1):
        with locked(roster):
            record(roster, source, "Restored an earlier version", Revision.Kind.RESTORED)
    Roster.objects.filter(pk=roster.pk).update(example=PATTERN)


def _add_seasons(seasons: int) -> None:
    """Tonight's players own all of the past, so that their own lists grow with it."""
    tonight = list(Player.objects.order_by("pk"))
    keys = [player.pk for player in tonight]
    battles = Battle.objects.filter(example=PATTERN)
    armies = FrozenArmy.objects.filter(seat__battle__in=battles)
    copy(family_of(battles, armies), seasons * PAST_BATTLES // PAST_TABLES - 1, keys)
    copy(family_of(Roster.objects.filter(example=PATTERN)), seasons * PAST_ROSTERS - 1, keys)
    season(tonight[0], CAMPAIGN_PLAYERS, seasons * CAMPAIGN_BATTLES)
    names = [f"Member {n}" for n in range(seasons * PLAYERS - len(tonight))]
    users = User.objects.bulk_create(User(username=n, name_key=name_key(n)) for n in names)
    Player.objects.bulk_create(Player(user=user, name=user.username) for user in users)
    digests = (secrets.token_hex(32) for _ in range(seasons * RECEIPTS))
    Receipt.objects.bulk_create((Receipt(digest=each, location="/") for each in digests), 5000)


def _editing(player: Player, source: Source) -> Editing:
    rosters = [tables.roster_for(player, source) for _ in range(ROSTERS_AN_EDITOR)]
    size = len(rosters[0].current.contents.source_document)
    # With room for the roster to grow.
    edits = min(MOST_STEPS, STEP_BYTES // size) * 3 // 4
    return Editing(player.name, _session(player), [r.get_absolute_url() for r in rosters], edits)


def _session(player: Player) -> str:
    client = Client()
    client.force_login(player.user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def _sheet_url(battle: Battle, letter: str, kind: str) -> str:
    """As the Sheets page links it. A theatre that lacks this kind prints its pack."""
    if kind == "army" and battle.seats.get(side__letter=letter).frozen_id:
        return reverse("battles:army-sheet", args=[battle.public_id, letter])
    offers = {offer.slug: offer for offer in theatres()[battle.theatre].sheet_offers()}
    offer = offers.get(kind, offers["pack"])
    if offer.holds_secrets:
        return reverse("battles:own-sheet", args=[battle.public_id, letter, offer.slug])
    return reverse("battles:sheet", args=[battle.public_id, offer.slug])
