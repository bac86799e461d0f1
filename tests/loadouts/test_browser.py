import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rosters.loadouts.services import prepared_loadout

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_preparing_a_loadout_on_a_phone(new_page, owner, roster):
    page = new_page(signed_in_as=owner, width=360, height=740)
    page.goto(reverse("loadouts:roster", args=[roster.public_id]))
    page.get_by_role("link", name="Rubble, Defender").click()
    spent = page.locator("#meter-assets .figure")
    expect(spent).to_have_text("0/8")

    page.locator("#take-ammo-cache").dblclick(delay=120)
    expect(spent).to_have_text("2/8")

    # All three are pressed before the first answer can arrive.
    page.evaluate("""() => ["vantage-point", "automated-turret", "siege-shells"].forEach(
        (slug) => [...document.querySelectorAll(`button[id^=take-${slug}]`)].pop().click())""")
    expect(page.locator("#card-siege-shells")).to_contain_class("chosen")
    expect(spent).to_have_text("6/8")
    page.get_by_label("Unit that carries them").select_option("squad")
    expect(page.locator("#card-siege-shells")).to_contain_text("Line Squad has none")

    # The last pick puts a reason on every card above this one, which must not move it.
    card = page.locator("#card-sewer-rats")
    page.locator("#summary-sewer-rats").click()
    page.locator("#take-sewer-rats").focus()
    top = card.bounding_box()["y"]
    page.keyboard.press("Enter")
    expect(page.locator("#card-infiltrate")).to_contain_text("No pick left")
    assert card.bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(page.locator("#take-sewer-rats")).to_be_focused()
    expect(card.get_by_text("Effect.")).to_be_visible()
    expect(spent).to_be_in_viewport()

    page.get_by_role("button", name="Take anyway Infiltrate").click()
    expect(page.locator("#meter-breaches")).to_contain_text("2 rules broken")
    page.get_by_role("button", name="Remove Infiltrate").press("Enter")
    expect(page.locator("#meter-breaches")).to_have_count(0)
    expect(page.locator("#take-infiltrate")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    saved = prepared_loadout(roster, "rubble", "defender")
    assert [(pick.slug, "lascannon" in pick.weapon, pick.unit) for pick in saved.picks] == [
        ("ammo-cache", False, ""),
        ("vantage-point", False, ""),
        ("automated-turret", True, ""),
        ("siege-shells", False, "squad"),
        ("sewer-rats", False, ""),
    ]
