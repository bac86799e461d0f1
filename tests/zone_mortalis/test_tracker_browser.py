"""Terminal Control in real browsers, on 360 px screens."""

import pytest
from playwright.sync_api import expect

from rulesdata.army import Unit
from tests.battles.test_whole_game import expect_score, open_panel, phone
from tests.journey import press
from tests.zone_mortalis.test_armies import bring

pytestmark = pytest.mark.browser


def end_turn(page, letter):
    button = page.locator(f"#end-turn-{letter}")
    expect(button).to_be_visible()
    # A turn that has just begun ignores the tap. Waiting that out would take most of the test.
    page.evaluate("delete document.getElementById('tracker').dataset.newTurn")
    button.click()


def test_terminal_control_on_two_phones_from_set_up_to_a_confirmed_result(a, b, new_page):
    bring(a, Unit("t", "Tactical Squad", models=10, line=2), Unit("r", "Rhino", types=("Vehicle",)))
    one, two = both = phone(new_page, a.client), phone(new_page, b.client)
    one.goto(a.url("zone_mortalis:map"))
    press(one, "Generate")
    expect(one.locator("[data-piece]").first).to_be_attached()
    one.goto(a.url("zone_mortalis:play"))
    two.goto(b.url("zone_mortalis:play"))

    one.locator("#roll-off-reserves").click()
    expect(one.locator("#step-6")).to_contain_text("declares Reserves first.")
    press(one, "Step 6 done")
    step = one.locator("#step-7")
    step.get_by_text("Type your own dice").click()
    step.get_by_label("Side A's die").fill("2")
    step.get_by_label("Side B's die").fill("5")
    step.get_by_role("button", name="Use these dice").click()
    expect(two.get_by_text("Owner deploys first.")).to_be_visible()
    press(two, "Step 7 done")
    two.locator("#step-8").get_by_role("button", name="Start the battle").click()

    # A wins a contest for the middle terminal, raises it, and shuts a door on somebody.
    open_panel(one, "Contest")
    expect(one.get_by_role("option", name="Rhino: it has the Vehicle Type")).to_be_disabled()
    one.get_by_label("Side A's unit").select_option("t")
    one.locator("[name='models_a[]']").first.fill("3")
    one.locator("[name='models_b[]']").first.fill("5")
    one.locator("[name='line_b[]']").first.fill("1")
    expect(one.locator("#contest-verdict")).to_contain_text("Owner controls: Tactical Strength 6")
    press(one, "Record the contest for marker 5")
    expect(one.get_by_role("heading", name="Owner controls marker 5")).to_be_visible()
    open_panel(one, "Doors")
    one.locator("#door-1 > summary").click()
    expect(one.locator("#door-1 .crushed")).to_be_hidden()
    one.locator("#door-1-passed").click()
    expect(one.locator("#door-1 .crushed")).to_contain_text("Strength 8")
    expect(one.locator("#door-1 > summary")).to_contain_text("closed")
    open_panel(one, "Score")
    expect(one.locator("#control-A-5")).to_have_attribute("aria-pressed", "true")
    one.locator("#passed-A-5").click()
    expect_score([one], 1, 0)
    end_turn(one, "A")

    # With no signal, taps wait across three Player Turns, and the rules can still be read.
    expect(two.locator("#end-turn-B")).to_be_visible()
    two.context.set_offline(True)
    two.locator("#passed-B-4").click()
    expect(two.locator("#control-B-4")).to_have_attribute("aria-pressed", "true")
    end_turn(two, "B")
    two.locator("#passed-A-5").click()
    end_turn(two, "A")
    expect(two.locator("#control-B-4")).to_have_attribute("aria-pressed", "false")
    two.locator("#control-B-4").click()
    expect(two.locator("#waiting")).to_have_text("No signal. 5 taps are waiting.")
    open_panel(two, "Rules")
    two.locator("#panel-rules summary").get_by_text("Blind Panic").click()
    expect(two.locator("#panel-rules").get_by_text("that is Falling Back")).to_be_visible()
    open_panel(two, "Score")
    two.context.set_offline(False)
    expect_score([two], 3, 2)

    # B takes A's terminal, worth 2, and knocks it down to 1.
    two.locator("#passed-B-5").click()
    two.locator("#slay-the-warlord-B").click()
    expect_score(both, 3, 5)
    for letter in "BABABAB":
        end_turn(two, letter)
        expect(two.locator(".end-turn .waiting")).to_have_count(0)
    one.locator("#standing-A").click()
    expect_score(both, 4, 5)

    press(two, "Report this result")
    press(one, "Result to confirm")
    press(one, "Confirm as Owner")
    expect(one.get_by_text("confirmed", exact=True)).to_be_visible()
    assert (a.view.result.winner.letter, a.view.result.scores) == ("B", (4, 5))
    assert a.view.game.doors[1].state == "closed"


def test_on_a_desktop_the_board_stands_beside_the_markers(a, owner, new_page):
    a.play("start")
    page = new_page(signed_in_as=owner, width=1280)
    page.goto(a.url("zone_mortalis:play"))
    marker = page.locator("#failed-A-1").bounding_box()
    board = page.locator("#panel-turn .board-now").bounding_box()
    assert board["x"] > marker["x"] + marker["width"]
    assert board["y"] < marker["y"]
