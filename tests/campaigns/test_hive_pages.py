"""The hive's pages, through their routes."""

import re
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.hive.services import raise_hive
from battles.campaigns.ledger import war_of
from battles.campaigns.results.services import enter_result
from battles.campaigns.writing import organising
from tests.campaigns.club import campaign_of, table


@pytest.fixture
def campaign(owner, opponent):
    made = campaign_of(owner.player, players=[opponent.player], names=1)
    raise_hive(made, "test", "small")
    return made


@pytest.fixture
def street(campaign):
    return campaign.districts.filter(theatre="hive-war", first_holder=None).first()


def url(campaign, name, *args):
    return reverse(f"campaigns:{name}", args=[campaign.public_id, *args])


def fight(campaign, district, winner, round=1):
    fixture = table(campaign, *campaign.members.all(), district=district, round=round)
    with organising(campaign, campaign.organisers.get()) as writer:
        enter_result(writer, fixture, winner)


def words_on_map(response):
    def visible(node):
        if node.get("display") != "none":
            yield from [node.text] if node.tag.endswith("text") else []
            for child in node:
                yield from visible(child)

    svg = re.search(r'class="hive-plate">(<svg.*?</svg>)', response.text, re.S)[1]
    return list(visible(ElementTree.fromstring(svg)))


def answers(district, **changes):
    return {
        "action": "edit",
        "version": district.version,
        "name": district.name,
        "kind": f"{district.theatre}/{district.kind}",
        "first_level": 0,
        "neighbours": [each.pk for each in district.neighbours.all()],
    } | changes


def test_the_map_shows_each_round_without_a_script(campaign, street, anonymous):
    fight(campaign, street, "A")
    fight(campaign, street, "B", round=2)
    start = campaign.districts.filter(first_holder__name="Loyalist").count()
    for asked, caption, gains in (
        ("0", "BEFORE THE WAR", (0, 0)),
        ("1", "ROUND 1", (1, 0)),
        ("nonsense", "ROUND 2", (0, 1)),
    ):
        words = words_on_map(anonymous.get(url(campaign, "hive"), {"round": asked}))
        assert caption in words
        held = [int(words[words.index(name) + 1]) for name in ("Loyalist", "Traitor")]
        assert held == [start + gain for gain in gains]


def test_more_battles_cost_no_more_queries(campaign, street, anonymous):
    counts = []
    for number in (1, 2):
        fight(campaign, street, "A", round=number)
        with CaptureQueriesContext(connection) as queries:
            anonymous.get(url(campaign, "hive"))
            anonymous.get(url(campaign, "district", street.pk))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_district_shows_its_battlefield_and_battles(campaign, street, anonymous):
    fight(campaign, street, "A")
    page = anonymous.get(url(campaign, "district", street.pk)).text
    assert f"The battlefield in {street.name}" in page
    assert "Opponent won" in page
    assert 'class="faction faction-' in page and 'faction-"' not in page
    assert all(each.name in page for each in street.neighbours.all())
    tunnels = campaign.districts.exclude(above=None).first()
    assert "These tunnels run under" in anonymous.get(url(campaign, "district", tunnels.pk)).text


def test_an_organiser_edits_a_district_once(campaign, street, owner):
    far = campaign.districts.exclude(neighbours=street).exclude(pk=street.pk).last()
    sent = answers(street, name="<i>Ours", bonus="asset-point", first_level=1, neighbours=[far.pk])
    address = url(campaign, "edit-district", street.pk)
    assert owner.post(address, sent).status_code == 302
    street.refresh_from_db()
    assert (street.name, street.bonus, street.first_level) == ("<i>Ours", "asset-point", 1)
    assert list(street.neighbours.all()) == [far]
    assert {"<i>Ours", "Passage", "No way through"} <= set(
        words_on_map(owner.get(url(campaign, "hive")))
    )
    stale = owner.post(address, sent | {"name": "Late"})
    assert stale.status_code == 409
    assert 'value="Late"' in stale.text


