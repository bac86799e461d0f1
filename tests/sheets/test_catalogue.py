import re
from dataclasses import replace

import pytest

from battles.theatres.hive_war.brief import Brief, SideBrief, Target
from battles.theatres.hive_war.sheets.catalogue import KINDS, build_sheet, build_starter
from battles.theatres.hive_war.sheets.examples import example_briefs, example_sheets
from hivewar_site.pdf.render import render_sheet
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches
from rulesdata.text import plain
from tests.pdf_tools import outline, page_count, page_texts, squeezed, text_of
from tests.sheets.briefs import EVERY_SWITCH, army, heaviest, seen_by
from tests.sheets.reading import planned_pages, sound_pdf, words_of

HOSTILE = '</p><script>x</script><img src="f"> &amp; α½× ' + "W" * 70


def sealed(*stratagems, note="Behind the chapel"):
    """The spectator's view and side A's, before the reveal."""
    side = SideBrief("A", "Ours", army=army("Ours", 3), assets=(Pick("v", "vantage-point"),))
    shared = Brief("Sealed", "total-domination", "rubble", 2000, sides=(side, SideBrief("B")))
    targets = (Target(stratagems[0].id, (4,), note),)
    own = replace(side, stratagems=stratagems, targets=targets, is_own=True)
    return shared, replace(shared, sides=(own, shared.sides[1]))


def public_parts(sheet):
    parts = re.findall(r"<section .*?</section>", sheet.body, re.DOTALL)
    return [part for part in parts if "data-private" not in part]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "pack"])
def test_every_sheet_prints_before_anything_is_known(kind):
    pages = page_count(sound_pdf(build_sheet(kind, shared=Brief())))
    assert pages <= {"briefing": 2, "reference": 2, "reference-whole": 4}.get(kind, 2)


@pytest.mark.parametrize(("kind", "most"), [("reference", 2), ("reference-whole", 4)])
def test_references_keep_their_length_in_the_heaviest_battle(kind, most):
    sheet = build_sheet(kind, shared=heaviest("desperate-defence"), paper="letter")
    assert page_count(sound_pdf(sheet)) <= most


@pytest.mark.parametrize("mission", pack().missions)
def test_the_cut_reference_is_planned_on_two_pages_at_every_stage(mission):
    full = heaviest(mission)
    half = replace(full, sides=(full.sides[0], SideBrief("B")))
    for brief in (Brief(mission=mission, switches=EVERY_SWITCH), half, full):
        assert planned_pages(build_sheet("reference", shared=brief, paper="letter")) == 2


def test_the_whole_reference_has_every_rule_and_pick():
    words = words_of(
        build_sheet("reference-whole", shared=Brief(switches=Switches(later_assets=True)))
    )
    for rule in pack().rules.values():
        assert plain(rule.text) in words
    for choice in (*pack().assets.values(), *pack().stratagems.values()):
        assert plain(choice.effect) in words


def test_the_cut_reference_leaves_out_what_nobody_took():
    words = words_of(build_sheet("reference", shared=example_briefs()[0]))
    assert plain(pack().stratagems["booby-traps"].effect) in words
    assert "Power Node" not in words
    assert "Counter Offensive" not in words


def test_the_reference_follows_the_switches():
    brief = Brief(switches=Switches(collapsed_ruins_score=True, sudden_death_bonus=4))
    words = words_of(build_sheet("reference", shared=brief))
    assert "footprint still counts" in words
    assert "adds 4 VP" in words


def test_a_briefing_and_its_reference_print_each_rule_once():
    words = words_of(build_sheet("pack", shared=example_briefs()[0]))
    before_cards = words[: words.index("Cards and markers")]
    for text in (pack().stratagems["demolition"].effect, pack().rules["key-building-rules"].text):
        assert before_cards.count(plain(text)) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_secrets_change_nothing_outside_the_private_pages(kind):
    shared, one = sealed(Pick("1", "demolition"))
    _, other = sealed(Pick("2", "fuel-depot"), Pick("3", "booby-traps"), note="Elsewhere")
    first, second = (build_sheet(kind, shared=shared, own=own) for own in (one, other))
    assert public_parts(first) == public_parts(second)
    assert public_parts(first) == public_parts(build_sheet(kind, shared=shared))
    assert (first != second) is KINDS[kind].holds_secrets


