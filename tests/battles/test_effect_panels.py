"""The Phases, Picks and Ruins panels, through the tap route."""

import re
from html import unescape

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from rulesdata.hive_war.pack import pack
from tests.battles.tabletop import join, open_battle, text_of

ONE_USE = re.compile(
    r'(name="(?:csrfmiddlewaretoken|write_key)" value=")[^"]*|<time.*?</time>', re.S
)
SECRET = re.compile(r'<details class="secret"[^>]*>.*?</details>', re.S)


def panel(seat, name):
    headers = {"HX-Request": "true"}
    return seat.client.get(seat.url("hive_war:play"), {"panel": name}, headers=headers)


def begin(a, b, *slugs, aims=()):
    ids = dict(zip(slugs, a.pick(*slugs), strict=True))
    for seat in (a, b):
        assert seat.commit(waiver="Agreed").status_code == 302
    for slug, ruin in aims:
        assert a.aim(ids[slug], str(ruin)).status_code == 302
    a.play("start", ruins=4)
    return ids


def test_the_record_overrules_its_owner_and_never_the_opponent(a, b):
    aims = [("medicae-station", 3), ("demolition", 2)]
    medicae, demolition = begin(a, b, *dict(aims), aims=aims).values()
    a.play("use", turn=1, side="A", pick=medicae, action="treat", **{"ruins[]": 1})
    entries = len(a.view.entries)
    b.play("use", turn=1, side="A", pick=medicae, action="treat")
    assert len(a.view.entries) == entries
    assert (
        "Say which ruin"
        in b.tap("reveal", turn=1, side="A", pick=demolition).context["refusal"].args[0]
    )
    b.play("reveal", turn=1, side="A", pick=demolition, **{"ruins[]": 4})
    page = text_of(panel(b, "picks"))
    assert "Medicae Station ruin 3 Used this turn" in page
    assert "Demolition ruin 4 From turn 2" in page
    a.play("reveal", turn=1, side="A", pick=demolition)
    assert "Demolition ruin 2" in text_of(panel(b, "picks"))


def test_an_unrevealed_secret_changes_nothing_for_others(a, b):
    (node,) = a.pick("power-node")
    a.commit()
    b.commit()
    watch = reverse("hive_war:play", args=[a.battle.watch_token])
    seen, own = [], []
    for ruin in ("1", "2"):
        with transaction.atomic():
            a.aim(node, ruin)
            a.play("start", ruins=3)
            b.play("collapse", turn=1, ruin=2)
            ids = "|".join(re.escape(entry.id) for entry in a.view.entries)
            pages = b.get("hive_war:play"), Client().get(watch), a.get("hive_war:play")
            *others, mine = (re.sub(ids, "", ONE_USE.sub("", p.content.decode())) for p in pages)
            seen.append((others, SECRET.sub("", mine)))
            own.append(mine)
            transaction.set_rollback(True)
    assert seen[0] == seen[1]
    assert ["Your Power Node was here" in page for page in own] == [False, True]
    assert not any(re.search(r'<details class="secret"[^>]*open', page) for page in own)


def test_a_collapse_is_walked_through_in_order(a, b):
    (node,) = begin(a, b, "power-node", aims=[("power-node", 2)]).values()
    a.play("use", turn=1, side="A", pick=node, action="patch-in")
    b.play("collapse", turn=1, ruin=2)
    for seat in (a, b):
        seat.play("collapse-roll", turn=1, ruin=2, models=7)
    rolls = [entry for entry in a.view.entries if entry.by_app]
    assert [len(roll.happening.dice) for roll in rolls] == [7]
    in_order = (
        r"1 in 2 \(50%\).*of 7 hurt.*Pinned.*Glancing Hit.*Swap the ruin.*Combats carry on"
        r".*Power Node is lost.*On 1–2, it surges: 1 in 3 \(33%\)"
    )
    assert re.search(in_order, text_of(panel(b, "ruins")))


def test_a_roll_is_due_each_turn_until_it_removes_the_marker(a, b):
    (vox,) = begin(a, b, "vox-relay-station").values()
    for turn, die in ((1, 2), (2, 1)):
        assert "On 1, the marker is removed: 1 in 6 (17%)" in text_of(panel(b, "phases"))
        b.play("use", turn=turn, side="A", pick=vox, action="removal-roll", dice=die)
        assert "Roll due" not in text_of(panel(b, "phases"))
        a.play("end-turn", turn=turn)
    assert "Vox Relay" not in text_of(panel(b, "phases"))


@pytest.mark.parametrize("group", ["assets", "stratagems"])
def test_every_form_on_every_card_can_be_sent(owner, opponent, group):
    a = open_battle(owner, later_assets=True, role_assets="anybody")
    b = join(a, opponent)
    begin(a, b, *getattr(pack(), group))
    a.play("end-turn", turn=1)
    page = unescape(panel(b, "picks").content.decode())
    assert page.count('<details id="pick-') == len(getattr(pack(), group))
    forms = re.findall(r'<form class="offer".*?</form>', page, re.S)
    sent = {}
    for form in forms:
        fields = dict(re.findall(r'name="([\w\[\]]+)" value="([^"]*)"', form))
        asked = re.findall(r'<(?:select|input type="number") name="([^"]+)"', form)
        fields |= dict.fromkeys(asked, "1")
        sent[fields.get("action")] = fields
    assert len(sent) > 10
    for fields in sent.values():
        with transaction.atomic():
            b.play(**fields)
            transaction.set_rollback(True)


@pytest.mark.browser
def test_phases_switch_with_no_signal(a, b, new_page):
    begin(a, b, "booby-traps", "rappelling-lines")
    page = new_page(signed_in_as=a.client, width=360)
    page.goto(a.url("hive_war:play") + "#phases")
    page.context.set_offline(True)
    phases = page.locator("#panel-phases")
    lines, traps = (
        phases.get_by_text("Rappelling Lines"),
        phases.locator("summary", has_text="trap"),
    )
    expect(lines).to_be_hidden()
    phases.get_by_label("Movement").check()
    expect(lines).to_be_visible()
    expect(traps).to_be_hidden()
    page.locator("#whose-1-B").check()
    expect(lines).to_be_hidden()
    expect(traps).to_be_visible()
