"""The Score and Units panels, through the tracker's routes."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.battles.tabletop import join, open_battle, text_of


def buttons(response):
    """Whether each of the panel's switches is on, by id."""
    found = re.findall(r'id="([^"]+)"[^>]*aria-pressed="(\w+)"', response.content.decode())
    return {name: pressed == "true" for name, pressed in found}


def panel(seat, slug, **query):
    url = seat.url("hive_war:play")
    return seat.client.get(url, {"panel": slug, **query}, headers={"HX-Request": "true"})


def test_only_what_matters_now_is_offered(owner):
    a = open_battle(owner, mode="solo", mission="the-vital-ground")
    page = a.play("start", ruins=3)
    assert "Ruins score from turn 2." in text_of(page)
    assert "first-strike-A" in buttons(page)
    a.play("end-turn", turn=1)
    page = a.play("occupy", turn=2, ruin=1, holder="A")
    assert "If the turn ended now A Vital Ground Occupied +2" in text_of(page)
    assert buttons(page)["ruin-1-A"]
    assert not {"first-strike-A", "counter-offensive-B"} & set(buttons(page))
    a.play("end-turn", turn=2)
    offered = buttons(a.play("end-turn", turn=3))
    assert ("counter-offensive-A" in offered, "counter-offensive-B" in offered) == (False, True)
    assert not buttons(panel(a, "turn", turn=1))["ruin-1-A"]


def test_the_helper_logs_the_same_occupy(a, b):
    a.play("start", ruins=3)
    a.play("settle", turn=1, ruin=2, eligible_b=2, **{"inside_a[]": ["", "pinned", "vehicle"]})
    count = len(a.view.entries)
    b.play("occupy", turn=1, ruin=2, holder="B")
    assert len(a.view.entries) == count
    assert "gave ruin 2 to side B" in text_of(panel(a, "log"))


def test_both_phones_claim_a_secondary_once(a, b):
    a.play("start", ruins=3)
    slay = {"side": "B", "objective": "slay-the-warlord", "done": "true"}
    a.play("secondary", turn=1, **slay)
    a.play("end-turn", turn=1)
    count = len(a.view.entries)
    page = b.play("secondary", turn=2, **slay)
    assert len(a.view.entries) == count
    assert "Turn 1 B Slay the Warlord +1" in text_of(page)


def test_a_bunker_is_offered_from_its_reveal_to_its_fall(a, b):
    (bunker,) = a.pick("command-bunker")
    a.commit()
    b.commit()
    assert "reveal its ruin under Picks" in text_of(b.play("start", ruins=3))
    a.play("reveal", turn=1, side="A", pick=bunker, **{"ruins[]": [2]})
    page = b.play("bunker-boost", turn=1, side="A", objective="slay-the-warlord")
    assert buttons(page)["bunker-A-slay-the-warlord"]
    assert buttons(b.play("bunker-boost", turn=1, side="A", objective=""))["bunker-A-none"]
    a.play("collapse", turn=1, ruin=2)
    assert "bunker-A-none" not in buttons(panel(a, "turn"))


@pytest.mark.parametrize(
    ("mission", "words"),
    [
        ("annihilation-protocol", "If the battle ended now B Line Squad destroyed: all its 120"),
        ("the-gauntlet", "0 out, 1 needed"),
        ("assassination-in-the-ruins", "Turn 1 B Line Squad destroyed +1"),
    ],
)
def test_unit_missions_work_from_the_roster(owner, opponent, roster_of, mission, words):
    a = open_battle(owner, mission=mission, attacker="A", roster=roster_of(owner).public_id)
    b = join(a, opponent)
    a.play("start", ruins=3)
    squad = a.side.army.units[0].id
    assert words in text_of(b.play("unit-state", turn=1, side="A", unit=squad, state="destroyed"))
    assert buttons(panel(a, "units"))["unit-A-0-destroyed"]
    watched = Client().get(reverse("hive_war:play", args=[a.battle.watch_token]))
    assert words in text_of(watched)
    assert "Adjust the score" not in text_of(watched)


def test_a_refused_form_keeps_what_was_typed_as_text(owner):
    a = open_battle(owner, mode="solo", mission="annihilation-protocol")
    a.play("start", ruins=3)
    typed = {"kind": "add-unit", "side": "B", "name": "<b>Squad", "points": "95"}
    assert a.post("hive_war:tap", **typed).status_code == 302
    page = a.post("hive_war:tap", **typed)
    assert page.status_code == 422
    assert page.content.decode().count('required value="&lt;b&gt;Squad"') == 1
    assert b"<b>Squad" not in page.content
    for points in ("NaN", "1e9", "-1"):
        assert a.tap("add-unit", side="B", name="Other", points=points).status_code == 422
    assert a.tap("adjust", turn=1, side="A", vp=1, reason="  ").status_code == 422


def test_a_wiped_out_defender_with_a_living_warlord_is_queried(owner):
    a = open_battle(owner, mode="solo", mission="assassination-in-the-ruins", attacker="A")
    assert "Check that" not in text_of(a.play("start", ruins=3))
    assert "Check that" in text_of(a.play("end-turn", turn=1, wiped_out="B"))
    assert "The Warlord fell in turn 1" in text_of(a.play("warlord-slain", turn=1, done="true"))
