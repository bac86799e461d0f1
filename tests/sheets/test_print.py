"""Print sheets, on the site and on the command line."""

import html

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from rulesdata.hive_war.pack import pack
from tests.pdf_tools import get_pdf, page_count, page_sizes, squeezed, text_of

SHEETS = reverse("print:sheets")
CHOICES = {"mission": "desperate-defence", "density": "ash", "points": "1500"}


def as_html(client, **more):
    response = client.get(SHEETS, {**CHOICES, "format": "html", **more})
    assert response.status_code == 200
    return html.unescape(response.text)


@pytest.mark.parametrize("who", ["owner", "opponent", "stranger", "anonymous"])
@pytest.mark.parametrize("route", ["form", "sheets", "reference"])
def test_anyone_may_print(request, who, route):
    client, url = request.getfixturevalue(who), reverse(f"print:{route}")
    assert client.get(url, {"format": "html"}).status_code == 200
    assert client.post(url).status_code == 405


def test_one_pdf_holds_the_briefing_and_the_reference(anonymous):
    pdf = get_pdf(anonymous, SHEETS, {**CHOICES, "paper": "letter"})
    assert page_sizes(pdf) == [(216, 279)] * 4
    assert "Desperate Defence" in text_of(pdf)


def test_picks_that_break_the_rules_are_noted_and_still_print(anonymous):
    page = as_html(anonymous, role="attacker", asset=["automated-turret", "ammo-cache"])
    assert "The assets cost 5 Asset Points and the budget is 4" in page
    assert "for the Defender only" in page
    assert "Cards and markers" in page


def test_ticking_everything_still_makes_a_briefing_of_two_pages(anonymous):
    offered = [slug for slug, asset in pack().assets.items() if asset.group != "later"]
    picks = {"asset": offered, "stratagem": list(pack().stratagems)}
    page = as_html(anonymous, mission="annihilation-protocol", paper="letter", **picks)
    assert page[: page.index("</section>")].count('class="leaf') == 2


def test_the_defender_gets_the_missions_stratagem_free(anonymous):
    picks = ["fortified-position", "infiltrate"]
    page = as_html(anonymous, role="defender", stratagem=picks)
    assert "Fortified Position (free)" in page
    assert "Note:" not in page
    assert "Note:" in as_html(anonymous, role="attacker", stratagem=picks)


@pytest.mark.parametrize(
    "bad",
    [
        {"points": "NaN"},
        {"points": "9" * 5000},
        {"points": "0"},
        {"density": "\x00"},
        {"asset": "<script>"},
        {"asset": ["vantage-point"] * 121},
    ],
)
def test_a_bad_choice_gets_the_form_back_as_it_was(anonymous, bad):
    response = anonymous.get(SHEETS, CHOICES | bad)
    assert response.status_code == 422
    assert response.context["form"].errors
    assert response.context["form"]["mission"].value() == "desperate-defence"
    assert "<script>" not in response.text


@pytest.mark.browser
def test_three_clicks_from_the_home_page_reach_a_pdf(new_page):
    page = new_page(width=360)
    page.goto("/")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_text("The Gauntlet").click()
    page.get_by_text("Inferno").click()
    with page.expect_response(lambda r: r.headers.get("content-type") == "application/pdf") as seen:
        page.get_by_role("button", name="Get the PDF").click()
    assert "mission=the-gauntlet&density=inferno&points=3000" in seen.value.url
    assert "The-Gauntlet" in seen.value.headers["content-disposition"]


def test_the_command_needs_no_database_and_takes_names_or_numbers(tmp_path, capsys):
    out = tmp_path / "out.pdf"
    picks = ["--asset", "Sniper's Nest", "--asset", "turret", "--weapon", "lascannon"]
    call_command("print", "--mission", "2", "--density", "RUBBLE", *picks, "-o", str(out))
    text = squeezed(text_of(out.read_bytes()))
    for words in (
        "The Vital Ground",
        "Automated Turret (Twin-linked Lascannon)",
        "Cards and markers",
    ):
        assert squeezed(words) in text
    assert "Note: Automated Turret is for the Defender only" in capsys.readouterr().err


def test_the_command_writes_one_sheet(tmp_path):
    out = tmp_path / "out.pdf"
    call_command("print", "--mission=s1", "--stratagem=demolition", "--sheet=private", f"-o{out}")
    assert page_count(out.read_bytes()) == 1
    assert "Demolition" in text_of(out.read_bytes())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--mission", "9"], "No mission is called “9”. Choose from: street-by-street"),
        (["--asset", "minefield"], "More than one asset"),
        (["--points", "-5"], "from 1 to 100,000"),
        (["--table", "10x10"], "--table takes two sides"),
        (["--sheet", "private", "-o", "."], "Could not write"),
    ],
)
def test_the_command_names_what_is_wrong(tmp_path, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("print", "-o", str(tmp_path / "out.pdf"), *arguments)
    assert not list(tmp_path.iterdir())
