"""Seeded games that differ only in side A's unrevealed secrets look the same to everyone else."""

import itertools
import random
import re

import pytest
from django.db import transaction
from django.test import Client

from battles.maps.laying import generate_for_battle
from battles.models import Event
from battles.services.acting import Actor
from battles.services.play import record
from hivewar_site.writes import Refused
from rulesdata.hive_war.pack import pack
from tests.battles.random_play import random_tap
from tests.battles.tabletop import join, open_battle
from tests.battles.test_secrets import ONE_USE, everything_seen

PANELS = ("turn", "phases", "picks", "ruins", "units", "log")
KEY_BUILDINGS = sorted(s.slug for s in pack().stratagems.values() if s.category == "key-building")


def named_by_order(battle, sight):
    """Entry ids are random, so each is replaced by its place in the public log."""
    ids = Event.objects.filter(battle=battle, audience="").values_list("public_id", flat=True)
    places = {entry: f"entry-{place}" for place, entry in enumerate(ids)}
    pattern = re.compile("|".join(map(re.escape, places)))
    return {key: pattern.sub(lambda m: places[m[0]], repr(value)) for key, value in sight.items()}


def polls(client, key):
    url, seen = f"/battles/{key}/hive-war/play/", {}
    for panel in PANELS:
        reply = client.get(url, {"panel": panel, "seen": "0"}, headers={"HX-Request": "true"})
        body = re.sub(r"(?s)<time.*?</time>", "", ONE_USE.sub(r"\1", reply.content.decode()))
        seen[panel] = body, {k: v for k, v in reply.items() if k != "Expires"}
    return seen


@pytest.mark.parametrize("mission", ["desperate-defence", "total-domination"])
def test_unrevealed_secrets_leave_no_trace_in_play(owner, opponent, roster_of, mission):
    a = open_battle(
        owner, mission=mission, attacker="B", density="inferno", roster=roster_of(owner).public_id
    )
    b = join(a, opponent)
    b.post("bring", "B", roster=roster_of(opponent).public_id)
    buildings = random.Random(mission).sample(KEY_BUILDINGS, 3)
    *aimed, traps = a.pick("structural-charges", "demolition", *buildings, "booby-traps")
    b.pick("ammo-cache", "wrecking-crew")
    a.commit(waiver="Every kind of secret")
    b.commit()
    actors = [Actor(a.battle.pk, s.player, s.pk) for s in a.battle.seats.all()]
    generate_for_battle(actor=actors[0], seed=mission)

    def world(secrets):
        if secrets is not None:
            dice = random.Random(secrets)
            for pick in aimed:
                assert a.aim(pick, dice.randint(1, 5), "Hidden").status_code == 302
            a.roll(traps, dice.randint(1, 3))
            for index in (1, 2, 3):
                assert a.place(traps, dice.randint(1, 40), 9 * index, index).status_code == 302
        b.play("start", **{"defender_ruins[]": [4, 5]})
        dice, view = random.Random(mission), b.view
        # A's use of its own pick would reveal it, so those taps come from B's phone, as told.
        for actor in itertools.islice(itertools.cycle(actors), 80):
            kind, fields = random_tap(view, dice)
            try:
                record(actor=actors[1] if "pick" in fields else actor, kind=kind, fields=fields)
            except Refused:
                continue
            view = b.view
        assert len(view.game.facts) > 10
        return [
            named_by_order(a.battle, everything_seen(client, key) | polls(client, key))
            for client, key in ((b.client, a.battle.public_id), (Client(), a.battle.watch_token))
        ]

    sights = []
    for secrets in (None, 1):
        with transaction.atomic():
            sights.append(world(secrets))
            transaction.set_rollback(True)
    assert sights[0] == sights[1]
