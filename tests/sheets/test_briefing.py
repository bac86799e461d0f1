from dataclasses import replace

import pytest

from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.sheets.catalogue import build_sheet
from rulesdata.hive_war.edits import choice_of, effect_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches
from rulesdata.text import plain
from tests.pdf_tools import page_count
from tests.sheets.briefs import EVERY_SWITCH, WATCH_URL, army, heaviest
from tests.sheets.reading import planned_pages, sound_pdf, words_of

MISSIONS = list(pack().missions)


def briefing(brief, paper="a4"):
    return build_sheet("briefing", shared=brief, paper=paper)


def with_a(side, **battle):
    return Brief(sides=(side, SideBrief("B")), **battle)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("density", pack().densities)
@pytest.mark.parametrize("mission", MISSIONS)
def test_two_pages_are_planned_with_every_effect_in_full(mission, density, paper):
    assert planned_pages(briefing(Brief(mission=mission, density=density), paper)) == 2
    for switches in (Switches(), EVERY_SWITCH):
        brief = heaviest(mission, density, switches)
        sheet = briefing(brief, paper)
        assert planned_pages(sheet) == 2
        words = words_of(sheet)
        for pick in (pick for side in brief.sides for pick in side.loadout.picks):
            assert plain(effect_of(choice_of(pick.slug), switches)) in words


@pytest.mark.parametrize("mission", MISSIONS)
def test_the_heaviest_battle_prints_on_two_letter_pages(mission):
    assert page_count(sound_pdf(briefing(heaviest(mission), "letter"))) == 2


@pytest.mark.parametrize("mission", ["annihilation-protocol", "the-gauntlet"])
def test_a_usual_battle_prints_on_two_a4_pages_with_its_units(mission):
    sheet = briefing(heaviest(mission, "rubble", Switches(), units=22, points=3000))
    assert page_count(sound_pdf(sheet)) == 2
    assert "Tactical Support Squad 22" in words_of(sheet)


def test_every_asset_on_both_sides_still_takes_two_pages():
    switches = EVERY_SWITCH.model_copy(update={"base_asset_points": 99})
    brief = heaviest("total-domination", switches=switches)
    sheet = briefing(brief, "letter")
    assert planned_pages(sheet) == 2
    assert all(asset.name in words_of(sheet) for asset in pack().assets.values())


def test_annihilation_rounds_each_units_half_up():
    side = SideBrief("A", army=army("Ours", 2, "Squad"))
    words = words_of(briefing(with_a(side, mission="annihilation-protocol")))
    assert "68 | 135 Squad 1" in words
    assert "73 | 145 Squad 2" in words
    assert "Immobilised" in words


def test_the_gauntlet_needs_half_the_attackers_units_rounded_up():
    side = SideBrief("A", army=army("Ours", 7), role="attacker")
    words = words_of(briefing(with_a(side, mission="the-gauntlet")))
    assert "4 of the Attacker’s 7 units must get out" in words
    assert "Needed: half, rounded up" in words_of(briefing(Brief(mission="the-gauntlet")))


def test_assassination_has_the_warlord_and_the_force_chart():
    words = words_of(briefing(Brief(mission="assassination-in-the-ruins")))
    assert "Defender’s Warlord survives" in words
    assert "Troops 0–1 0–6" in words


@pytest.mark.parametrize(
    ("mission", "fifth"), [("street-by-street", True), ("the-vital-ground", False)]
)
def test_a_fifth_turn_has_boxes_only_under_random_game_length(mission, fifth):
    words = words_of(briefing(Brief(mission=mission)))
    assert ("T5" in words) is fifth
    assert ("Game length roll" in words) is fifth


def test_the_qr_code_needs_an_address():
    assert 'class="qr"' in briefing(Brief(watch_url=WATCH_URL)).body
    assert 'class="qr"' not in briefing(Brief()).body


def test_switches_are_listed_and_honoured():
    usual = with_a(
        SideBrief("A", assets=(Pick("1", "ammo-cache"),)), density="ash", points_limit=3000
    )
    switches = Switches(effect_wording="appendix", base_asset_points=11)
    before, after = (words_of(briefing(b)) for b in (usual, replace(usual, switches=switches)))
    appendix = plain(pack().assets["ammo-cache"].appendix_effect)
    for words in ("Rulings changed", appendix, "13 each"):
        assert words in after
        assert words not in before
    assert "base of 5. (Community transcription)" in before
    assert "base of 11. (Community" not in after


def test_only_the_chosen_turret_weapon_is_printed():
    side = SideBrief("A", assets=(Pick("1", "automated-turret", weapon="lascannon"),))
    words = words_of(briefing(with_a(side)))
    assert 'Lascannon: Range 48"' in words
    assert "Heavy Bolter" not in words
    assert "Ruling: Glancing Hits" in words


def test_a_waiver_is_printed_with_what_it_covers():
    side = SideBrief("A", stratagems=(), committed=True, waiver="Club night", waived=("Over.",))
    assert "Waiver: Club night Over." in words_of(briefing(with_a(side)))


def test_lines_for_more_picks_last_until_the_side_commits():
    side = SideBrief("A", assets=(Pick("1", "vantage-point"),))
    assert "More assets" in words_of(briefing(with_a(side)))
    assert "More assets" not in words_of(briefing(with_a(replace(side, committed=True))))
