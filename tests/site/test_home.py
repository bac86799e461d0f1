import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from hivewar_site.accounts.links import first_admin_link
from hivewar_site.accounts.models import SiteConfig
from tests.accounts.helpers import SIGN_UP, make_admin, make_guest
from tests.conftest import PASSWORD


def panels(response):
    return [t.name for t in response.templates if re.search(r"/home_\w*panel.html$", t.name)]


def masthead(response):
    return re.search(r'<header class="masthead">.*?</header>', response.text, re.DOTALL)[0]


def test_a_visitor_can_sign_up_or_print(anonymous):
    response = anonymous.get("/")
    assert SIGN_UP in response.text
    assert "battles/home_guest_panel.html" in panels(response)
    assert "battles/home_panel.html" not in panels(response)


def test_the_admin_link_is_mentioned_but_never_shown(anonymous):
    token = first_admin_link().token
    page = anonymous.get("/").text
    assert "no admin yet" in page
    assert token not in page
    make_admin()
    assert "no admin yet" not in anonymous.get("/").text


def test_a_closed_site_does_not_offer_sign_up(anonymous):
    SiteConfig.write(invitation_only=True)
    assert SIGN_UP not in anonymous.get("/").text


def test_players_and_guests_get_battles_then_rosters(owner):
    for client in (owner, make_guest()):
        assert panels(client.get("/"))[:2] == ["battles/home_panel.html", "rosters/home_panel.html"]


def test_the_masthead_says_who_is_here(owner, anonymous):
    assert "Sign in" in masthead(anonymous.get("/"))
    assert "Guest" in masthead(make_guest().get("/"))
    assert "/admin/" in masthead(make_admin().get("/"))
    own = masthead(owner.get("/"))
    assert "Owner" in own
    assert not re.search("Guest|/admin/|Sign in", own)


@pytest.mark.parametrize("name", ["battles:list", "rosters:list", "rules:index", "print:form"])
def test_the_masthead_marks_the_section(owner, name):
    marked = re.findall(r'href="([^"]*)"\s+aria-current', masthead(owner.get(reverse(name))))
    assert marked == [reverse(name)]


@pytest.mark.parametrize("name", ["battles", "rosters"])
def test_a_visitor_is_told_why_to_sign_in(anonymous, name):
    assert f"Your {name} are kept" in anonymous.get(reverse(f"{name}:list"), follow=True).text


@pytest.mark.browser
def test_the_first_admin_signs_up_on_a_phone(new_page):
    page = new_page(width=360)
    page.goto(first_admin_link().get_absolute_url())
    page.get_by_label("Name").fill("W" * 60)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Admin", exact=True).click()
    page.get_by_role("button", name="Make an invitation link").click()
    expect(page.get_by_label("Invitation link")).to_have_value(re.compile("/invitation/"))
    for path in ("/admin/", "/", "/accounts/"):
        page.goto(path)
        assert page.locator("html").evaluate("html => html.scrollWidth") == 360
