"""Six players on their phones and an organiser, for two rounds in both theatres."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign
from battles.campaigns.results.tables import table_of, tables_in

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Season:
    """The players take turns at one phone, each with their own cookies."""

    def __init__(self, desk, phone):
        self.desk, self.phone, self.cookies = desk, phone, {}
        desk.goto("/campaigns/new/")
        desk.get_by_label("Name").fill("The Long Siege")
        # A game with no hive is not offered the map campaign.
        desk.get_by_role("radio", name="Adeptus Titanicus").check()
        expect(desk.get_by_role("radio", name="Escalation league")).to_be_checked()
        expect(desk.locator("[value=map]")).to_be_hidden()
        desk.get_by_role("radio", name="Horus Heresy").check()
        desk.locator("[value=map]").check()
        desk.get_by_label("I am playing too").uncheck()
        press(desk, "Start the campaign")
        invitation = desk.get_by_label("Invitation link").input_value()
        for name in (f"Example {number}" for number in range(1, 7)):
            phone.context.clear_cookies()
            phone.goto(invitation)
            phone.get_by_label("Your name").fill(name)
            press(phone, "Join the campaign")
            expect(phone.get_by_role("navigation", name="This campaign")).to_be_visible()
            self.cookies[name] = phone.context.cookies()
        self.campaign = Campaign.objects.get()
        self.url = self.campaign.get_absolute_url()

    def pair(self, number):
        self.desk.goto(f"{self.url}rounds/{number}/")
        press(self.desk, f"Pair round {number}")
        expect(self.desk.locator(".bout")).to_have_count(3)
        return tables_in(self.campaign.fixtures.filter(round__number=number))

    def move(self, table, district):
        self.desk.goto(f"{self.url}rounds/{table.fixture.round.number}/")
        self.desk.locator(f"#table-{table.fixture.table}").get_by_role(
            "link", name="Change"
        ).click()
        self.desk.get_by_text("District, mission").click()
        self.desk.locator("select[name$=district]").select_option(str(district.pk))
        self.desk.get_by_label("Theatre and mission").select_option(f"{district.theatre}/")
        press(self.desk, "Save")
        expect(self.desk.locator(".bout", has_text=district.name)).to_be_visible()

    def at(self, table, letter=None):
        """That side's phone, or the organiser's desk, on the table's page."""
        page = self.phone if letter else self.desk
        if letter:
            page.context.clear_cookies()
            page.context.add_cookies(self.cookies[table.name(letter)])
        page.goto(f"{self.url}tables/{table.fixture.public_id}/")
        assert fits(page)
        return page

    def report(self, table, letter, ruin=None):
        page = self.at(table, letter)
        page.get_by_role("radio", name=table.name(letter)).check()
        if ruin:
            page.get_by_text("Ruins that fell").click()
            expect(page.locator(".fallen svg")).to_be_visible()
            page.get_by_role("checkbox", name=ruin).check()
            assert fits(page)
        press(page, "Report the result")
        expect(page.get_by_text("it confirms itself on")).to_be_visible()

    def confirm(self, table, letter):
        page = self.at(table, letter)
        press(page, "Confirm")
        expect(page.get_by_label("The result")).to_contain_text("Confirmed")


def test_six_players_fight_two_rounds_with_a_dispute_and_a_correction(owner, new_page):
    season = Season(new_page(signed_in_as=owner), new_page(width=360))
    desk, districts = season.desk, season.campaign.districts
    first, second, third = season.pair(1)
    free = districts.exclude(pk__in=season.campaign.fixtures.values("district"))
    street, tunnel = (free.filter(theatre=each)[0] for each in ("hive-war", "zone-mortalis"))
    season.move(first, street)
    season.move(second, tunnel)

    season.report(first, "A", ruin="Ruin 2)")
    season.confirm(first, "B")

    # The second table is opened as a battle, reported there, disputed and settled.
    phone = season.at(second, "A")
    press(phone, "Open the battle")
    expect(phone.locator(".battle-head")).to_contain_text("Zone Mortalis")
    follow(phone, "Result")
    phone.get_by_role("radio", name=second.name("A")).check()
    press(phone, "Report the result")
    expect(phone.get_by_text("it confirms itself on")).to_be_visible()
    season.at(second, "B").get_by_text("That is not right").click()
    phone.get_by_label("What is wrong with it?").fill("I held the last door")
    press(phone, "Dispute")
    expect(phone.get_by_label("The report")).to_contain_text("Disputed")
    season.at(second).get_by_role("radio", name=second.name("B")).check()
    desk.get_by_label("Reason").fill("The door was held")
    press(desk, "Give the result")
    expect(desk.get_by_label("The result")).to_contain_text(f"{second.name('B')} wins")

    # Round 2 is paired with a result outstanding, and returns to the same street.
    later = season.pair(2)
    assert not {frozenset(t.names) for t in later} & {
        frozenset(t.names) for t in (first, second, third)
    }
    again = next((each for each in later if each.fixture.district == street), later[0])
    season.move(again, street)
    season.report(third, "B")
    season.confirm(third, "A")
    season.at(again, "A").get_by_text("Ruins that fell").click()
    expect(phone.get_by_role("checkbox", name="Ruin 3)")).to_be_visible()
    (fallen,) = table_of(first.fixture).standing.fallen
    expect(phone.locator(f"[name=fallen][value='{fallen}']")).to_have_count(0)

    desk.goto(f"{season.url}rounds/2/")
    follow(desk, "Enter results")
    for table in later:
        desk.get_by_role("radio", name=table.name("A")).check()
    press(desk, "Save the results")
    expect(desk.get_by_text("Saved 3 results.")).to_be_visible()
    season.at(again).get_by_text("Correct the result").click()
    desk.get_by_role("radio", name=again.name("B")).check()
    desk.get_by_label("Reason").fill("The slip was misread")
    press(desk, "Give the result")
    expect(desk.get_by_label("The result")).to_contain_text(f"{again.name('B')} wins")

    winners = [first.name("A"), second.name("B"), third.name("B")]
    wins = Counter(winners + [each.name("B" if each is again else "A") for each in later])
    follow(phone, "Standings")
    for name in season.cookies:
        row = phone.get_by_role("row").filter(has_text=name)
        expect(row.locator(".lead")).to_have_text(str(3 * wins[name]))
    assert fits(phone)
    follow(phone, "Chronicle")
    for words in ("I held the last door", "The door was held", "The slip was misread"):
        expect(phone.get_by_text(words)).to_be_visible()
    assert fits(phone)
    follow(phone, "Hive")
    expect(phone.locator("main svg").first).to_be_visible()
    assert fits(phone)
    ground = war_of(season.campaign).districts[street.pk]
    assert (ground.holder, len(ground.battles)) == (again.entrants[1].faction_id, 2)
    assert table_of(again.fixture).fixture.battle.pieces.get(piece_id=fallen).kind == "rubble"
