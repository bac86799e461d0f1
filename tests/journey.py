"""The main job, as a new user does it: a real server on an empty folder, and two browsers."""

import re

from playwright.sync_api import expect

from tests.pdf_tools import outline, squeezed, text_of
from tests.processes import running

expect.set_options(timeout=30_000)


def press(page, name):
    role = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    role.first.click()


def take(page, name):
    page.get_by_role("button", name=f"Take {name}", exact=True).click()
    expect(page.get_by_role("button", name=f"Remove {name}")).to_be_visible()


def download(page, name):
    """Headless Chromium has no PDF viewer of its own to wait for, so read the reply itself."""
    is_pdf = lambda reply: reply.headers.get("content-type") == "application/pdf"  # noqa: E731
    with page.expect_response(is_pdf, timeout=120_000) as reply:
        press(page, name)
    return page.request.get(reply.value.url).body()


def play_the_main_job(chromium, monkeypatch, folder, roster_file, *, unit, points):
    monkeypatch.setenv("HIVEWAR_DATA_DIR", str(folder / "data"))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    with (
        running("serve", "--port", "0", until="Ctrl-C") as (_, printed),
        chromium.new_context() as laptop,
        chromium.new_context(viewport={"width": 360, "height": 740}) as phone,
    ):
        host, guest = laptop.new_page(), phone.new_page()
        host.goto(re.search(r"http://\S+/first-admin/\S+", printed)[0])
        host.get_by_label("Name").fill("Example host")
        host.get_by_label("Password").first.fill("a-long-test-password")
        host.keyboard.press("Enter")
        expect(host.get_by_text("You are the site admin")).to_be_visible()
        press(host, "Hive War")

        host.locator("input[type=file]").set_input_files(roster_file)
        expect(host.get_by_text(points).first).to_be_visible()
        press(host, "Hive War")

        # From the signed-in home page to a printed briefing: five clicks.
        press(host, "Set up a battle in Hive War")
        host.get_by_text("1. Street by Street").click()
        host.get_by_text("Rubble", exact=True).click()
        press(host, "Create the battle")
        battle = host.url
        assert "streetbystreet" in squeezed(text_of(download(host, "Print briefing")))
        host.goto(battle)

        guest.goto(host.get_by_label("Invitation link").input_value())
        guest.get_by_label("Your name").fill("Example guest")
        press(guest, "Join the battle")
        expect(host.locator("#side-B")).to_contain_text("Example guest")
        press(guest, "Bring an army")
        guest.locator("input[type=file]").set_input_files(roster_file)
        press(guest, "On to the picks")
        take(guest, "Vantage Point")
        take(guest, "Booby Traps")
        press(guest, "Markers and targets")
        guest.get_by_label("Where they are").fill("Under the tram")
        press(guest, "Save target")
        expect(guest.get_by_text("Saved", exact=True)).to_be_visible()
        assert guest.evaluate("document.documentElement.scrollWidth") <= 360
        press(guest, "Your picks")
        expect(guest.get_by_role("button", name="Commit picks")).to_be_visible()
        assert guest.evaluate("document.documentElement.scrollWidth") <= 360
        press(guest, "Commit picks")
        expect(guest.get_by_text("Waiting for your opponent")).to_be_visible()

        expect(host.locator("#side-B")).to_contain_text("Committed")
        expect(host.locator("#side-B")).to_contain_text("Vantage Point")
        assert "Booby" not in host.content()
        press(host, "Make your picks")
        take(host, "Ammo Cache")
        take(host, "Medicae Station")
        press(host, "Commit picks")
        expect(host.locator("#side-B")).to_contain_text("Booby Traps")
        expect(guest.locator("#side-A")).to_contain_text("Medicae Station")

        pack = download(host, "Battle pack")
        words = squeezed(text_of(pack))
        for wanted in ("Street by Street", "Medicae Station", "Booby Traps", "Private", unit):
            assert squeezed(wanted) in words
        assert "underthetram" not in words
        assert len([mark for mark in outline(pack) if mark[0] == 1]) >= 5
        assert "underthetram" in squeezed(text_of(download(guest, "Battle pack")))
