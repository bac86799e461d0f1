"""How blocks fall on pages. Nothing here is rendered."""

import re

import pytest

from battles.sheets.layout.blocks import Heading, Line, Stack
from battles.sheets.layout.pages import Float, Flow, paginate
from battles.sheets.printer import Order, printer_of
from battles.theatres.base import theatres
from tests.sheets.reading import blemishes, words_of


def lines(number):
    return [Line()] * number


@pytest.mark.parametrize(
    ("used", "headings"),
    [
        (30, [["Steps", "Picks"], ["Picks, continued"]]),
        (40, [["Picks"], ["Picks, continued", "Steps"]]),
        (44, [[], ["Steps", "Picks"]]),
    ],
)
def test_a_float_stays_whole_and_a_flow_says_where_it_resumes(used, headings):
    both = Float(Stack(Heading("Steps"), *lines(8)), Flow(lines(20), Heading("Picks")))
    pages = paginate([*lines(used), both], "a4", 9)
    assert [re.findall("<h2>(.*?)</h2>", page.html()) for page in pages] == headings


def test_a_flow_resumes_unnamed_rather_than_take_another_page():
    _, second = paginate([*lines(42), Flow(lines(92), Heading("Picks"))], "a4", 9)
    assert "continued" not in second.html()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("theatre", theatres())
def test_blank_sheets_have_no_blemish(theatre, paper):
    sheet, _ = printer_of(theatres()[theatre]).fill(Order(None, paper, None, {}))
    assert blemishes(sheet) == []


def test_a_blank_private_sheet_has_room_for_concealed_bunkers():
    sheet, _ = printer_of(theatres()["fortifications"]).fill(Order("private", "a4", None, {}))
    assert "Bunker 3 destroyed" in words_of(sheet)
