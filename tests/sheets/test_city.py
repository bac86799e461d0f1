"""Sheets of a battle that has a map."""

import math
import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from battles.table.pieces import Piece
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.brief import Brief, Marker, SideBrief, Target
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.markers.checks import check_markers
from battles.theatres.hive_war.scatter import as_seen_by, laid_out
from battles.theatres.hive_war.sheets.catalogue import build_sheet
from battles.theatres.hive_war.sheets.examples import example_briefs, example_sheets
from hivewar_site.pdf.render import render_sheet
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from tests import pdf_tools
from tests.sheets.briefs import heaviest
from tests.sheets.reading import planned_pages, words_of

PIECES = (
    Piece("a", "ruin", 30, 20.5, 12, 8, levels=3, number=1, name="<Basilica>"),
    Piece("b", "ruin", 60, 40, 5, 4, angle=90, number=2),
    Piece("c", "rubble", 10, 44, 6, 3, angle=345),
)


def briefing(brief, paper="letter"):
    return build_sheet("briefing", shared=brief, paper=paper)


def printed_pages(sheet):
    pdf = render_sheet(sheet)
    assert pdf_tools.smallest_font_size(pdf) >= 8
    assert pdf_tools.text_outside_margins(pdf) == {}
    return pdf_tools.page_texts(pdf)


@pytest.mark.parametrize("mission", pack().missions)
def test_an_inferno_city_with_the_heaviest_picks_takes_two_pages(mission):
    sheet = briefing(as_seen_by(laid_out(heaviest(mission), mission)))
    assert planned_pages(sheet) == 2
    (set_up,) = (page for page in sheet.body.split('<div class="leaf') if ">Set-up" in page)
    assert "<b>10.</b>" in set_up
    assert "In this mission" in set_up
    if mission == "assassination-in-the-ruins":
        assert len(printed_pages(sheet)) == 2


def test_the_table_measures_from_the_nearest_edges():
    side = SideBrief("A", assets=(Pick("1", "ammo-cache"),), markers=(Marker("1", 1, 70, 3),))
    sheet = briefing(Brief(mission="total-domination", pieces=PIECES, sides=(side, SideBrief("B"))))
    words = words_of(sheet)
    assert "1. <Basilica> 12×8 +3 L30 T20.5" in words
    assert "2. City Ruin 4×5 R12 B8" in words
    assert "Rubble 6×3 −15° L10 B4" in words
    assert "Side A: AC Ammo Cache: R2 T3." in words
    assert "<Basilica>" not in sheet.body


def test_each_ruin_has_its_own_number_of_hull_point_boxes():
    grids = re.findall(r'Hull Point boxes".*?</svg>', briefing(Brief(pieces=PIECES)).body)
    boxes = [re.findall(r' d="([^"]*)"', grid)[-1].count("M") for grid in grids]
    sizes = [size.hull_points for size in pack().ruin_sizes.values()]
    assert boxes == [sizes[-1], sizes[0]]


def test_only_the_placement_table_runs_on_for_a_crowded_map():
    brief = laid_out(heaviest("street-by-street"), "crowded")
    wall = Piece("", "barricade", 0, 0, 3, 1, 15, name="Sandbags by the old tram stop")
    extra = (replace(wall, id=str(n), x=n % 70 + 1.5, y=n % 40 + 2.5) for n in range(110))
    sheet = briefing(as_seen_by(replace(brief, pieces=(*brief.pieces, *extra))))
    first, second, third = sheet.body.split('<div class="leaf')[1:]
    assert "Placement" not in first + second
    assert re.findall(r"([A-Za-z ]+)</h2>", third) == ["Placement"]
    assert third.count("15°") >= 110


def test_secret_markers_print_only_on_their_owners_sheet():
    shared, own = example_briefs()
    assert not check_markers(own, own.side("A"))
    private = build_sheet("private", shared=shared, own=own)
    assert ">BT1</text>" in private.body
    assert re.search(r'BT1 Booby Traps: \d+" from the', words_of(private))
    assert re.search(r"CB Command Bunker: Ruin \d", words_of(private))
    assert f"{choice_of('demolition').placement.code}</text>" not in private.body
    assert "BT1" not in build_sheet("pack", shared=shared).body


def test_the_example_report_is_a_few_readable_pages():
    pages = printed_pages(example_sheets()["report"])
    assert len(pages) <= 4
    assert all(each in " ".join(pages) for each in ("wins", "Demolition (DM)", "Ruin 4 collapsed"))


def test_no_badge_or_code_hides_a_ruins_number_on_a_crowded_map():
    side = SideBrief("A", role="defender", assets=(Pick("1", "collapsed-sector"),))
    sides = replace(side, targets=(Target("1", (2,)),)), SideBrief("B", role="attacker")
    brief = Brief(mission="desperate-defence", density="inferno", sides=sides)
    brief = replace(brief, pieces=generate_city(brief, "review"))
    texts = fromstring(battlefield_svg(brief, box=(300, 210))).iterfind(".//{*}text")
    at = {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}
    numbers = [spot for words, spot in at.items() if words.isdecimal()]
    assert len(numbers) == 12
    for words in {"A", "B", "CS"} | (at.keys() & {"Defender", "Attacker"}):
        assert min(math.dist(at[words], spot) for spot in numbers) > 10


def test_no_marker_hides_a_zones_badge():
    texts = fromstring(battlefield_svg(example_briefs()[0], box=(300, 210))).iterfind(".//{*}text")
    at = {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}
    for words in ("A", "B", "Defender", "Attacker"):
        assert min(math.dist(at[words], at[code]) for code in ("AC", "AT", "SA", "VR")) > 14


def test_an_unnamed_battle_is_not_titled_twice():
    mission = pack().missions["desperate-defence"]
    assert mission.summary in words_of(briefing(Brief(name=mission.name, mission=mission.slug)))
