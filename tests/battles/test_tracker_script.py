"""The tracker's script, where a tap could be lost, doubled or stuck."""

import pytest
from playwright.sync_api import expect

from tests.battles.test_whole_game import open_panel, phone

pytestmark = pytest.mark.browser
LONGER_THAN_A_DOUBLE_TAP = 500


@pytest.fixture
def page(a, b, new_page):
    a.pick("wrecking-crew")
    a.commit()
    b.commit()
    a.play("start", ruins=3)
    page = phone(new_page, a.client)
    page.goto(a.url("hive_war:play"))
    return page


def test_a_form_left_half_filled_is_kept_and_holds_nothing_up(a, b, page):
    page.get_by_text("Adjust the score by hand").click()
    page.get_by_label("Reason").fill("Second thoughts")
    page.get_by_text("Work out who Occupies").click()
    page.locator("[name=eligible_b]").fill("2")
    page.get_by_text("Work out who Occupies").click()
    b.play("occupy", turn=1, ruin=2, holder="B")
    expect(page.locator("#ruin-2-B")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Reason")).to_have_value("Second thoughts")
    expect(page.locator("[name=eligible_b]")).to_have_value("2")


def test_a_double_tap_undoes_one_entry_and_two_rolls_with_no_signal_are_two(a, page):
    for ruin in (1, 2):
        a.play("occupy", turn=1, ruin=ruin, holder="A")
    expect(page.locator("#trail")).to_contain_text("ruin 2")
    # The page's clock stands still, so the two taps are one double tap however slow the machine.
    page.evaluate("() => { performance.now = () => 0; }")
    page.locator("#undo-last").click()
    expect(page.locator("#trail")).to_contain_text("ruin 1")
    page.locator("#undo-last").click()
    page.evaluate("delete performance.now")

    open_panel(page, "Picks")
    page.locator("#pick-1 > summary").click()
    page.context.set_offline(True)
    wreck = page.locator("#panel-picks form:has([value=wreck])")
    wreck.get_by_label("Which ruin").select_option("3")
    for _ in range(2):
        wreck.get_by_label("Rolled 5 at the table").click()
        page.wait_for_timeout(LONGER_THAN_A_DOUBLE_TAP)
    expect(page.locator("#waiting")).to_have_text("No signal. 2 taps are waiting.")
    page.context.set_offline(False)
    expect(page.locator("#trail")).to_contain_text("attacked a ruin")
    ruins = a.view.game.ruins
    assert (ruins[1].holder, ruins[2].holder, ruins[3].damage) == ("A", "empty", 2)


def test_a_tap_that_the_site_cannot_take_can_be_discarded(a, page):
    def fail_ruin_1(route):
        is_bad = "ruin=1" in route.request.post_data
        route.fulfill(status=500) if is_bad else route.continue_()

    page.route("**/tap/*", fail_ruin_1)
    page.locator("#ruin-1-A").click()
    page.locator("#ruin-2-A").click()
    page.get_by_role("button", name="Discard “Ruin 1: A”").click()
    expect(page.locator("#trail")).to_contain_text("gave ruin 2")
    expect(page.locator("#ruin-1-A")).to_have_attribute("aria-pressed", "false")


def test_a_tap_waits_for_no_poll(page):
    # With no timers, the page never tires of waiting.
    page.evaluate("() => { window.setTimeout = () => 0; }")
    page.route("**/*seen=*", lambda route: None)
    page.wait_for_event("request")
    page.locator("#ruin-1-A").click()
    expect(page.locator("#trail")).to_contain_text("gave ruin 1")
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_tap_that_waited_until_the_log_closed_is_owned_up_to(a, b, page):
    page.context.set_offline(True)
    page.locator("#ruin-1-A").click()
    a.report("B")
    b.post("answer-result", result=a.view.result.id)
    page.context.set_offline(False)
    expect(page.locator("#ruin-1-A")).to_be_disabled()
    expect(page.locator("#refused")).to_contain_text("“Ruin 1: A” was not saved. The result is")


def test_a_reload_keeps_the_turn_that_waits_and_the_verdict_comes_into_view(a, page):
    page.route("**/tap/*", lambda route: route.abort())
    page.locator("#end-turn").click()
    page.reload()
    expect(page.locator("#scoreboard")).to_contain_text("Turn 2")
    page.locator("#ruin-1-A").click()
    page.unroute("**/tap/*")
    expect(page.locator("#trail")).to_contain_text("gave ruin 1")
    assert [a.view.game.history[turn][1].holder for turn in (1, 2)] == ["empty", "A"]

    page.get_by_text("Wiped out, concede or abandon").click()
    page.get_by_role("button", name="Abandon, with no winner").click()
    expect(page.get_by_role("button", name="Report this result")).to_be_in_viewport()
