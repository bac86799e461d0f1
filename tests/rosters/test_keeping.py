"""History, copies, the archive, shared links, and who may open what."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import GUEST_KEY
from rosters import urls
from rosters.builder.binding.imports import import_roster
from rosters.selectors import rosters_of
from rosters.services.revisions import RUN_OF_EDITS
from rosters.signals import roster_duplicated
from tests.rosters.conftest import fresh, open_unit, set_details, unit_named, url
from tests.rosters.samples import small_rosz, upload

ROUTES = {pattern.name: pattern for pattern in urls.one_roster}
POST_ONLY = {"unit-action", "waive", "step", "share", "archive", "duplicate"}
READ_ONLY = {"edit", "stats", "sheet", "original", "history", "export", "download", "compare"}


def share(client, roster, answer="yes"):
    client.post(url("share", roster), {"shared": answer})
    token = fresh(roster).share_token
    return token and reverse("rosters:shared", args=[token])


def test_a_run_of_edits_is_one_entry_and_a_pause_starts_another(owner, roster):
    open_unit(owner, roster, "Captain")(points=1)
    open_unit(owner, roster, "Carrier")(points=2)
    roster.revisions.update(saved_at=timezone.now() - RUN_OF_EDITS)
    open_unit(owner, roster, "Carrier")(points=3)

    assert [(r.changes, r.points) for r in owner.get(url("history", roster)).context["page"]] == [
        (["Changed Carrier"], 129),
        (["Changed Captain", "Changed Carrier"], 128),
        (["Imported gate-watch.rosz"], 335),
    ]


def test_a_restore_brings_back_the_same_units_and_can_be_undone(owner, roster):
    imported = roster.army
    open_unit(owner, roster, "Captain")(points=1)
    owner.post(url("revision", roster, 1))
    assert fresh(roster).army == imported
    owner.post(url("revision", roster, 2))
    assert (fresh(roster).points, roster.revisions.count()) == (236, 4)


def test_a_duplicate_is_private_separate_and_announced(owner, roster):
    heard = []

    def listen(original, copy, **_):
        heard.append((original, copy))

    share(owner, roster)
    roster_duplicated.connect(listen)
    owner.post(url("duplicate", roster))
    roster_duplicated.disconnect(listen)

    copy = owner.player.rosters.get(name="Gate Watch (copy)")
    assert heard == [(roster, copy)]
    assert (copy.army.units, copy.share_token) == (roster.army.units, "")
    open_unit(owner, copy, "Captain")(points=1)
    assert fresh(roster).points == 335


def test_an_archived_roster_is_put_away_until_it_is_brought_back(owner, anonymous, roster):
    link = share(owner, roster)
    owner.post(url("archive", roster), {"archived": "yes"})
    assert not rosters_of(owner.player) and anonymous.get(link).status_code == 404
    refused = open_unit(owner, roster, "Captain")(notes="keep me")
    assert refused.status_code == 422 and "keep me" in refused.text
    for name in ("edit", "add-unit", "paste-into"):
        page = owner.get(url(name, roster), follow=True).text
        assert "Captain" in page and "Add a unit" not in page and "New unit" not in page
    assert "disabled>Save<" in owner.get(url("details", roster)).text
    assert "disabled>Update the roster<" in owner.get(url("file", roster)).text

    owner.post(url("archive", roster), {"archived": "no"})
    assert list(rosters_of(owner.player)) == [roster]
    assert anonymous.get(link).status_code == 404


def test_saving_the_details_says_so(owner, roster):
    set_details(owner, roster, faction="Watch")
    assert "Saved the roster" in owner.get(url("edit", roster)).text


def test_a_roster_named_after_its_faction_says_the_name_once(owner, roster):
    set_details(owner, roster, name="Watch", faction="Watch")
    for address in (url("stats", roster), reverse("rosters:list")):
        assert owner.get(address).text.count("<bdi>Watch</bdi>") == 1


def test_names_stay_text_on_the_shared_page(owner, anonymous, roster):
    name = '</title><b id="x">Ω</b> & co'
    set_details(owner, roster, name=name, faction=name, allegiance=name)
    open_unit(owner, roster, "Captain")(name=name, role=name, notes=name)
    page = anonymous.get(share(owner, roster)).text
    assert f"<title>{escape(name)} " in page and f"<h1><bdi>{escape(name)}</bdi></h1>" in page
    assert "<b id" not in page


def test_the_shared_page_opens_with_a_list_that_leads_to_each_unit(owner, anonymous, roster):
    page = anonymous.get(share(owner, roster)).text
    for unit in roster.army.units:
        assert page.index(f'href="#stats-{unit.id}"') < page.index(f'id="stats-{unit.id}"')


def test_a_shared_link_reads_and_prints_until_it_is_stopped(owner, anonymous, roster):
    link = share(owner, roster)
    page = anonymous.get(link).text
    assert "Rivet gun" in page and roster.public_id not in page and "oadout" not in page
    assert anonymous.get(f"{link}sheet/").status_code in (200, 202)

    share(owner, roster, "no")
    assert share(owner, roster) != link
    assert anonymous.get(link).status_code == anonymous.get(f"{link}sheet/").status_code == 404


def test_a_rosters_own_id_is_no_shared_link(anonymous, roster):
    assert anonymous.get(reverse("rosters:shared", args=[roster.public_id])).status_code == 404


@pytest.mark.parametrize("name", ROUTES)
def test_only_the_owner_reaches_a_rosters_routes(
    owner, opponent, stranger, anonymous, roster, name
):
    known = {"unit_id": unit_named(roster, "Captain").id, "number": 1, "kind": "rosz"}
    address = url(name, roster, *(known[key] for key in ROUTES[name].pattern.converters))
    share(owner, roster)
    methods = ["get"] * (name not in POST_ONLY) + ["post"] * (name not in READ_ONLY)
    for method in methods:
        assert getattr(opponent, method)(address).status_code == 404
        assert getattr(stranger, method)(address).status_code == 404
        assert "sign-in" in getattr(anonymous, method)(address).url
    assert (roster.revisions.count(), fresh(roster).archived) == (1, False)
    for method in methods:
        assert getattr(owner, method)(address).status_code in (200, 202, 302, 422)
    if name in POST_ONLY:
        assert owner.get(address).status_code == 405


@pytest.mark.parametrize("name", ["list", "import", "new", "paste"])
def test_the_ways_in_need_signing_in_and_show_nobody_elses(stranger, anonymous, roster, name):
    address = reverse(f"rosters:{name}")
    page = stranger.get(address)
    assert page.status_code == 200 and roster.name not in page.text
    assert "sign-in" in anonymous.get(address).url


def test_a_guest_edits_their_roster_but_starts_none_here(db):
    guest, client = Player.objects.create(name="Guest", return_token="token"), Client()
    session = client.session
    session[GUEST_KEY] = guest.return_token
    session.save()
    roster = import_roster(owner=guest, filename="", data=small_rosz())

    open_unit(client, roster, "Captain")(points=1)

    assert "236 points" in client.get(reverse("rosters:list")).text
    for address in (reverse("rosters:import"), reverse("rosters:new"), url("duplicate", roster)):
        assert "sign-in" in client.post(address, {"file": upload(), "name": "x"}).url
    assert guest.rosters.count() == 1


def test_a_write_needs_its_csrf_token(owner, roster):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = owner.cookies
    assert strict.post(url("archive", roster), {"archived": "yes"}).status_code == 403


def test_the_list_loads_no_trees_and_no_more_queries_for_more_rosters(owner, roster):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            owner.get(reverse("rosters:list"))
        return [query["sql"] for query in captured]

    queries()
    few = queries()
    newest = import_roster(owner=owner.player, filename="", data=small_rosz())
    assert len(queries()) == len(few) and "rosters_revision" not in "".join(few)
    assert list(rosters_of(owner.player)) == [newest, roster]
