"""A battle on the Dark Sentry in a real browser, on a 360 px screen."""

import pytest
from playwright.sync_api import expect

from tests.battles.tabletop import join
from tests.battles.test_whole_game import expect_score, open_panel, phone
from tests.hostile_battlefields.tabletop import UNITS, open_on
from tests.journey import press
from tests.pdf_tools import get_pdf, squeezed, text_of

pytestmark = pytest.mark.browser


def test_from_set_up_to_a_pdf_and_a_result(owner, opponent, new_page):
    a = open_on(owner, "", units=UNITS[1:], turns="1")
    b = join(a, opponent)
    page = phone(new_page, owner)
    page.goto(a.url("battle"))
    page.get_by_label("Set of effects").select_option("the-dark-sentry")
    press(page, "Use this set")
    expect(page.locator("#effects")).to_contain_text("Strange Geology")
    page.get_by_role("link", name="Type them in").click()
    form = page.locator("#units-A form")
    for label, value in {"Name": "Tall", "Scale": "10", "Speed": "4", "Boosted": "6"}.items():
        form.get_by_label(label).fill(value)
    form.get_by_role("button", name="Add it").click()
    expect(page.locator("#units-A")).to_contain_text('Titan, Scale 10, Speed 4"/6"')

    page.goto(a.url("hostile_battlefields:map"))
    page.locator("#add-reactor").click()
    expect(page.locator("#piece-form")).to_contain_text("its Scale when it melts down")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#add-difficult").click()
    expect(page.locator("#piece-form h2")).to_contain_text("Difficult terrain")

    printed = squeezed(text_of(get_pdf(owner, a.url("sheet", "briefing"))))
    assert all(squeezed(words) in printed for words in ("Illusion of Space", "Tall", "Hill 203"))

    page.goto(a.url("hostile_battlefields:play"))
    press(page, "Start the battle")
    page.locator("#usual-1-A").click()
    expect_score([page], 3, 0)
    open_panel(page, "Phases")
    illusion = page.locator("#roll-illusion-of-space")
    illusion.get_by_text("Type your own dice").click()
    illusion.get_by_label("D6", exact=True).fill("5")
    illusion.get_by_role("button", name="Use these dice").click()
    expect(illusion.locator(".struck")).to_be_visible()
    page.locator("#phase-movement").check()
    page.get_by_role("button", name="Apply for Tall").click()
    expect(page.locator("#roll-strange-geology .struck")).to_be_visible()
    open_panel(page, "Units")
    expect(page.locator("#engine-1")).to_contain_text('2"/4"')
    open_panel(page, "To hit")
    expect(page.locator("#panel-aim")).to_contain_text("swapped this round")
    page.get_by_label("Range in inches").fill("10")
    page.get_by_label("Long accuracy").fill("-1")
    press(page, "Work it out")
    expect(page.locator("#aim-answer h3")).to_have_text("-1 to hit")
    expect_score([page], 3, 0)

    open_panel(page, "Score")
    page.evaluate("delete document.getElementById('tracker').dataset.newTurn")
    page.locator("#end-turn").click()
    press(page, "Report this result")
    expect(page.get_by_text("Report this result")).to_have_count(0)
    b.post("answer-result", result=b.view.result.id)
    assert a.view.is_closed
    assert a.view.result.scores == (3, 0)
