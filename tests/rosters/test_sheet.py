import re
from dataclasses import replace
from decimal import Decimal
from html import unescape

import pytest

from hivewar_site.pdf.render import render_sheet
from hivewar_site.pdf.styles import static_file
from rosters.sheet import roster_part, roster_sheet, tables
from rosters.sheet.tabs import TAB
from rulesdata.army import Army, Detachment, Profile, Rule, Selection, Unit
from tests import pdf_tools


def profile(name, kind, **characteristics):
    return Profile(name, kind, tuple(characteristics.items()))


WARDEN = profile("Warden", "Profile", Type="Infantry (Heavy)", M="6", WS="4", W="2", SAV="3+")
CARBINE = profile(
    "Arc carbine", "Ranged Weapon", R="18", FP="2", Special="Sparks (2)", Traits="Arc"
)
MAUL = profile("Maul", "Melee Weapon", IM="I", AM="A", Special="-")
LANTERN = profile("Lantern", "Wargear", Description="Lights the **lower** levels.")
STEADY = Rule("Steady (2)", "Holds its ground X times.")


def squad(name="Wardens", rules=(STEADY,), profiles=()):
    def wardens(number, *extra):
        maul = Selection("Maul", number=number, profiles=(MAUL,))
        sparks = Rule("Sparks (2)", "Jumps to X more models.")
        carbine = Selection("Arc carbine", number=number, profiles=(CARBINE,), rules=(sparks,))
        gear = (maul, carbine, *extra)
        return Selection("Warden", "model", number, profiles=(WARDEN,), children=gear)

    models = (wardens(1, Selection("Lantern", profiles=(LANTERN,))), wardens(1), wardens(2))
    tree = Selection(name, "unit", rules=rules, profiles=profiles, children=models)
    return Unit(name, name, "Troops", Decimal(120), models=4, wounds=(2,) * 4, selection=tree)


def army_of(*units, **fields):
    return Army("Spire Watch", detachments=(Detachment("First Gate", units=units),), **fields)


def words(army, **options):
    text = re.sub(r"<[^>]+>", " ", roster_part(army, **options))
    return " ".join(unescape(text).split())


def test_a_card_has_all_that_its_unit_needs():
    pdf = render_sheet(roster_sheet(army_of(squad(), points_limit=500), paper="letter"))

    text = pdf_tools.text_of(pdf)
    for expected in (
        "OF 500 POINTS",
        "FIRST GATE · 120 PTS",
        "1 Wardens Troops · 4 models",
        "WOUNDS □□ □□ □□ □□ RESERVE □ 120",
        "Profile M WS W SAV Warden 6 4 2 3+",
        "Warden Infantry (Heavy): Maul, Arc carbine, Lantern",
        "3× Warden Infantry (Heavy): Maul, Arc carbine RULES Steady (2)",
        "4× Arc carbine 18 2 Sparks (2) Arc Melee Weapon",
        "Lantern Wargear Lights the lower levels.",
    ):
        assert expected in text
    assert pdf_tools.page_sizes(pdf) == [(216, 279)]
    assert pdf_tools.smallest_font_size(pdf) == 8


def test_the_glossary_is_alphabetical_and_has_each_text_once():
    army = army_of(squad(), squad("Veterans", rules=(replace(STEADY, name="Steady (3)"),)))

    assert STEADY.text not in words(army)
    assert words(army, glossary=True).partition("Glossary ")[2] == (
        "Lantern Wargear Lights the lower levels. "
        "Sparks (2) Jumps to X more models. "
        "Steady (X) Holds its ground X times."
    )


def test_a_name_is_not_said_twice_on_a_card_or_in_the_title():
    trait = profile("Smokescreen", "Traits", Description="Has launchers.")
    unit = squad(rules=(Rule("SmokeScreen"),), profiles=(trait,))
    army = replace(army_of(unit, replace(unit, id="2")), name="Gate Watch", faction="Gate Watch")

    cards = words(army).partition("Wargear and abilities")[0]
    assert cards.lower().count("smokescreen") == 2
    assert cards.count("Gate Watch") == 1


def test_an_ability_is_on_the_card_of_its_only_unit_or_else_at_the_back():
    oath = (profile("Oath", "Abilities", Description="Never falls back."),)
    one = words(army_of(squad(profiles=oath), squad("Others")))
    both = words(army_of(squad(profiles=oath), squad("Others", profiles=oath)))

    assert one.index("Never falls back.") < one.index("Others")
    assert both.count("Never falls back.") == 1
    assert both.index("Never falls back.") > both.index("Wargear and abilities")
    assert both.count("Abilities Oath") == 2


