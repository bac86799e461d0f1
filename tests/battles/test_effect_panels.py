"""The Phases, Picks and Ruins panels, through the tap route."""

import random
import re
from dataclasses import replace
from html import unescape
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from battles.theatres.hive_war.brief import Target
from battles.theatres.hive_war.play.replay import REFEREE
from battles.theatres.hive_war.tracker import phases, picks, ruins
from battles.theatres.hive_war.tracker.desk import Desk
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.pack import pack
from tests.battles.skirmish import CITY, Skirmish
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
        r".*Power Node is lost.*On a 1–2, it surges: 1 in 3 \(33%\)"
    )
    assert re.search(in_order, text_of(panel(b, "ruins")))


def test_a_roll_is_due_each_turn_until_it_removes_the_marker(a, b):
    (vox,) = begin(a, b, "vox-relay-station").values()
    for turn, die in ((1, 2), (2, 1)):
        assert "On a 1, the marker is removed: 1 in 6 (17%)" in text_of(panel(b, "phases"))
        b.play("use", turn=turn, side="A", pick=vox, action="removal-roll", dice=die)
        page = text_of(panel(b, "phases"))
        assert "Roll due" not in page
        assert f"Roll for removal: the marker {'stays' if die > 1 else 'is removed'}" in page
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


def test_night_and_a_counter_offensive_come_up_only_in_their_turns(a, b):
    a.play("dusk-and-dawn", dice=1)
    a.play("start", ruins=3)
    a.play("occupy", turn=1, ruin=1, holder="A")
    seen = []
    for turn in range(1, 5):
        page = text_of(panel(a, "phases"))
        seen.append(("Night Fighting" in page, "B Counter Offensive" in page))
        a.play("end-turn", turn=turn)
    assert seen == [(True, False), (False, False), (False, False), (False, True)]


def test_the_rolls_due_can_be_shown_on_their_own(a, b):
    begin(a, b, "vox-relay-station", "ammo-cache")
    context = {"desk": Desk(a.view, 1, can_tap=True), "tap_url": "/", "write_fields": ""}
    due = render_to_string("battles/hive_war/tracker/due.html", context)
    assert due.count("<form") == 1
    assert "Vox Relay Station" in due


def drawn(play, module, turn):
    sides = [SimpleNamespace(letter=letter, is_own=letter == "A") for letter in "AB"]
    view = SimpleNamespace(details=play.brief, game=play.game, sides=sides)
    desk = Desk(view, turn, can_tap=True)
    context = {
        "desk": desk,
        "view": view,
        "panel": module.context(desk),
        "tap_url": "/",
        "write_fields": "",
        "key": "k",
    }
    name = module.__name__.rpartition(".")[2]
    return render_to_string(f"battles/hive_war/tracker/{name}.html", context)


def test_a_map_lists_its_buildings_and_obstacles_until_they_go():
    play = Skirmish("combat-engineers", pieces=CITY)
    play.next_turn()
    play.do("building-falls", piece="hab", ruin=3)
    play.do("remove-obstacle", piece="wire")
    before, after = (drawn(play, ruins, turn) for turn in (1, 2))
    for words in ("It falls", ">Remove<"):
        assert (words in before, words in after) == (True, False)
    for words in ("ruin-state-3", "Put back"):
        assert (words in before, words in after) == (False, True)
    assert ["Razor Wire at 20" in drawn(play, picks, turn) for turn in (1, 2)] == [True, False]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_actions_plays_the_same_without_the_secrets(seed):
    dice, slugs = random.Random(seed), [*pack().assets, *pack().stratagems]
    secret = [slug for slug in slugs if choice_of(slug).target == "secret-ruin"]
    targets = tuple(Target(slug, (dice.randint(1, 2),)) for slug in secret)
    play = Skirmish(*slugs, pieces=CITY, targets=targets)
    for _ in range(3):
        for action in dice.sample(list(pack().actions.values()), 30):
            thrown = [dice.randint(1, action.die)] if action.die else []
            aim = {"ruin": dice.randint(1, 2), "marker": dice.randint(1, 2), "piece": "wire"}
            play.bars(dice.choice(action.picks), action.slug, *thrown, **aim)
        play.next_turn()
    assert len(play.entries) > 30
    sides = replace(play.brief.side("A"), targets=()), play.brief.side("B")
    assert (
        replace(REFEREE.replay(replace(play.brief, sides=sides), play.entries), brief=play.brief)
        == play.game
    )
    for module in (picks, phases, ruins):
        ids = re.findall(r' id="([^"]*)"', drawn(play, module, seed + 1))
        assert len(ids) == len(set(ids)) > 0


@pytest.mark.browser
def test_players_and_spectators_switch_phases_with_no_signal(a, b, new_page):
    begin(a, b, "booby-traps", "rappelling-lines")
    for client, key in ((a.client, a.battle.public_id), (None, a.battle.watch_token)):
        page = new_page(signed_in_as=client, width=360)
        page.goto(reverse("hive_war:play", args=[key]) + "#phases")
        page.context.set_offline(True)
        shown = page.locator("#panel-phases")
        lines, traps = shown.get_by_text("Rappelling Lines"), shown.get_by_text("Spring a trap")
        expect(lines).to_be_hidden()
        shown.get_by_label("Movement").check()
        expect(lines).to_be_visible()
        expect(traps).to_be_hidden()
        page.locator("#whose-1-B").check()
        expect(lines).to_be_hidden()
        expect(traps).to_be_visible()
