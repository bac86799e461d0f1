"""Rendering is slow, so each PDF is made once and one test asks everything of it."""

import re

import pypdfium2
import pytest
from django.urls import reverse

from battles.campaigns.sheets.book import book_sheet
from battles.campaigns.sheets.dispatch import dispatch_sheet, poster_sheet
from battles.models import Battle
from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.kinds import JobFailed
from hivewar_site.jobs.models import Job
from hivewar_site.pdf import binder, cache
from hivewar_site.pdf.document import page_css
from hivewar_site.pdf.render import render_sheet
from tests import pdf_tools
from tests.campaigns.club import campaign_of, table
from tests.campaigns.season import season_of
from tests.pdf_tools import squeezed

LETTER = (216, 279)
MARKUP = "<b>Ash</b> & fire"


def url(name, campaign, *args):
    return reverse(f"campaigns:{name}", args=[campaign.public_id, *args])


def sound_pages(pdf, size):
    """Each page's text, once the things that hold for every print are checked."""
    pages = pdf_tools.page_texts(pdf)
    assert set(pdf_tools.page_sizes(pdf)) == {size}
    assert pdf_tools.smallest_font_size(pdf) >= 8
    assert not pdf_tools.text_outside_margins(pdf)
    pdf_tools.tags_of(pdf)
    assert all(f"page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
    return [squeezed(page) for page in pages]


def test_a_dozen_players_dispatch_is_one_page(owner):
    club = season_of(owner.player, played=1, name=MARKUP)
    club.factions.filter(position=1).update(name="The Sworn Brotherhood of the Lower Wards")
    round = club.rounds.get(number=2)
    pdf = render_sheet(dispatch_sheet(club, round, "letter"))
    (page,) = sound_pages(pdf, LETTER)
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    heights = [
        text.get_charbox(text.search(words, match_case=True).get_next()[0])[1]
        for words in ("FACTIONS", "Ranked by campaign", "A toothed line", "PAIRINGS")
    ]
    assert heights == sorted(heights, reverse=True)
    for each in (MARKUP, *club.districts.all()):
        assert squeezed(str(each)) in page
    for member in club.members.all():
        assert page.count(squeezed(str(member))) >= 2


def test_a_dispatch_for_64_names_everyone_in_the_pairings_and_the_standings(owner):
    club = campaign_of(owner.player, names=64)
    members = list(club.members.all())
    for a, b in zip(members[::2], members[1::2], strict=True):
        table(club, a, b)
    pdf = render_sheet(dispatch_sheet(club, club.rounds.first(), "a4"))
    assert len(sound_pages(pdf, (210, 297))) <= 3
    assert all(pdf_tools.text_of(pdf).count(f"{member} ") == 2 for member in members)


def test_the_poster_fills_one_large_page(owner):
    club = season_of(owner.player, names=2, played=0, hive="small")
    (page,) = sound_pages(render_sheet(poster_sheet(club, "letter")), (279, 432))
    assert "frontline" in page
    assert "testwar" in page
    assert "size:a3" in page_css(poster_sheet(club, "a4"))


def test_the_book_tells_the_whole_war(owner):
    club = season_of(owner.player, names=4, played=1, hive="small")
    club.deeds.create(kind="post", by=owner.player, round_number=1, title="Night", text=MARKUP)
    club.ended = True
    pdf = render_sheet(book_sheet(club, "letter"))
    pages = sound_pages(pdf, LETTER)
    chapters = {title: page for level, title, page in pdf_tools.outline(pdf) if level == 1}
    assert chapters["The hive at the end"] == 2
    assert "4players·2battles" in pages[0]
    assert "2battlesfought" in pages[chapters["The war, round by round"] - 1]
    assert squeezed(MARKUP) in pages[chapters["The chronicle"] - 1]
    assert "campaignrules" in pages[-1]


def test_a_campaign_with_nothing_in_it_still_prints(owner):
    club = campaign_of(owner.player, rounds=1)
    for address in (url("book", club), url("dispatch", club, 1)):
        assert "Test War" in owner.get(address, {"format": "html"}).text
    assert "poster" not in owner.get(url("prints", club)).text
    for address in (url("poster", club), url("dispatch", club, 2), url("round-prints", club, 2)):
        assert owner.get(address).status_code == 404
    assert "No table in that round" in owner.get(url("briefings", club, 1), follow=True).text


def test_access_is_checked_before_the_cache(owner, stranger, anonymous, monkeypatch):
    club = season_of(owner.player, names=2, played=0, hive="small", visibility="private")
    owner.post(url("open-round", club, 1))
    monkeypatch.setattr(cache, "read", lambda key: b"%PDF cached")
    for route in (("poster",), ("book",), ("dispatch", 1), ("briefings", 1)):
        address = url(route[0], club, *route[1:])
        assert owner.get(address).content == b"%PDF cached"
        assert stranger.get(address).status_code == 404
        assert anonymous.get(address).status_code == 302


@pytest.fixture
def evening(owner, opponent):
    """A table in each theatre, a bye and a forfeit. Owner organises, and Opponent plays."""
    club = campaign_of(owner.player, players=[opponent.player], names=6)
    a, b, c, d, e, f, g = club.members.all()
    table(club, a, b)
    table(club, c, d, theatre="zone-mortalis")
    table(club, e, f, state="forfeited", forfeited_by="A")
    table(club, g)
    return club


def test_only_an_organiser_opens_a_round_and_twice_adds_nothing(evening, owner, opponent):
    assert opponent.post(url("open-round", evening, 1)).status_code == 404
    assert "2 tables are not open yet" in owner.get(url("prints", evening)).text
    for _ in range(2):
        assert owner.post(url("open-round", evening, 1)).url.startswith(
            url("briefings", evening, 1)
        )
    assert Battle.objects.count() == 2


def test_a_table_that_cannot_open_is_named_and_the_rest_open(evening, owner):
    evening.fixtures.filter(table=1).update(theatre="")
    page = owner.post(url("open-round", evening, 1), follow=True).text
    assert "Table 1: That table has no theatre yet" in page
    assert "Print 1 briefing<" in page


def test_with_htmx_a_round_opens_in_steps_that_show_progress(evening, owner, monkeypatch):
    monkeypatch.setattr("battles.campaigns.sheets.views.TABLES_A_STEP", 1)
    evening.fixtures.filter(table=1).update(theatre="")
    address, htmx = url("open-round", evening, 1), {"HX-Request": "true"}
    first = owner.post(address, headers=htmx).text
    assert ("Opening the tables: 1 of 2" in first, Battle.objects.count()) == (True, 0)
    sent = dict(re.findall(r'name="(tried|refused)" value="([^"]*)"', first))
    page = owner.get(owner.post(address, sent, headers=htmx)["HX-Redirect"]).text
    assert page.count("Table 1: That table has no theatre yet") == 1
    assert "Print 1 briefing<" in page


def test_briefings_are_bound_table_by_table(evening, owner, opponent, monkeypatch):
    monkeypatch.setattr(worker, "wait_for", lambda job, seconds: job)
    monkeypatch.setattr(worker.Worker, "wake", lambda self: None)
    owner.post(url("open-round", evening, 1))
    address = url("briefings", evening, 1)
    assert opponent.get(address).status_code == 202
    job, pages = queue.claim(binder.KIND), []

    def report(percent, step):
        queue.report(job, percent, step)
        pages.append(opponent.get(address).text)

    queue.finish(job, binder.bind(job.payload, report))
    assert "Printing table 1 of 2" in pages[0]
    assert "Printing table 2 of 2" in pages[1]
    pdf = opponent.get(address).content
    assert pdf_tools.outline(pdf) == [
        (1, "Table 1: Opponent v Example 1", 1),
        (1, "Table 2: Example 2 v Example 3", 3),
    ]
    assert "Table 2 · Round 1" in pdf_tools.page_texts(pdf)[3]
    tags = pdf_tools.tags_of(pdf)
    assert tags.count(("H1", "")) >= 2
    assert [kind for kind, _ in tags].count("Figure") >= 2
    # A player gets the very file that someone with no seat does.
    assert owner.get(address).content == pdf
    assert binder.bind(job.payload, lambda percent, step: None) == {"rendered": 0}


def test_a_binder_that_failed_says_so_once(evening, owner, monkeypatch):
    monkeypatch.setattr(worker, "wait_for", lambda job, seconds: job)
    owner.post(url("open-round", evening, 1))
    address = url("briefings", evening, 1) + "?paper=letter"
    owner.get(address)
    queue.fail(queue.claim(binder.KIND), JobFailed("timeout", "It took too long."))
    assert "It took too long." in owner.get(address).text
    assert owner.get(address).status_code == 202
    assert Job.objects.get().state == Job.State.QUEUED
