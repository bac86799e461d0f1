"""A siege in real browsers, on 360 px screens."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from tests.battles.tabletop import Seat, join
from tests.battles.test_whole_game import expect_score, open_panel, phone
from tests.journey import download, press
from tests.pdf_tools import squeezed, text_of

pytestmark = pytest.mark.browser


def build(page, kind, typed, joined=""):
    page.get_by_label("Add a structure").select_option(kind)
    page.get_by_role("button", name="Add", exact=True).click()
    for label, value in typed.items():
        page.get_by_label(label, exact=True).fill(value)
    if joined:
        page.get_by_label(joined).check()
    press(page, "Save")
    if kind == "concealed-bunker":
        expect(page.get_by_text("Saved:")).to_be_visible()
        press(page, "Back to defences")
    expect(page.get_by_label("Add a structure")).to_be_visible()


def test_from_set_up_through_the_planner_to_a_pdf_and_a_result(owner, opponent, new_page):
    one = phone(new_page, owner)
    one.goto(reverse("fortifications:new"))
    one.locator("[name=turns]").fill("1")
    one.locator("[name=objectives]").fill("Breach the wall, 3")
    press(one, "Create the battle")
    expect(one.locator(".battle-head .tabs a")).to_have_count(8)
    one.evaluate("document.fonts.ready.then(() => {})")
    tabs = [each.bounding_box() for each in one.locator(".battle-head .tabs a").all()]
    assert len({each["y"] for each in tabs}) == 1
    assert min(each["width"] for each in tabs) >= 44
    press(one, "Defences")
    a = Seat(owner, Battle.objects.get(), "A")
    b = join(a, opponent)
    build(one, "wall-section", {"Points": "40"})
    build(one, "wall-section", {"Points": "40"}, joined="Wall section 1")
    build(one, "concealed-bunker", {"Bunkers": "2", "The squad inside": "Sappers"})
    build(one, "razorwire", {})

    one.goto(a.url("sheets"))
    words = squeezed(text_of(download(one, "Briefing")))
    assert squeezed("Shared door with Wall section 2") in words
    assert "80points" in words
    assert "sappers" not in words

    two = phone(new_page, opponent)
    one.goto(a.url("fortifications:play"))
    press(one, "Start the battle")
    open_panel(one, "Bunkers")
    two.goto(b.url("fortifications:play"))
    open_panel(two, "Bunkers")
    two.get_by_label("Searcher's Initiative").select_option("3")
    two.locator("#marker-3").get_by_label("Rolled 3 at the table").click()
    expect(two.get_by_text("Waiting for Owner to show the bunkers.")).to_be_visible()
    assert "Sappers" not in two.content()
    press(one, "Show the bunkers")
    expect(two.locator("#marker-3")).to_contain_text("2 bunkers holding Sappers")

    open_panel(two, "Wire")
    two.get_by_label("Model", exact=True).fill("Nob")
    two.locator("#wire-initiative").select_option("3")
    two.locator("#in-wire").get_by_label("Rolled 4 at the table").click()
    expect(two.locator(".caught")).to_contain_text("getting free is 1 in 2")
    two.locator(".caught").get_by_label("Rolled 3 at the table").click()
    expect(two.locator(".caught")).to_have_count(0)

    open_panel(two, "Works")
    two.locator("#work-1 > summary").click()
    two.locator("#work-1-door-1-shared-2-destroyed").click()
    expect(two.locator("#work-2 > summary")).to_contain_text("1 way in")
    open_panel(two, "Score")
    two.locator("#usual-1-B").click()
    expect_score([two], 0, 3)
    two.locator("#end-turn").click()
    press(two, "Report this result")
    one.goto(a.url("result"))
    press(one, "Confirm as Owner")
    expect(one.get_by_text("confirmed", exact=True)).to_be_visible()
    assert (a.view.result.winner.letter, a.view.result.scores) == ("B", (0, 3))
