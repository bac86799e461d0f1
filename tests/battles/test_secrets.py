"""Two battles that differ only in side A's secrets look the same to everyone else."""

import random
import re

import pytest
from django.db import transaction
from django.test import Client

from rulesdata.hive_war.pack import pack
from tests.battles.tabletop import join, open_battle
from tests.battles.test_access import ROUTES, url
from tests.pdf_tools import get_pdf, outline, page_texts, squeezed, text_of

KINDS = ("briefing", "reference", "private", "cards", "pack")
ONE_USE = re.compile(r'(name="(?:csrfmiddlewaretoken|write_key|pick)" value=")[^"]*')
CLOCK = re.compile(r"(?s)<time.*?</time>")


def everything_seen(client, key):
    seen = {}
    for name, parameters in ROUTES.items():
        for letter in "AB" if "letter" in parameters else "A":
            for kind in KINDS if "kind" in parameters else KINDS[:1]:
                response = client.get(url(name, key, letter, kind))
                body = CLOCK.sub("", ONE_USE.sub(r"\1", response.content.decode()))
                headers = {k: v for k, v in response.items() if k != "Expires"}
                seen[name, letter, kind] = (response.status_code, headers, body)
    return seen


def in_each_world(b, *worlds):
    """What the opponent and a spectator see after each of these, from the same start."""
    sights = []
    for world in worlds:
        with transaction.atomic():
            world()
            opponent = everything_seen(b.client, b.battle.public_id)
            sights.append((opponent, everything_seen(Client(), b.battle.watch_token)))
            transaction.set_rollback(True)
    return sights


@pytest.mark.parametrize("seed", range(3))
def test_sealed_picks_leave_no_trace(a, b, seed):
    dice = random.Random(seed)

    def play():
        slugs = dice.sample(sorted(pack().stratagems), dice.randint(3, 6))
        for pick in a.pick(*slugs, "preliminary-bombardment"):
            a.aim(pick, str(dice.randint(1, 7)), "secret note")
        assert a.commit(waiver=f"Waiver {dice.random()}").status_code == 302

    empty, full = in_each_world(b, a.commit, play)
    assert empty == full


def test_targets_leave_no_trace_after_the_reveal(owner, opponent):
    a = open_battle(owner, mission="desperate-defence", attacker="B", density="inferno")
    b = join(a, opponent)
    *aimed, shells = a.pick("structural-charges", "fuel-depot", "booby-traps", "siege-shells")

    def play(unit="", times=0):
        a.edit(edit="unit", pick=shells, unit=unit)
        a.commit()
        b.commit()
        for seen in range(times):
            for pick in aimed:
                assert a.aim(pick, "5", "under the stairs", seen).status_code == 302

    plain, aiming = in_each_world(b, play, lambda: play("Big gun", times=2))
    assert plain == aiming


def test_the_comparison_notices_an_open_act(a, b):
    before, after = in_each_world(b, lambda: None, lambda: a.pick("ammo-cache"))
    assert before[0] != after[0]
    assert before[1] != after[1]


@pytest.mark.django_db(transaction=True)
def test_a_pack_holds_only_its_requesters_private_sheet(a, b, anonymous):
    for seat, slug, note in ((a, "fuel-depot", "Alphanote"), (b, "demolition", "Bravonote")):
        seat.aim(seat.pick(slug)[0], "3", note)
        seat.commit()
    pack_of_a = get_pdf(a.client, a.url("own-sheet", "A", "pack"))
    assert "Alphanote" in text_of(pack_of_a)
    assert "Bravonote" not in text_of(pack_of_a)
    assert all("private" in squeezed(page) for page in page_texts(pack_of_a) if "Alphanote" in page)
    assert len([mark for mark in outline(pack_of_a) if mark[0] == 1]) >= 4
    shared = text_of(get_pdf(a.client, a.url("sheet", "pack")))
    assert "Alphanote" not in shared
    assert "demolition" in squeezed(shared)
