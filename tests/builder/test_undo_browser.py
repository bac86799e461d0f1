import pytest
from playwright.sync_api import expect

from tests.builder.conftest import add_unit, start


@pytest.mark.django_db(transaction=True)
def test_keys_undo_and_redo_and_a_problem_is_waived(owner, new_page):
    roster = start(owner)
    add_unit(roster, "Gun Team")
    page = new_page(signed_in_as=owner)
    page.goto(roster.get_absolute_url())
    problems = page.locator("#problems")

    page.keyboard.press("Control+z")
    expect(problems).to_have_count(0)
    page.reload()
    page.keyboard.press("Control+Shift+z")
    problems.get_by_text("Waive it").click()
    page.get_by_label("Why it is waived").fill("Agreed")
    problems.get_by_role("button", name="Waive").click()
    expect(page.locator("#waived")).to_contain_text("Agreed")
    expect(problems).to_have_count(0)