def test_bad_edits_are_refused_with_a_reason(campaign, street, owner):
    other = campaign.districts.exclude(pk=street.pk).first()
    table(campaign, *campaign.members.all(), district=street)
    for changes, reason in (
        ({"name": other.name.upper()}, "already called"),
        ({"name": ""}, "required"),
        ({"bonus": "choice-of-zone"}, "means nothing"),
        ({"above": other.pk}, "no tunnels"),
        ({"neighbours": []}, "needs a neighbour"),
        ({"neighbours": [street.pk]}, "valid choice"),
        ({"kind": "zone-mortalis/fortress", "first_level": 1}, "no such level"),
        ({"kind": "zone-mortalis/fortress"}, "waiting to fight"),
    ):
        response = owner.post(url(campaign, "edit-district", street.pk), answers(street, **changes))
        assert (response.status_code, reason in response.text) == (422, True), changes
    street.refresh_from_db()
    assert street.version == 1


def test_a_handover_needs_a_reason(campaign, street, owner):
    faction, address = campaign.factions.last(), url(campaign, "edit-district", street.pk)
    sent = {"action": "hand", "faction": faction.pk}
    assert owner.post(address, sent).status_code == 422
    assert owner.post(address, sent | {"reason": "A revolt"}).status_code == 302
    assert war_of(campaign).districts[street.pk].holder == faction.pk


def test_a_hive_is_replaced_only_until_a_table_names_a_district(campaign, street, owner):
    address, sent = url(campaign, "edit-hive"), {"action": "raise", "size": "large"}
    table(campaign, *campaign.members.all(), district=street, state="cancelled")
    assert owner.post(address, sent).status_code == 302
    assert campaign.districts.count() == 36
    table(campaign, *campaign.members.all(), district=campaign.districts.first())
    assert owner.post(address, sent | {"size": "small"}).status_code == 422
    assert campaign.districts.count() == 36
    owner.post(address, {"action": "name", "hive_name": "Our Hive"})
    assert "OUR HIVE" in words_on_map(owner.get(url(campaign, "hive")))


def test_a_campaign_with_no_hive_can_gain_one_if_its_game_has_districts(owner):
    other_game = campaign_of(owner.player, theatres=["hostile-battlefields"])
    assert "Raise a hive" not in owner.get(url(other_game, "hive")).text
    campaign = campaign_of(owner.player, theatres=["hive-war"])
    assert "Raise a hive" in owner.get(url(campaign, "hive")).text
    owner.post(url(campaign, "edit-hive"), {"action": "raise", "size": "small"})
    assert [each.theatre for each in campaign.districts.all()] == ["hive-war"] * 12


def test_only_organisers_edit_and_a_private_hive_is_hidden(campaign, street, opponent, stranger):
    for address in (url(campaign, "edit-hive"), url(campaign, "edit-district", street.pk)):
        assert opponent.post(address, answers(street)).status_code == 404
    campaign.visibility = "private"
    campaign.save()
    for address in (url(campaign, "hive"), url(campaign, "district", street.pk)):
        assert (opponent.get(address).status_code, stranger.get(address).status_code) == (200, 404)


@pytest.mark.browser
def test_the_slider_replays_the_war(campaign, street, new_page):
    fight(campaign, street, "A")
    page = new_page(width=360)
    page.goto(url(campaign, "hive"))
    row = page.locator(".districts a", has_text=street.name)
    assert "Loyalist" in row.inner_text()
    page.get_by_label("Round to show").fill("0")
    assert "Unclaimed" in row.inner_text()
    assert page.locator("svg text", has_text="BEFORE THE WAR").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Replay").click()
    page.locator("svg text", has_text="ROUND 1").wait_for()
    page.locator(f'svg a[aria-label="{street.name}"]').click()
    page.get_by_role("heading", name=street.name).wait_for()
