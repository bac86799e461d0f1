import copy
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from rulesdata.hive_war.pack import pack
from rulesdata.reference.shelf import references

RULINGS = "/rules/hive-war/rulings/"


def read(response):
    """The words of the page's main part."""
    assert response.status_code == 200
    main = response.text.split("<main")[-1]
    return " ".join(unescape(re.sub(r"<[^>]+>", "", main)).split())


def rule_links(html):
    return set(re.findall(r'href="(/rules/[^"]*)"', html))


@pytest.mark.parametrize("who", ["owner", "opponent", "stranger", "anonymous"])
def test_anyone_can_read_and_nobody_can_post(request, who):
    client = request.getfixturevalue(who)
    for path in (
        "",
        "?q=ruin",
        *(f"hive-war/{p}/" for p in ("collapse", "sections/collapse", "rulings")),
    ):
        url = f"/rules/{path}"
        assert "Collapsing Ruin" in read(client.get(url))
        assert client.post(url).status_code == 405


@pytest.mark.parametrize("theatre", references())
def test_every_record_is_listed_and_no_link_is_broken(anonymous, theatre):
    home, rules = f"/rules/{theatre}/", references()[theatre].pack
    entries = {f"{home}{record.slug}/" for record in rules.records()}
    entries |= {f"{home}sections/{slug}/" for slug in rules.sections}
    homes = {f"/rules/{slug}/" for slug in references()}
    pages = {url: anonymous.get(url) for url in {f"{home}rulings/", home, *entries}}
    assert entries | homes <= rule_links(pages[home].text)
    for url, page in pages.items():
        assert not re.search(r"\[\[|\]\]|[{}]|<value>", read(page)), url
        for link in rule_links(page.text) - homes - {"/rules/"}:
            path, _, anchor = link.partition("#")
            assert path in pages, (url, link)
            assert not anchor or f'id="{anchor}"' in pages[path].text, (url, link)


@pytest.mark.parametrize(
    "path",
    [
        "hive-war/nothing/",
        "hive-war/sections/nothing/",
        "chess/collapse/",
        "chess/rulings/",
        "chess/",
    ],
)
def test_an_unknown_rule_is_not_found(anonymous, path):
    assert anonymous.get(f"/rules/{path}").status_code == 404


@pytest.mark.parametrize(
    ("slug", "label", "not_label"),
    [
        ("ammo-cache", "Printed rule", "Community transcription"),
        ("frag-minefield", "Community transcription", "Printed rule"),
    ],
)
def test_an_entry_names_its_source(anonymous, slug, label, not_label):
    text = read(anonymous.get(f"/rules/hive-war/{slug}/"))
    assert label in text
    assert not_label not in text


def test_the_index_offers_each_theatre_with_its_game(anonymous):
    text = read(anonymous.get("/rules/"))
    assert "Hive War Horus Heresy, 3rd edition Zone Mortalis Horus Heresy, 3rd edition" in text
    assert "Street by Street" in text
    assert "Sector Sweep" not in text
    text = read(anonymous.get("/rules/zone-mortalis/"))
    assert "Version 1.1 of the supplement" in text
    assert "Sector Sweep" in text
    assert "Street by Street" not in text


def test_a_search_keeps_to_its_theatre_and_offers_the_others(anonymous):
    deaths = {f"/rules/{theatre}/sudden-death/" for theatre in ("hive-war", "zone-mortalis")}
    everywhere = anonymous.get("/rules/", {"q": "sudden"})
    assert deaths <= rule_links(everywhere.text)
    assert "Zone Mortalis · Objectives and victory" in read(everywhere)
    links = rule_links(anonymous.get("/rules/zone-mortalis/", {"q": "sudden"}).text)
    assert links & deaths == {"/rules/zone-mortalis/sudden-death/"}
    assert "/rules/?q=sudden" in links


@pytest.mark.parametrize("slug", ["terminal-control", "signal-influx", "tertius"])
def test_a_zone_mortalis_mission_or_map_shows_its_board(anonymous, slug):
    response = anonymous.get(f"/rules/zone-mortalis/{slug}/")
    assert '<figure class="mission-map"><svg' in response.text
    assert "a reconstruction" in read(response)


