import pytest
from playwright.sync_api import expect

from tests.builder.conftest import add_detachment, add_unit, fresh
from tests.builder.journey import Plan, build_and_take_into_battle

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

PLAN = Plan(
    faction="Lantern Guard (example)",
    primary=(
        ("High Command", "Marshal"),
        ("Troops", "Line Squad"),
        ("Troops", "Line Squad"),
        ("Troops", "Line Squad"),
        ("Transport", "Carrier"),
        ("Command", "Captain"),
    ),
    benefit="Duellist",
    auxiliary="Auxiliary - Tank Column",
    auxiliary_unit="Battle Tank",
    copies=1,
    points="1,490",
)


@pytest.mark.parametrize("width", [1280, 360])
def test_a_legal_army_is_built_from_nothing_and_taken_into_a_battle(new_page, owner, width):
    build_and_take_into_battle(new_page(signed_in_as=owner, width=width, height=740), PLAN)
    army = fresh(owner.player.rosters.get()).army
    assert (army.allegiance, len(army.units), army.problems) == ("Traitor", 8, ())


def test_a_phone_comes_back_to_its_place_in_the_list(new_page, owner, roster):
    add_unit(roster, "Captain")
    add_detachment(roster, "Tank Column")
    page = new_page(signed_in_as=owner, width=360, height=500)
    page.goto(roster.get_absolute_url())
    ways = (("Add Armour", "Back to the list"), ("Captain", "Done"))
    for there, back in ways:
        link = page.locator(".editor-list").get_by_role("link", name=there)
        link.evaluate("link => link.scrollIntoView({block: 'center'})")
        top = page.evaluate("scrollY")
        link.click()
        expect(page.locator(".editor-list")).to_be_hidden()
        page.get_by_role("link", name=back).click()
        expect(link).to_be_focused()
        assert page.evaluate("scrollY") == top > 0