def test_a_rule_of_only_some_models_names_them():
    crew = Selection("Crew", "model", 2)
    carrier = Selection("Carrier", "model", rules=(Rule("Lumbering"),))
    unit = Unit("1", "Battery", selection=Selection("Battery", "unit", children=(crew, carrier)))

    assert "Lumbering [Carrier]" in words(army_of(unit))


def test_a_typed_unit_shows_all_that_was_typed():
    unit = Unit(
        "1",
        "Sump gang",
        "Troops",
        Decimal("62.5"),
        models=7,
        types=("Infantry",),
        sub_types=("Light",),
        bulky=2,
        line=1,
        keywords=("Infiltrate",),
        notes="Hides in the vents",
    )

    assert words(army_of(unit)).endswith(
        "1 Sump gang Troops · 7 models Models □ □ □ □ □ □ □ Reserve □ 62.5 "
        "Rules Bulky (2), Line (1) Type Infantry (Light) Keywords Infiltrate "
        "Notes Hides in the vents"
    )


def test_the_players_changes_show_and_a_changed_price_is_marked():
    unit = squad(rules=(Rule("Bulky (2)"),))
    unit = replace(
        unit, name="Old Guard", listed_name="Wardens", listed_points=Decimal(150), bulky=4
    )

    text = words(army_of(unit))

    assert text.startswith("120*")
    assert "Old Guard Wardens · Troops" in text
    assert "Reserve □ 120*" in text
    assert "listed at 150" in text
    assert "Bulky (4)" in text
    assert "Bulky (2)" not in text


def test_an_empty_roster_has_lines_to_write_on():
    assert "write-in" in roster_part(Army("New"))


def test_each_unit_stays_whole_on_its_page():
    units = (replace(squad(f"Squad-{n}."), notes=f"Ends-{n}.") for n in range(14))
    pages = pdf_tools.page_texts(render_sheet(roster_sheet(army_of(*units))))

    assert len(pages) > 1
    for text in pages:
        assert re.findall(r"Squad-(\d+)", text) == re.findall(r"Ends-(\d+)", text)


def test_awkward_text_stays_text_inside_the_margins_and_none_is_lost():
    odd = "<b>Ж½</b>" + "W" * 110
    wide = Profile(odd, odd, tuple((f"S{n}", f"{n}++") for n in range(30)))
    guns = tuple(
        Selection(f"Gun-{n}.", profiles=(replace(MAUL, name=f"G{n}."),)) for n in range(90)
    )
    tree = Selection(odd, "model", profiles=(wide,), rules=(Rule(odd, odd),), children=guns)
    unit = Unit("1", odd, odd, Decimal("99999.25"), wounds=(99,) * 5, notes=odd, selection=tree)
    army = Army(odd, faction=odd, detachments=(Detachment(odd, units=(unit,)),))

    pdf = render_sheet(roster_sheet(army, glossary=True))

    text = pdf_tools.squeezed(pdf_tools.text_of(pdf))
    assert not pdf_tools.text_outside_margins(pdf)
    assert "<b>Ж" not in roster_part(army, glossary=True)
    assert "of495" in text
    assert "99,999.25" in text
    assert all(f"g{n}." in text and f"gun-{n}." in text for n in range(90))
    assert all(f"{n}++" in text for n in range(30))


def test_every_stat_stands_under_its_heading():
    """For names of every length up to wrapping, and for values that fill their columns or not."""
    ranges = ["6", "18", '24"', "12-48", "Melee", "Template"]
    guns = tuple(
        profile(
            "Lfi" + "il" * n, "Gun", R=ranges[n % 6], FP=f"{n}", Q="#", Special="Sparks " * (n % 5)
        )
        for n in range(30)
    )
    unit = Unit("1", "Gunner", selection=Selection("Gunner", "model", profiles=guns))

    pdf = render_sheet(roster_sheet(army_of(unit)))

    [heading], values = pdf_tools.left_edges(pdf, "Q"), pdf_tools.left_edges(pdf, "#")
    # A stop is 14 pt. WeasyPrint draws tabs 2.4% too wide, which adds up to about 2 pt.
    assert values == pytest.approx([heading] * 30, abs=3)


def test_the_stylesheet_has_every_width():
    css = static_file("rosters/sheet.css").read_text(encoding="utf-8")
    for tabs in range(tables.MODEL_STATS + 1):
        assert f".t{tabs} {{ width: {tabs * TAB}px; }}" in css