def test_an_entry_shows_its_rulings_and_its_links_both_ways(anonymous):
    text = read(anonymous.get("/rules/hive-war/fortified-position/"))
    assert "Ruling Combat Engineers strike first." in text
    related, linking = text.split("Related rules")[1].split("What links here")
    assert "Wrecking Crew" in related
    assert "Desperate Defence" in linking
    assert "Desperate Defence" not in related


def test_a_section_reads_as_one_page(anonymous):
    response = anonymous.get("/rules/hive-war/sections/weapons/")
    assert "Only that level is hit" in read(response)
    assert "Cover Save is at -1" in read(response)
    assert f"{RULINGS}#cover-modifiers" in rule_links(response.text)


def test_a_mission_page_has_all_that_a_game_needs(anonymous):
    text = read(anonymous.get("/rules/hive-war/desperate-defence/"))
    for words in (
        "4 Battle Turns, then Random Game Length",
        "3 more VP for having them all",
        "Slay the Warlord, 1 VP",
        'up to 12" from their own edge',
        "Reserves come on from its own edge",
        "Winning Ruling Most VP wins.",
    ):
        assert words in text


def test_the_battles_app_can_add_a_panel_to_a_section(anonymous, settings, tmp_path):
    panel = tmp_path / "battles/reference/hive-war-densities.html"
    panel.parent.mkdir(parents=True)
    panel.write_text("<p>Panel for {{ record.name }}</p>")
    templates = copy.deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(tmp_path)
    settings.TEMPLATES = templates
    assert "<p>Panel for Ash</p>" in anonymous.get("/rules/hive-war/ash/").text
    assert "Panel for" not in anonymous.get("/rules/hive-war/collapse/").text


def test_the_rulings_page_says_what_they_are_and_what_can_be_switched(anonymous):
    response = anonymous.get(RULINGS)
    text = read(response)
    assert "unofficial, model-derived readings" in text
    assert text.count("if a battle switches it") == 9
    assert "One of each asset per side." in text
    assert all(f'id="{slug}"' in response.text for slug in pack().rulings)


def test_search_works_as_a_plain_page_and_as_a_fragment(anonymous):
    page = anonymous.get("/rules/", {"q": "turret"})
    fragment = anonymous.get("/rules/", {"q": "turret"}, headers={"HX-Request": "true"})
    assert 'value="turret"' in page.text
    assert "<html" not in fragment.text
    assert "HX-Request" in fragment["Vary"]
    for response in (page, fragment):
        assert f"{RULINGS}#turret-damage" in rule_links(response.text)
        assert "Street by Street" not in read(response)


@pytest.mark.parametrize("query", ['"><script>zzz</script>', "zz\0zz", "z" * 9000])
def test_an_odd_query_finds_nothing_and_stays_text(anonymous, query):
    response = anonymous.get("/rules/", {"q": query})
    assert "Nothing matches" in read(response)
    assert "<script>zzz" not in response.text
    assert "\0" not in response.text


@pytest.mark.browser
def test_searching_as_you_type_on_a_phone(new_page):
    page = new_page(width=360)
    page.goto("/rules/")
    page.get_by_role("searchbox").press_sequentially("snipers n")
    first = page.locator(".hits a").first
    expect(page).to_have_url(re.compile(r"\?q=snipers\+n$"))
    expect(first).to_contain_text("Sniper's Nest")
    expect(page.get_by_role("searchbox")).to_be_focused()

    first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sniper's Nest")
    page.go_back()
    expect(first).to_contain_text("Sniper's Nest")

    page.get_by_role("searchbox").fill("")
    expect(page.get_by_role("heading", name="Urban Stratagems")).to_be_visible()


@pytest.mark.browser
def test_no_page_scrolls_sideways_on_a_phone(new_page):
    page = new_page(width=360)
    widest = ("terrain-types", "automated-turret", "annihilation-protocol", "hit-and-fade", "ash")
    for path in (
        "",
        f"?q={'w' * 100}",
        *(f"hive-war/{slug}/" for slug in (*widest, "rulings", "sections/tables")),
        *(f"zone-mortalis/{slug}" for slug in ("", "terminal-control/", "sections/tables/")),
    ):
        page.goto(f"/rules/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
