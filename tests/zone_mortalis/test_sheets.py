"""Zone Mortalis on paper. PDFs are slow to make, so most tests read a sheet's HTML."""

import re
from dataclasses import replace
from functools import cache

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.brief import Brief, SideBrief
from battles.theatres.zone_mortalis.sheets.catalogue import KINDS, build_sheet, build_starter
from battles.theatres.zone_mortalis.sheets.examples import example_brief, example_report
from battles.theatres.zone_mortalis.sheets.unsaved import unsaved_brief
from hivewar_site.pdf.render import render_sheet
from rulesdata.army import Army, Detachment, Unit
from rulesdata.text import plain
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.switches import Switches
from tests.pdf_tools import MM, font_names, outline, page_count, page_sizes, text_of
from tests.sheets.reading import planned_pages, sound_pdf, words_of

MISSIONS = list(pack().missions)
THEATRE = {"theatre": "zone-mortalis"}
BOXES = {
    "sector-sweep": {"Power conduits"},
    "terminal-control": {"Terminals"},
    "signal-influx": {"Signal Influx", "Crumbling"},
}


def army(*units):
    return Army("Example army", detachments=(Detachment("Example", units=units),))


def unit(name, kind="Infantry", **more):
    return Unit(id=name, name=name, types=(kind,), **more)


def battle(mission, configuration="", **more):
    return replace(unsaved_brief(mission, configuration, 1500), **more)


@cache
def crowded():
    """A generated board, two armies of 22 units, and a QR code."""
    units = (unit(f"Terminator Squad {n}", models=5, bulky=n % 9, line=n % 3) for n in range(22))
    large = army(*units)
    sides = tuple(SideBrief(letter, f"Example {letter}", army=large) for letter in "AB")
    pieces = example_brief().pieces
    return {"sides": sides, "pieces": pieces, "watch_url": "http://club.example/watch/token/"}


def briefing(brief, paper="a4"):
    return build_sheet("briefing", shared=brief, paper=paper)


def drawing(sheet, title):
    """The words of one SVG."""
    svg = re.search(rf'aria-label="{title}".*?</svg>', sheet.body)[0]
    return re.findall(r">([^<]+)</text>", svg)


@pytest.mark.parametrize("configuration", pack().configurations)
@pytest.mark.parametrize("mission", MISSIONS)
def test_every_pairing_takes_two_pages_with_its_own_rules_and_boxes(mission, configuration):
    for more, paper in (({}, "a4"), (crowded(), "letter")):
        sheet = briefing(battle(mission, configuration, **more), paper)
        words = words_of(sheet)
        assert planned_pages(sheet) == 2
        assert "reconstruction" in words
        assert plain(pack().configurations[configuration].text) in words
        assert all(plain(step.check) in words for step in pack().steps.values())
        for slug in pack().missions[mission].rules:
            assert plain(pack().rules[slug].text) in words
        drawn = set(re.findall(r'aria-label="([^"]+)"', sheet.body))
        assert drawn & set().union(*BOXES.values()) == BOXES[mission]
    assert "Terminator Squad 21" in words


def test_an_undecided_battle_has_every_missions_boxes_and_every_map():
    sheet = briefing(Brief(), "letter")
    assert page_count(sound_pdf(sheet)) == 2
    assert all(drawing(sheet, title) for titles in BOXES.values() for title in titles)
    assert "Confined Space (6): 2, 3, 5–12, 14, 15" in words_of(sheet)
    assert "16" in drawing(sheet, "Door boxes")
    assert planned_pages(briefing(Brief(**crowded()), "letter")) == 2


def test_a_crowded_battle_prints_soundly_on_letter_with_its_greek():
    pdf = sound_pdf(build_starter(battle("signal-influx", **crowded()), paper="letter"))
    assert page_sizes(pdf) == [(216, 279)] * 5
    assert "α Sections" in text_of(pdf)
    assert "β Sections" in text_of(pdf)
    assert all(font.startswith(("Source-Sans", "Barlow")) for font in font_names(pdf))
    marks = [(title, page) for level, title, page in outline(pdf) if level == 1]
    assert marks == [("Mission briefing", 1), ("Quick reference", 3), ("Markers", 5)]


def test_the_whole_reference_prints_every_rule():
    sheet = build_sheet("reference-whole", shared=Brief())
    assert page_count(render_sheet(sheet)) == planned_pages(sheet) == 3
    assert all(plain(rule.text) in words_of(sheet) for rule in pack().rules.values())


@pytest.mark.parametrize("mission", [*MISSIONS, ""])
def test_together_the_sheets_give_each_rule_once_with_its_ruling(mission):
    words = words_of(build_starter(battle(mission)))
    own = {slug for slug in MISSIONS if mission in ("", slug)}
    others = {rule for each in pack().missions.values() for rule in each.rules}
    others -= {rule for slug in own for rule in pack().missions[slug].rules}
    for rule in pack().rules.values():
        times = int(rule.slug not in others)
        assert words.count(plain(rule.text)) == times, rule.slug
        for ruling in pack().briefs(rule.slug, Switches()):
            assert words.lower().count(plain(ruling).lower()) == times, ruling


def test_the_score_grid_has_ten_victory_sub_phases_and_the_secondaries():
    words = drawing(briefing(battle("sector-sweep")), "Score grid")
    assert [word for word in words if re.fullmatch(r"T\d", word)] == [f"T{n}" for n in "1234512345"]
    assert {"Slay the Warlord", "First Strike", "Last Man Standing", "Sudden Death"} <= {*words}