def test_the_pack_is_bookmarked_and_marks_every_page_with_a_secret():
    shared, own = sealed(Pick("1", "demolition"), Pick("2", "siege-shells", unit="O1"))
    pdf = render_sheet(build_sheet("pack", shared=shared, own=own))
    marks = {title: page for level, title, page in outline(pdf) if level == 1}
    assert list(marks)[:3] == ["Mission briefing", "Quick reference", "Cards and markers"]
    assert "Ours" in list(marks)[3]
    assert list(marks)[4:] == ["Private sheet: side A", "Sealed stratagems: side A"]
    assert marks["Quick reference"] == 3
    pages = page_texts(pdf)
    private = [n for n, text in enumerate(pages, 1) if "Private: side A only" in text]
    assert private == list(range(marks["Private sheet: side A"], len(pages) + 1))
    for secret in ("ruin 4 · Behind the chapel", "Carried by: Tactical Support Squad 2"):
        holders = [n for n, text in enumerate(pages, 1) if squeezed(secret) in squeezed(text)]
        assert holders == private[:1]


def test_a_spectators_pack_has_no_private_page():
    shared, _ = example_briefs()
    assert "data-private" not in build_sheet("pack", shared=shared).body
    assert "data-private" not in build_sheet("pack", shared=shared, own=shared).body


def test_revealed_stratagems_have_one_card_and_their_markers():
    shared, own = example_briefs()
    sheet = build_sheet("cards", shared=shared, own=own)
    assert "data-private" not in sheet.body
    assert sheet.body.count(">Booby Traps</h2>") == 1
    assert sheet.body.count(">Booby Traps</text>") == pack().stratagems["booby-traps"].markers


def test_every_card_holds_its_text_and_stays_on_one_page():
    def picks(records):
        return tuple(Pick(slug, slug) for slug in records)

    side = SideBrief("A", assets=picks(pack().assets), stratagems=picks(pack().stratagems))
    sheet = build_sheet("cards", shared=Brief(sides=(side, SideBrief("B"))), paper="letter")
    pages = [squeezed(text) for text in page_texts(sound_pdf(sheet))]
    for choice in (*pack().assets.values(), *pack().stratagems.values()):
        name, effect = squeezed(choice.name), squeezed(plain(choice.effect))
        assert any(name in page and effect in page for page in pages)


def test_a_long_private_sheet_is_marked_on_every_page():
    brief = heaviest("desperate-defence")
    sheet = build_sheet("private", shared=brief, own=seen_by(brief, "B"), paper="letter")
    pages = page_texts(sound_pdf(sheet))
    assert len(pages) > 1
    assert all("Private: side B only" in text for text in pages)


def test_the_private_sheet_names_the_units_that_gain():
    shared, own = example_briefs()
    words = words_of(build_sheet("private", shared=shared, own=own))
    assert re.search(r"Units that can use it: [^.]*Castellan", words)


@pytest.mark.parametrize("kind", ["briefing", "private"])
def test_players_words_stay_text(kind):
    side = SideBrief(
        "A",
        HOSTILE,
        HOSTILE + "\x00",
        army("Ours", 2, HOSTILE),
        stratagems=(Pick("1", "demolition"),),
        targets=(Target("1", note=HOSTILE),),
        waiver=HOSTILE,
        is_own=True,
    )
    brief = Brief(HOSTILE, "annihilation-protocol", sides=(side, SideBrief("B")))
    sheet = build_sheet(kind, shared=brief, own=brief)
    assert not re.search("<script|<img|\x00", sheet.body)
    assert squeezed(HOSTILE) in squeezed(text_of(sound_pdf(sheet)))


def test_a_starter_has_cards_only_for_picks():
    side = SideBrief("A", assets=(Pick("1", "vantage-point"),))
    assert "Cards and markers" not in build_starter(Brief()).body
    assert "Cards and markers" in build_starter(Brief(sides=(side, SideBrief("B")))).body


def test_there_is_a_labelled_example_of_every_kind():
    sheets = example_sheets()
    assert list(sheets) == [*KINDS, "report"]
    assert all(sheet.title.startswith("Example") for sheet in sheets.values())
