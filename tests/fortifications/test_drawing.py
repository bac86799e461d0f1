from xml.etree.ElementTree import fromstring

import pytest

from battles.table.pieces import Piece
from battles.table.svg import Frame
from battles.theatres.fortifications.map.drawing import Work


@pytest.mark.parametrize(
    ("scale", "down", "expected"), [(6, 10, 60), (3, 10, 39.5), (3, 40, 110.5)]
)
def test_a_label_that_would_hide_its_structure_stands_beside_it(scale, down, expected):
    bunker = Work(Piece("a", "bunker", 20, down, 3, 3), "A", "A1")
    (drawn,) = bunker.draw(Frame((72, 48), (0, 0), scale))
    # A label's own position is its baseline, a little below its middle.
    assert float(fromstring(drawn).find(".//text").get("y")) == pytest.approx(expected, abs=3)
