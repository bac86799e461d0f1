from playwright.sync_api import expect

from tests.zone_mortalis.tabletop import open_battle
from tests.zone_mortalis.test_armies import battery, bring


def test_the_set_up_is_settled_from_a_phone(new_page, owner):
    a = open_battle(owner, mission="later", top_side="later", mode="solo")
    bring(a, battery(points=1495))
    page = new_page(signed_in_as=owner, width=360)

    def press(name):
        page.get_by_role("button", name=name).click()

    page.goto(a.url("battle"))
    page.get_by_text("Rolled at the table?").click()
    page.get_by_label("The D6").fill("5")
    press("Enter")
    expect(page.locator("h1")).to_have_text("Signal Influx")
    page.get_by_text("Skip ahead").click()
    page.get_by_text("Use another map").click()
    press("Configuration Primus")
    expect(page.locator("figcaption")).to_contain_text("Primus")
    press("Roll off")
    expect(page.get_by_text("Bottom zone", exact=True)).to_be_visible()

    page.goto(a.url("armies"))
    press("Add Breacher Charges")
    page.get_by_label("A note for your opponent").fill("Five points over")
    press("Save the waiver")
    expect(page.get_by_text("Waiver:")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press("Remove Breacher Charges")
    expect(page.get_by_text("Waiver:")).to_have_count(0)
