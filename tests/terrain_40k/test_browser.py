"""A Terrain battle in a real browser, on a 360 px screen."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from tests.battles.tabletop import Seat
from tests.battles.test_whole_game import end_turn, expect_score, open_panel, phone
from tests.journey import press
from tests.map.test_browser import Hands
from tests.pdf_tools import get_pdf, page_count, squeezed, text_of

pytestmark = pytest.mark.browser


def test_from_set_up_to_a_pdf_and_a_result(owner, new_page):
    page = phone(new_page, owner)
    page.goto(reverse("terrain_40k:new"))
    page.get_by_label("Objectives").fill("Hold the silo, 5")
    page.get_by_label("Turns").fill("3")
    page.locator("label:has([name=mode][value=solo])").click()
    press(page, "Create the battle")
    expect(page.get_by_role("link", name="Play without one")).to_be_visible()
    seat, hands = Seat(owner, Battle.objects.get(), "A"), Hands(page)

    # An area arrives in the middle, takes a feature, and is dragged with it.
    page.goto(seat.url("terrain_40k:map"))
    page.locator("#add-area").click()
    expect(page.locator("#map-problems")).to_contain_text("Area 1 holds no feature")
    page.locator("#add-dense").click()
    expect(page.locator("#piece-form")).to_contain_text("In Area 1")
    expect(page.locator("#map-problems")).to_contain_text("Dense terrain is scarce")
    area = next(piece for piece in seat.view.pieces if piece.kind == "area")
    feature = next(piece for piece in seat.view.pieces if piece.kind == "dense")
    hands.mouse(hands.at(area.x - 4.5, area.y), hands.at(10.5, 14))
    hands.see_saved(f"'{feature.id}'", 'centre 15" from left, 14" from top')
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    # Infantry in it are Hidden from a distant enemy.
    page.goto(seat.url("terrain_40k:sight"))
    page.mouse.click(*hands.at(19, 14))
    expect(page.locator("#placing")).to_contain_text("1 model")
    page.get_by_text("Place B", exact=True).click()
    # Only the redrawn page has the attribute.
    expect(page.locator("#placing-B")).to_have_attribute("checked", "")
    page.mouse.click(*hands.at(50, 14))
    hidden = page.locator(".finding", has_text="Unit B cannot see Unit A")
    expect(hidden.locator(".tag", has_text="Hidden")).to_be_visible()

    pdf = get_pdf(owner, seat.url("sheet", "briefing"))
    assert page_count(pdf) == 2
    assert all(words in squeezed(text_of(pdf)) for words in ("holdthesilo", "at10,11", "whoshot"))

    page.goto(seat.url("terrain_40k:play"))
    press(page, "Start the battle")
    open_panel(page, "Shots")
    page.locator("#unit-name").fill("Scouts")
    page.locator("#name-unit-A").click()
    expect(page.locator("#shots-A")).to_contain_text("Can be Hidden")
    page.locator("#shot-A-1-A").click()
    expect(page.locator("#shots-A")).to_contain_text("Shot this turn")
    open_panel(page, "Score")
    page.locator("#usual-1-A").click()
    expect_score([page], 5, 0)

    # With no signal each turn has its own figures, and one typed but not set is still counted.
    box_a, box_b = page.locator(".objective-vp [name=vp]").all()
    page.context.set_offline(True)
    box_b.fill("2")
    end_turn(page, 1)
    expect(box_a).to_have_value("")
    expect(box_b).to_have_value("")
    page.locator("#usual-1-A").click()
    expect(box_a).to_have_value("5")
    end_turn(page, 2)
    expect(box_a).to_have_value("")
    page.context.set_offline(False)
    expect_score([page], 10, 2)
    assert seat.view.game.vp(1, "B", "Hold the silo") == 2
    expect(page.locator("#tracker")).not_to_have_attribute("data-new-turn", "")
    page.locator("#end-turn").click()
    press(page, "this result")
    expect(page.get_by_text("confirmed", exact=True)).to_be_visible()
    assert (seat.view.result.winner.letter, seat.view.result.scores) == ("A", (10, 2))