def test_units_show_where_they_cannot_go_and_what_they_hold():
    pieces = (
        Piece("wall", "wall", 40, 19, 6, 2, angle=90),
        Piece("hatch", "door", 6, 30, 2, 1, number=1, rating=4),
        Piece("gate", "door", 20, 30, 4, 1, number=2, rating=9),
    )
    ours = army(
        unit("Walker", "Walker", bulky=6),
        unit("Squad", models=5, line=2, bulky=2),
        unit("Tank", "Vehicle"),
        unit("<b>Gunship", "Vehicle", sub_types=("Flyer",)),
    )
    sides = SideBrief("A", army=ours, breacher_charges=(("Squad", 1),)), SideBrief("B")
    sheet = briefing(battle("terminal-control", pieces=pieces, sides=sides))
    words = words_of(sheet)
    assert "Walker Sections 6, 7, 10, 11; door 1; X≤6 Yes 6" in words
    assert "Squad (Breacher Charges: 1) X≤2 Yes 20" in words
    assert "Tank – No" in words
    assert "<b>Gunship the board (Flyer) No" in words
    assert "2×6: R8·T19." in words
    assert "2: 4×1 at L20·B18." in words
    assert [word for word in drawing(sheet, "Door boxes") if word.isdigit()] == ["1", "4", "2", "9"]


def test_changed_rulings_and_chosen_conduits_reach_the_boxes():
    sheet = briefing(battle("signal-influx", switches=Switches(influx_die="d3")))
    assert "Rulings changed for this battle" in words_of(sheet)
    assert "D3 across, then D3 down" in words_of(sheet)
    words = drawing(briefing(battle("sector-sweep", conduits=(2, 15))), "Power conduits")
    assert [word for word in words if word.startswith("Section")] == ["Section 2", "Section 15"]


def test_markers_are_the_missions_own_and_objectives_are_32_mm():
    sweep, terminals = (build_sheet("markers", shared=battle(slug)) for slug in MISSIONS[:2])
    across = [round(float(w) / MM) for w in re.findall(r'<rect[^>]* width="([\d.]+)"', sweep.body)]
    assert across[:4] == [32] * 4
    assert words_of(sweep).count("Abyssal Darkness") == 8
    assert "Side A" not in words_of(sweep)
    assert words_of(terminals).count("3 Side B") == 5
    assert words_of(terminals).count("6 Confined") == 4


def test_the_pack_ends_with_both_rosters():
    brief = example_brief()
    body = build_sheet("pack", shared=brief).body
    rosters = words_of(replace(briefing(brief), body=body[body.rindex("Markers to cut out") :]))
    assert all(each.name in rosters for side in brief.sides for each in side.army.units)


def test_the_example_report_tells_a_whole_game():
    body = example_report(example_brief()).body
    assert all(words in body for words in ("Terminal Control", "Turn 5", "Example Player B wins"))


def test_a_saved_battle_offers_every_sheet(a):
    offered = a.get("sheets").text
    for kind, offer in KINDS.items():
        assert a.url("sheet", kind) in offered
        assert f"Terminal Control · {offer.name}" in a.get("sheet", kind, format="html").text
    assert "Side A · Top zone" in a.get("sheet", "briefing", format="html").text
    assert a.get("sheet", "private").status_code == 404


def test_the_print_page_offers_the_theatre_and_prints_it(anonymous):
    assert "?theatre=zone-mortalis" in anonymous.get(reverse("print:form")).text
    page = anonymous.get(reverse("print:form"), THEATRE).text
    assert 'name="theatre" value="zone-mortalis"' in page
    assert "density" not in page
    asked = THEATRE | {"mission": "sector-sweep", "map": "tertius", "seed": "a", "format": "html"}
    sheets = anonymous.get(reverse("print:sheets"), asked).text
    assert "Configuration Tertius" in sheets
    assert "Walls (" in sheets
    assert "Breacher Charges" in anonymous.get(reverse("print:reference"), asked).text
    for bad in ({"mission": "the-gauntlet"}, {"seed": "x" * 41}):
        assert anonymous.get(reverse("print:sheets"), asked | bad).status_code == 422
    assert anonymous.get(reverse("print:sheets"), {"theatre": "nowhere"}).status_code == 404


def test_the_command_prints_this_theatre(tmp_path):
    out = tmp_path / "out.pdf"
    call_command("print", "--theatre=mortalis", "--mission=2", "--sheet=briefing", f"-o{out}")
    text = text_of(out.read_bytes())
    assert "Configuration Secundus" in text
    assert "1,500" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--theatre=nowhere"], "No theatre is called “nowhere”"),
        (["--seed=a"], "Hive War takes no --seed. It goes with --theatre zone-mortalis"),
        (["--theatre=zone", "--density=ash"], "Zone Mortalis takes no --density"),
        (["--theatre=zone", "--sheet=private"], f"Choose from: {', '.join(KINDS)}"),
        (["--theatre=zone", "--map=quartus"], "No map is called"),
    ],
)
def test_the_command_names_what_is_wrong(tmp_path, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("print", "-o", str(tmp_path / "out.pdf"), *arguments)
    assert not list(tmp_path.iterdir())
