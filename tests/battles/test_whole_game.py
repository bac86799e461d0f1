"""Whole games in real browsers, on 360 px screens."""

import pytest
from playwright.sync_api import expect

from tests.journey import press

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def phone(new_page, client=None):
    return new_page(signed_in_as=client, width=360, height=740)


def open_panel(page, name):
    page.get_by_role("navigation", name="Tracker").get_by_text(name).click()


def end_turn(page, turn):
    expect(page.locator("#end-turn")).to_have_text(f"End turn {turn}")
    # A turn that began a moment ago ignores the tap, which it takes for a double one.
    expect(page.locator("#tracker")).not_to_have_attribute("data-new-turn", "")
    page.locator("#end-turn").click()


def expect_score(pages, a, b):
    for page in pages:
        expect(page.locator("#score-A")).to_have_text(str(a))
        expect(page.locator("#score-B")).to_have_text(str(b))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_whole_game_with_a_collapse_an_undo_and_a_lost_signal(a, b, new_page):
    [medicae] = a.pick("medicae-station")
    b.pick("sewer-rats")
    a.commit()
    b.commit()
    one, two, screen = phone(new_page, a.client), phone(new_page, b.client), phone(new_page)
    everyone = (one, two, screen)

    one.goto(a.url("hive_war:map"))
    press(one, "Generate")
    expect(one.locator("[data-piece]").first).to_be_attached()
    a.aim(medicae, "2", "Behind the chapel")
    one.goto(a.url("hive_war:play"))
    two.goto(b.url("hive_war:play"))
    screen.goto(f"/battles/{a.battle.watch_token}/hive-war/play/")
    for step in range(5, 10):
        press(one if step % 2 else two, f"Step {step} done")
    last = two.locator("#step-10")
    last.get_by_label("Rolled 3 at the table").first.click()
    expect(one.get_by_text("Daylight throughout.", exact=True)).to_be_visible()
    last.get_by_role("button", name="Start the battle").click()

    for ruin in ("1-A", "2-A", "3-B"):
        one.locator(f"#ruin-{ruin}").click()
    expect(two.locator("#ruin-3-B")).to_have_attribute("aria-pressed", "true")
    end_turn(two, 1)
    end_turn(one, 2)
    expect_score(everyone, 1, 0)

    # Turn 3: a slip is undone from the other phone, and ruin 1 comes down.
    two.locator("#slay-the-warlord-A").click()
    expect_score(everyone, 2, 0)
    one.locator("#undo-last").click()
    expect_score(everyone, 1, 0)
    open_panel(two, "Ruins")
    two.locator("#ruin-state-1 > summary").click()
    two.locator("#collapse-1").click()
    expect(two.locator("#ruin-state-1 ol > li")).to_have_count(5)
    expect(one.get_by_text("No longer counts")).to_be_visible()
    open_panel(two, "Score")
    expect(two.get_by_text("No longer counts")).to_be_visible()

    # With no signal, taps wait across the end of a turn, and the rules can still be read.
    two.context.set_offline(True)
    two.locator("#ruin-4-B").click()
    end_turn(two, 3)
    two.locator("#ruin-5-B").click()
    expect(two.locator("#waiting")).to_have_text("No signal. 3 taps are waiting.")
    open_panel(two, "Rules")
    two.locator("#panel-rules").get_by_text("Sewer Rats").first.click()
    expect(two.locator("#panel-rules").get_by_text("D3+2").first).to_be_visible()
    open_panel(two, "Score")
    before = len(a.view.entries)
    two.context.set_offline(False)
    expect(one.locator("#ruin-5-B")).to_have_attribute("aria-pressed", "true")
    expect(two.locator("#waiting")).to_be_hidden()
    expect_score(everyone, 1, 1)
    assert len(a.view.entries) == before + 3
    assert [a.view.game.history[turn][5].holder for turn in (3, 4)] == ["empty", "B"]

    end_turn(one, 4)
    two.locator("#panel-turn").get_by_label("Rolled 2 at the table").first.click()
    one.locator("#standing-A").click()
    expect_score(everyone, 3, 4)
    expect(screen.get_by_text("Opponent wins")).to_be_visible()
    assert "Behind the chapel" not in two.content() + screen.content()

    press(two, "Report this result")
    press(one, "Result to confirm")
    press(one, "Confirm as Owner")
    expect(one.get_by_text("confirmed", exact=True)).to_be_visible()
    press(two, "Battle report")
    expect(two.get_by_text("Behind the chapel").first).to_be_visible()
    assert a.tap("occupy", turn=4, ruin=2, holder="B").status_code == 422


def test_just_keeping_score(a, new_page):
    page = phone(new_page, a.client)
    page.goto(a.url("battle"))
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_text("Just keep score").click()
    press(page, "Start the battle")
    expect(page.locator("#scoreboard")).to_contain_text("Turn 1")

    page.locator("#ruin-2-B").click()
    end_turn(page, 1)
    expect(page.locator("#tracker")).not_to_have_attribute("data-new-turn", "")
    page.locator("#end-turn").dblclick()
    expect_score([page], 0, 1)
    assert a.view.game.turn == 3
