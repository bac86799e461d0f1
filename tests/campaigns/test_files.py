import csv
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.files import services
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Fixture
from battles.campaigns.results.services import enter_result
from battles.campaigns.writing import organising
from battles.theatres.hive_war.models import Setup
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused
from tests.campaigns.club import campaign_of, table

FILE = """Player,Faction
Zoë,Loyalist
Ann,Traitor

Round,Date,Player A,Player B,Result,Score,Mission
1,2026-03-14,Zoë,Ann,W,12-8,Street by Street
1,2026-03-14,Zoë,Ann,W,12-8,
1,,Owner,Bye,,,
2,,Owner & Zoë,Ann & Example 1,Draw,,Sector Sweep
4,,Owner,Ann,A forfeited,,
"""


@pytest.fixture
def campaign(owner):
    return campaign_of(owner.player, players=[owner.player], names=1)


def url(campaign, name="files", *args):
    return reverse(f"campaigns:{name}", args=[campaign.public_id, *args])


def preview(client, campaign, data):
    file = SimpleUploadedFile("club.csv", data.encode() if isinstance(data, str) else data)
    return client.post(url(campaign), {"file": file})


def fields(page):
    return dict(re.findall(r'name="(write_key|name|data|import)" value="([^"]*)"', page.text))


def bring(client, campaign, data):
    return client.post(url(campaign), fields(preview(client, campaign, data)), follow=True)


def points(campaign):
    war = war_of(campaign)
    return {str(member): war.members[member.pk].points for member in campaign.members.all()}


def test_a_preview_writes_nothing_and_the_import_writes_it_once(owner, campaign):
    page = preview(owner, campaign, FILE)
    assert "This adds 2 players and 5 results" in page.text
    assert "gains round 4" in page.text
    assert (campaign.members.count(), campaign.fixtures.count()) == (2, 0)
    for _ in range(2):
        assert owner.post(url(campaign), fields(page)).status_code == 302
    assert points(campaign) == {"Owner": 4, "Example 1": 1, "Zoë": 7, "Ann": 4}
    assert campaign.fixtures.get(round__number=2).battle.theatre == "zone-mortalis"

    respelt = FILE.replace(",", ";").replace("Zoë", "ZOE").replace("2026-03-14", "14.3.2026")
    kinds = ("results", "players", "standings")
    exported = {kind: owner.get(url(campaign, "export-table", kind)).content for kind in kinds}
    for again in (FILE, respelt, *exported.values()):
        assert "There is nothing to add" in preview(owner, campaign, again).text

    elsewhere = campaign_of(owner.player)
    bring(owner, elsewhere, exported["players"])
    bring(owner, elsewhere, exported["results"])
    assert points(elsewhere) == points(campaign)


def test_an_import_takes_the_same_queries_however_many_results_it_has(owner):
    def count(games):
        campaign = campaign_of(owner.player, names=2)
        rows = "".join(f"1,Example 1,Example 2,{n + 1}-0\n" for n in range(games))
        sent = fields(preview(owner, campaign, f"Round,Player,Opponent,Score\n{rows}"))
        with CaptureQueriesContext(connection) as queries:
            owner.post(url(campaign), sent)
        assert points(campaign) == {"Example 1": 3 * games, "Example 2": 0}
        assert [each.table for each in campaign.fixtures.all()] == list(range(1, games + 1))
        return len(queries)

    assert count(2) == count(20)


def test_each_imported_battle_worsens_its_district(owner):
    campaign = campaign_of(owner.player, names=2)
    campaign.districts.create(name="Kiln", kind="streets", theatre="hive-war")
    rows = "".join(f"{n},Example 1,Example 2,1-0,Kiln\n" for n in (1, 2, 3))
    bring(owner, campaign, f"Round,Player,Opponent,Score,District\n{rows}")
    setups = Setup.objects.order_by("battle")
    assert [each.density for each in setups] == ["ash", "rubble", "inferno"]
    assert all("density" in each.battle.part_of["fixed"] for each in setups)


def test_a_row_fills_its_table_and_stays_imported_after_a_correction(owner, campaign):
    fixture = table(campaign, *campaign.members.all())
    data = "Round,Player,Opponent,Score\n1,Example 1,Owner,9-2"
    bring(owner, campaign, data)
    result = Fixture.objects.get().battle.results.get()
    assert (result.winner, result.score_a, result.score_b) == ("B", 2, 9)
    fixture.refresh_from_db()
    with organising(campaign, owner.player) as writer:
        enter_result(writer, fixture, "draw", reason="Miscounted.")
    assert "There is nothing to add" in preview(owner, campaign, data).text


def test_questions_are_answered_before_anything_can_be_imported(owner, campaign):
    page = preview(owner, campaign, "Round,Date,Player,Opponent,Result\n1,3/4/26,Owner,Example 1,W")
    assert "import" not in fields(page)
    answer = {page.context["plan"].questions[0].key: "mdy"}
    page = owner.post(url(campaign), fields(page) | answer)
    changed = dict.fromkeys(answer, "dmy")
    assert owner.post(url(campaign), fields(page) | changed).status_code == 409
    owner.post(url(campaign), fields(page) | answer)
    assert str(Fixture.objects.get().date) == "2026-03-04"


def test_a_bad_file_or_a_refused_row_imports_nothing(owner, campaign, monkeypatch):
    page = preview(owner, campaign, FILE + "1,soon,Owner,Ann,W,,")
    assert (page.status_code, "Row 11: “soon” is not a date" in page.text) == (422, True)
    assert "Choose a file" in owner.post(url(campaign)).text

    def refuse(*args):
        raise Refused("No.")

    monkeypatch.setattr(services.Rulings, "add", refuse)
    assert "Row 6: No. Nothing was imported." in bring(owner, campaign, FILE).text
    assert (campaign.members.count(), campaign.rounds.count(), Fixture.objects.count()) == (2, 3, 0)


def test_no_exported_cell_can_run_and_each_still_names_its_player(owner, campaign):
    for name in ("=1+1", "+Ann", "-Bob", "@Cy", "Dee;=2+2", "Owner"):
        last = campaign.members.create(player=Player.objects.create(name=name))
        table(campaign, last)
    for kind in ("players", "results", "standings"):
        data = owner.get(url(campaign, "export-table", kind)).content
        for delimiter in ",;":
            rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
            assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
        assert b"'=1+1" in data
        assert "There is nothing to add" in preview(owner, campaign, data).text


def test_the_json_holds_the_campaign_and_no_token(owner, campaign):
    bring(owner, campaign, FILE)
    response = owner.get(url(campaign, "export"))
    document = response.json()
    assert (document["format"], len(document["players"]), len(document["fixtures"])) == (1, 4, 5)
    assert document["fixtures"][0]["results"][0]["score_a"] == 12
    assert document["standings"]["players"][0]["points"] == 7
    tokens = {campaign.public_id, campaign.invite_token}
    tokens.update(*campaign.members.values_list("claim_token", "feed_token"))
    tokens.update(*campaign.fixtures.values_list("battle__public_id", "battle__watch_token"))
    assert not [token for token in tokens if token and token in response.text]


def test_files_are_for_organisers(owner, opponent):
    campaign = campaign_of(owner.player, players=[opponent.player])
    for address in (
        url(campaign),
        url(campaign, "export"),
        url(campaign, "export-table", "template"),
    ):
        assert (owner.get(address).status_code, opponent.get(address).status_code) == (200, 404)
    assert preview(opponent, campaign, FILE).status_code == 404
