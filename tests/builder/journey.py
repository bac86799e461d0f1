"""From nothing to a legal 1,500-point army in a battle, as a player does it in a browser."""

from dataclasses import dataclass

from playwright.sync_api import expect

PRIMARY = "Crusade Primary Detachment"


@dataclass(frozen=True)
class Plan:
    faction: str
    primary: tuple[tuple[str, str], ...]
    """Role and unit. The last of them is made Prime."""
    benefit: str
    auxiliary: str
    auxiliary_unit: str
    """It comes with its detachment, and is then duplicated."""
    copies: int
    points: str
    compulsory_option: str = ""
    """What the auxiliary unit lacks when it arrives."""


def build_and_take_into_battle(page, plan):
    page.set_default_timeout(15_000)
    is_phone = page.viewport_size["width"] < 600
    pane, total = page.locator("#unit-pane"), page.locator(".editor-total .figure")

    def button(name, within=page):
        return within.get_by_role("button", name=name)

    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    def opened(unit):
        expect(pane.locator("h2")).to_have_text(unit)
        expect(pane.locator("h2")).to_be_focused()
        expect(page.locator(".editor-list")).to_be_visible(visible=not is_phone)
        expect(total).to_be_in_viewport()
        fits()

    def done():
        pane.get_by_role("link", name="Done").click()
        expect(pane).to_have_count(0)
        expect(page.locator(".unit-rows a:focus")).to_be_in_viewport()

    page.goto("/rosters/")
    page.get_by_role("link", name="Build an army").click()
    with page.expect_response(lambda reply: "faction=" in reply.url):
        page.get_by_label("Faction").select_option(label=plan.faction)
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.get_by_label("Traitor").check()
    page.get_by_label("Points limit").fill("1500")
    page.get_by_label("Roster name").fill("Night Watch")
    fits()
    button("Start building").click()
    expect(page.get_by_role("link", name="Allegiance Traitor")).to_be_visible()

    for index, (role, unit) in enumerate(plan.primary):
        if index:
            done()
        page.get_by_role("link", name=f"Add {role} to {PRIMARY}").click()
        expect(page.locator("#offer :focus")).to_be_visible()
        fits()
        button(f"Add {unit} from").click()
        opened(unit)
    button("Prime Unit", pane).click()
    benefits = pane.locator("details", has_text="Prime Benefits").first
    if benefits.get_attribute("open") is None:
        benefits.locator("summary").first.click()
    button(plan.benefit, pane).click()
    expect(pane.locator(".opt-held", has_text=plan.benefit)).to_have_count(1)
    done()
    expect(page.locator(".unit-rows .tag", has_text="Prime")).to_have_count(1)

    if is_phone:
        page.get_by_role("link", name="Add a unit").click()
        expect(page.locator("#offer :focus")).to_be_visible()
    else:
        expect(page.locator("#offer[aria-busy]")).to_have_count(0)
    page.get_by_label("Search units").fill(plan.auxiliary_unit)
    barred = page.locator(".offer-barred[open]", has_text=plan.auxiliary_unit).first
    expect(barred).to_contain_text("No free")
    button(f"Add with {plan.auxiliary}", barred).click()
    opened(plan.auxiliary_unit)
    if not is_phone:
        expect(page.get_by_label("Search units")).to_have_value(plan.auxiliary_unit)
    if plan.compulsory_option:
        expect(page.locator("#problems")).to_have_count(1)
        button(plan.compulsory_option, pane).first.click()
        expect(page.locator("#problems")).to_have_count(0)
    rows = page.locator(".force", has_text=plan.auxiliary).locator(".unit-rows a")
    for count in range(plan.copies):
        button("Duplicate", pane).click()
        expect(rows).to_have_count(count + 2)
        opened(plan.auxiliary_unit)
    done()

    expect(total).to_have_text(plan.points)
    expect(page.locator("#problems, .tag.breach")).to_have_count(0)
    expect(page.locator(".allowances div", has_text="Auxiliary").first).to_contain_text("1 of ")
    fits()

    page.get_by_role("link", name="New battle").click()
    page.get_by_role("heading", name="Hive War").click()
    page.get_by_text("1. Street by Street").click()
    page.get_by_text("Rubble", exact=True).click()
    button("Create the battle").click()
    expect(page.locator("#side-A")).to_contain_text("Night Watch")
    expect(page.locator("#side-A")).to_contain_text(plan.points)
