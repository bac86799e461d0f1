"""The printed sheet of every roster file in the corpus."""

import os
from html import unescape
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from hivewar_site.pdf.render import render_sheet
from rosters.files import read_army
from rosters.sheet import roster_part, roster_sheet
from rosters.sheet.tables import is_blank, plain
from tests import pdf_tools

CORPUS = os.environ.get("HIVEWAR_CORPUS")
FOLDER = Path(CORPUS or "") / "rosters"
FILES = sorted(FOLDER.glob("*/*.*")) if CORPUS else []
ALL_COMERS = FOLDER / "hh3" / "all-comers.rosz"
# Rendering is slow, so beside that one only the first file of each game goes through it.
RENDERED = {path.parent: path for path in reversed(FILES) if path != ALL_COMERS}.values()
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")


def each(paths):
    return pytest.mark.parametrize("path", list(paths), ids=lambda path: path.name)


def army_in(path):
    return read_army(path.read_bytes(), path.name)


def missing_from(text, army, *, glossary):
    """The names, characteristics and rules of the army that are not in the text."""
    detachments = army.all_detachments()
    options = [each for part in detachments for option in part.options for each in option.walk()]
    selections = options + [each for unit in army.units for each in unit.selections()]
    wanted = {unit.name for unit in army.units}
    wanted |= {each.name.removesuffix(" (default)") for each in selections if not each.children}
    for holder in (*detachments, *selections):
        wanted |= {rule.text if glossary else "" for rule in holder.rules}
        for profile in holder.profiles:
            values = [value for _, value in profile.characteristics if not is_blank(value)]
            wanted |= {profile.name, *values}
    text = pdf_tools.squeezed(text)
    lines = (line.strip() for each in wanted for line in plain(each).splitlines())
    return [line for line in lines if pdf_tools.squeezed(line) not in text and not is_blank(line)]


def body_text(pdf, sheet):
    """Without the running footer, so that a paragraph may cross a page."""
    pages = pdf_tools.page_texts(pdf)
    footer = " ".join(sheet.title.split()) + " page {} of " + str(len(pages))
    return " ".join(text.replace(footer.format(n), "") for n, text in enumerate(pages, 1))


@pytest.mark.skipif(not ALL_COMERS.exists(), reason="This corpus has no all-comers.rosz.")
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("glossary", "most_pages"), [(False, 4), (True, 8)])
def test_all_comers_fits_with_every_stat(paper, glossary, most_pages):
    army = army_in(ALL_COMERS)
    sheet = roster_sheet(army, glossary=glossary, paper=paper)
    pdf = render_sheet(sheet)

    text = body_text(pdf, sheet)
    assert pdf_tools.page_count(pdf) <= most_pages
    assert not missing_from(text, army, glossary=glossary)
    assert text.count("□") == sum(sum(unit.wounds) + 1 for unit in army.units)
    assert pdf_tools.smallest_font_size(pdf) >= 8
    assert not pdf_tools.text_outside_margins(pdf)
    # A lone "4" is found anywhere, so each line of stats must also stand whole, after its name.
    squeezed = pdf_tools.squeezed(text)
    for profile in {p for unit in army.units for each in unit.selections() for p in each.profiles}:
        stats = [value for name, value in profile.characteristics if len(name) <= 3]
        if stats:
            line = profile.name + "".join(value or "-" for value in stats[:2])
            assert pdf_tools.squeezed(line) in squeezed
        if profile.kind != "Vehicle":
            assert pdf_tools.squeezed("".join(value or "-" for value in stats)) in squeezed


@each(FILES)
def test_nothing_is_left_off_the_sheet(path):
    army = army_in(path)
    text = unescape(strip_tags(roster_part(army, glossary=True)))

    assert not missing_from(text, army, glossary=True)


@each(RENDERED)
def test_other_games_print_whole_and_inside_the_margins(path):
    army = army_in(path)
    sheet = roster_sheet(army)
    pdf = render_sheet(sheet)

    assert not pdf_tools.text_outside_margins(pdf)
    assert not missing_from(body_text(pdf, sheet), army, glossary=False)
