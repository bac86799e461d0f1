import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def test_typing_survives_other_taps_and_the_reveal_arrives_all_the_same(a, b, new_page):
    first, second = a.pick("demolition", "fuel-depot")
    a.commit()
    page = new_page(signed_in_as=a.client, width=360)
    page.goto(a.url("hive_war:markers", "A"))
    page.locator(f"#aim-{first}-ruins").fill("2")
    page.locator(f"#aim-{second}-note").fill("By the pumps")
    page.locator(f"#aim-{first}").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    page.locator(f"#aim-{second}-note").focus()
    b.pick("sewer-rats")
    b.commit()
    expect(page.get_by_text("Sewer Rats")).to_be_visible()
    expect(page.locator(f"#aim-{second}-note")).to_have_value("By the pumps")


def test_a_failed_tap_says_so_and_can_be_sent_again(a, new_page):
    page = new_page(signed_in_as=a.client)
    page.goto(a.url("hive_war:picks", "A"))
    page.context.set_offline(True)
    page.locator("#take-ammo-cache").click()
    expect(page.get_by_text("Not saved.")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Remove Ammo Cache")).to_be_visible()
    assert len(a.side.assets) == 1
