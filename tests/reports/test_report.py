import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from battles.access import Viewer
from battles.models import Event, Result
from battles.reports.album import album_of
from battles.reports.charts import bar_chart, line_chart
from battles.reports.report import LOG_END, LOG_START, report_sheet
from battles.reports.story import Series
from hivewar_site.pdf.render import render_sheet
from rulesdata.hive_war.pack import pack
from tests import pdf_tools
from tests.battles.tabletop import field, join, open_battle, text_of, watch_url
from tests.reports.helpers import confirm, upload


@pytest.fixture
def a(owner):
    return open_battle(owner, mission="the-vital-ground")


def fight(a):
    a.play("start", ruins=3)
    a.play("occupy", turn=1, ruin=1, holder="A")
    a.play("occupy", turn=1, ruin=2, holder="contested")
    for turn in (1, 2):
        a.play("end-turn", turn=turn)
    a.play("concede", turn=3, side="B")


def report_tracked(a):
    sent = a.post("report-tracked", seen=field(a.get("hive_war:play"), "seen"))
    assert sent.status_code == 302


def everywhere(a, b, anonymous):
    for name in ("story", "story-sheet"):
        yield text_of(anonymous.get(watch_url(a, name), {"format": "html"}))
        yield from (text_of(seat.get(name, format="html")) for seat in (a, b))


def test_secrets_open_only_when_the_result_is_confirmed(a, b, anonymous):
    a.aim(a.pick("booby-traps")[0], note="Under the stairs")
    b.aim(b.pick("demolition")[0], "2", "By the north door")
    a.commit()
    b.commit()
    fight(a)
    report_tracked(a)
    for words in everywhere(a, b, anonymous):
        assert "Battle report so far" in words
        assert not re.search(r"Under the stairs|north door|Demolition\W+[Rr]uin 2", words)
    confirm(b)
    for words in everywhere(a, b, anonymous):
        assert "Booby Traps. Under the stairs." in words
        assert "Demolition. Ruin 2; By the north door." in words


def test_a_secret_kept_on_paper_is_listed_from_its_reveal(a, b):
    (bunker,) = a.pick("command-bunker")
    a.commit()
    b.commit()
    a.play("start", ruins=3)
    a.play("reveal", turn=1, side="A", pick=bunker, **{"ruins[]": [3]})
    a.report("A")
    confirm(b)
    assert "Command Bunker. Ruin 3." in text_of(a.get("story"))


def test_it_explains_the_score_and_follows_the_ruins(a, b):
    fight(a)
    page = a.get("story")
    report, score = page.context["report"], a.view.theatre.score(a.view)
    assert score.lines
    assert all(line.reason in text_of(page) for line in score.lines)
    assert report.turns[-1].totals == score.totals
    assert (report.headline, report.verdict) == ("Owner wins", score.verdict)
    assert [chart.title for chart in report.charts] == ["Victory Points by turn", "Ruins Occupied"]
    first_turn = [(cells[0].letter, cells[0].words) for _, cells in report.story.board.rows]
    assert first_turn == [("A", ""), ("", "Contested"), ("", "–")]
    assert "Side A took ruin 1. Ruin 2 became contested." in text_of(page)


def test_a_stored_score_wins_until_the_log_overtakes_it(a, b):
    fight(a)
    report_tracked(a)
    result = Result.objects.get()
    result.tracked["lines"][0]["reason"] = "As it was scored then"
    result.save()
    assert "As it was scored then" in text_of(a.get("story"))
    a.play("occupy", turn=1, ruin=3, holder="B")
    assert "As it was scored then" not in text_of(a.get("story"))


@pytest.mark.parametrize(("scores", "charts"), [({"score_a": 2, "score_b": 7}, 1), ({}, 0)])
def test_a_typed_result_has_bars_if_it_has_scores(a, b, scores, charts):
    a.report("B", **scores)
    report = a.get("story").context["report"]
    assert (report.headline, len(report.charts)) == ("Opponent wins", charts)
    assert report.standing == "Typed in by Owner, and not yet confirmed."
    assert "The log" not in report_sheet(replace(a.view, entries=()), report.album).body


@pytest.mark.parametrize("mission", pack().missions)
def test_every_mission_has_a_report_before_and_during_play(owner, mission):
    a = open_battle(owner, mission=mission, attacker="A")
    assert "Not yet begun" in text_of(a.get("story"))
    a.play("start", ruins=2, attacker_units=4, from_turn=2, **{"defender_ruins[]": [1]})
    words = text_of(a.get("story"))
    assert "so far Turn 2" in words
    assert ("Units out by the Exit edge" in words) is (mission == "the-gauntlet")


def test_the_pdf_has_its_photos_and_stays_short_for_a_huge_log(a, stored):
    guest = join(a)
    fight(a)
    upload(guest, caption="Smoke over the yard")
    Event.objects.bulk_create(
        Event(battle=a.battle, kind="note", side="A", actor=a.client.player, data={"text": f"n{n}"})
        for n in range(3000)
    )
    view = a.view
    pdf = render_sheet(report_sheet(view, album_of(Viewer(a.battle, "key"), embed=True), "letter"))
    words = pdf_tools.text_of(pdf)
    assert pdf_tools.page_count(pdf) <= 6
    assert f"{len(view.entries) - LOG_START - LOG_END:,} more lines" in words
    assert all(each in words for each in ("started the battle", "n2999", "Smoke over the yard"))
    assert any(page.images for page in PdfReader(io.BytesIO(pdf)).pages)
    assert pdf_tools.smallest_font_size(pdf) >= 8
    assert pdf_tools.text_outside_margins(pdf) == {}


@pytest.mark.parametrize("values", [(0,), (0, 0), (0, -3, 1), (0, 5, 99), (0, 2875, 104_000)])
def test_a_chart_stays_in_its_box_and_needs_no_colour(values):
    svg = line_chart(Series("VP", tuple("xyz"[: len(values)]), {"A": values, "B": values[::-1]}))
    assert all(0 < float(y) < 150 for y in re.findall(r' c?y="([^"]+)"', svg))
    assert svg.count("<rect") == svg.count("<circle") == len(values)
    assert svg.count("stroke-dasharray") == 1
    assert "Side A 0, side B 0" in bar_chart("VP", (0, 0))
