"""Lists as text."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.files import read_army, read_source, read_text

BANNER = """\
++++++++++
+ FACTION KEYWORD: Watch
+ TOTAL ARMY POINTS: 230pts
+
+ ENHANCEMENT: Lantern (on Char1: Captain)
& Horn (on Char1: Captain)
++++++++++
"""
LAYOUTS = {
    "full": """\
Watch - Night Raid - [230 pts]

# ++ Army Roster ++ [230 pts]
## Configuration
Battle Size: Raid (500 Point limit)

## Character [110 pts]
Captain [110 pts]: Lantern, 2x Maul
## Infantry [120 pts]
Line Squad [120 pts]: Banner
• 1x Sergeant [15 pts]: Maul
• 9x Trooper: Rivet gun
""",
    "short": "Captain (110pts): Lantern, 2x Maul\n\n10x Line Squad (120pts)",
    "bulleted": BANNER
    + """
CHARACTER

1x Captain (110 pts)
• 2x Maul
• Lantern (+10 pts)

OTHER DATASHEETS

10x Line Squad (120 pts)
• 1x Sergeant
    • 1x Maul
• 9x Trooper
""",
    "tournament": BANNER
    + """
Char1: 1x Captain (110 pts)
1 with 2x Maul
Enhancement: Lantern (+10 pts)

10x Line Squad (120 pts)
• 9x Trooper
    9 with Rivet gun
""",
}


def units_in(text):
    return [(line.name, line.points, line.models) for line in read_text(text).units]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_new_recruit_layout_gives_the_same_army(layout):
    data = LAYOUTS[layout].replace("\n", "\r\n").encode("utf-16")
    army = read_army(data)
    found = [(unit.name, unit.points, unit.models) for unit in army.units]
    assert found == [("Captain", 110, 1), ("Line Squad", 120, 10)]
    assert "Lantern" in army.units[0].notes
    assert read_source(data).report == ()


def test_the_full_layout_gives_name_faction_limit_and_roles():
    army = read_army(LAYOUTS["full"].encode())
    assert (army.name, army.faction, army.points_limit) == ("Night Raid", "Watch", 500)
    assert [unit.role for unit in army.units] == ["Character", "Infantry"]


@pytest.mark.parametrize(
    ("line", "models"),
    [
        ("Tactical Squad - 120", None),
        ("Tactical Squad – 120 points", None),
        ("Tactical Squad: 120pts", None),
        ("Tactical Squad\u00a0120", None),
        ("Tactical Squad ..... 120", None),
        ("Tactical Squad (120)", None),
        ("Tactical Squad [6 PL, 120pts]", None),
        ("- Tactical Squad = 120", None),
        ("3. Tactical Squad, 120", None),
        ("120 pts - Tactical Squad", None),
        ("Troops: Tactical Squad - 120", None),
        ("Tactical Squad\t120", None),
        ("10x Tactical Squad (120 pts)", 10),
        ("10 × Tactical Squad - 120", 10),
        ("Tactical Squad x10 - 120", 10),
        ("Tactical Squad (10) - 120", 10),
        ("Troops\tTactical Squad\t10\t120", 10),
        ("Tactical Squad,10,120", 10),
        ("| Tactical Squad | 120 | 10 |", 10),
    ],
)
def test_a_loose_line(line, models):
    assert units_in(line) == [("Tactical Squad", 120, models)]


@pytest.mark.parametrize(
    ("text", "points"), [("1,200", 1200), ("1 200", 1200), ("12.5", "12.5"), ("12,5", "12.5")]
)
def test_ways_to_write_a_number(text, points):
    assert units_in(f"Титан - {text}") == [("Титан", Decimal(points), None)]


@pytest.mark.parametrize(
    "line", ["Titan - 1.200", "Titan - NaN", "Titan - 99999999", "Squad 2", "  Titan - 1.200"]
)
def test_a_doubtful_line_is_listed_and_not_guessed(line):
    found = read_text(f"Captain - 100\n{line}")
    assert (len(found.units), found.skipped) == (1, [(2, line.strip())])


@pytest.mark.parametrize("separator", "\t;,|")
def test_a_spreadsheet_is_read_by_its_header(separator):
    rows = [
        ["Pts", "Unit", "Models", "Role", "Paint"],
        ["20", '"Thralls, old"', "30", "troops", "Red"],
    ]
    found = read_text("\n".join(separator.join(row) for row in [*rows, ["20", "Total"]]))
    (line,) = found.units
    assert (line.name, line.points, line.models) == ("Thralls, old", 20, 30)
    assert (line.role, line.notes, found.total) == ("Troops", "Red", 20)


def test_titles_headings_and_totals_are_not_units():
    found = read_text(
        "Night Raid (400 points)\n\nHigh Command:\nCaptain - 100\nTroops - 240\nSquad - 120\n"
        "Squad - 120\nTransport\n  Carrier - 60\nTotal: 400"
    )
    assert (found.name, found.total, found.skipped) == ("Night Raid", 400, [])
    assert [line.role for line in found.units] == ["High Command", "Troops", "Troops", "Transport"]


def test_a_list_copied_from_a_chat_loses_its_fence():
    found = read_text("```text\n## Support – Guns Only\nGuns - 80\n```")
    assert (found.name, found.skipped, found.units[0].role) == ("", [], "Support")


def test_an_indented_unit_keeps_its_price():
    assert units_in("Squad - 120\n  Carrier - 60") == [("Squad", 120, None), ("Carrier", 60, None)]


def test_a_text_file_reports_its_odd_lines_and_a_wrong_total():
    report = read_source(b"Squad - 120\nand the big tank\nTotal - 400").report
    assert [problem.code for problem in report] == ["file-total", "not-understood"]
    assert "Line 2" in report[1].message


PIECES = [*'ab19 \t\n\r\0,;|"x()[]+#-:.•²٣', "pts", "Troops", "Total", "Unit", "10x "]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_sound_units(text):
    assert all(line.name and line.points >= 0 for line in read_text(text).units)


def test_a_terminals_colour_codes_are_no_part_of_a_unit():
    (unit,) = read_text("\x1b[1;32m10x Line Squad - 120\x1b[0m").units
    assert (unit.name, unit.models, unit.points) == ("Line Squad", 10, 120)
