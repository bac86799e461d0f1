"""A table's page, the round's screen, and the same results on the battle's own pages."""

import datetime
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.ledger import war_of
from battles.campaigns.records.chronicle import chronicle_of
from battles.campaigns.results import news
from battles.models import Battle, Result
from battles.reports.record import record_of
from battles.services.acting import Actor
from battles.services.arranged import keep_seat
from battles.theatres.base import theatres
from battles.visibility import view_of
from tests.battles.tabletop import Seat, field, text_of, watch_url
from tests.campaigns.club import campaign_of, table
from tests.campaigns.night import Desk, district
from tests.conftest import make_account


class Club:
    def __init__(self, owner, opponent):
        self.organiser = make_account("Organiser")
        self.campaign = campaign_of(
            self.organiser.player, players=[owner.player, opponent.player], names=6
        )
        self.members = list(self.campaign.members.all())
        self.where = district(self.campaign, holder=self.members[1].faction)
        self.fixture = table(
            self.campaign, *self.members[:2], district=self.where, mission="street-by-street"
        )
        self.a, self.b, self.boss = (
            Desk(each, self.fixture) for each in (owner, opponent, self.organiser)
        )

    def points(self):
        members = war_of(self.campaign).members
        return [members[each.pk].points for each in self.members[:2]]


@pytest.fixture
def club(owner, opponent):
    return Club(owner, opponent)


def seat_at(desk, letter):
    desk.client.post(desk.url("open"))
    return Seat(desk.client, desk.table.fixture.battle, letter)


def let_time_pass(hours):
    for result in Result.objects.exclude(confirms_at=None):
        result.confirms_at -= datetime.timedelta(hours=hours)
        result.save()


def test_a_typed_result_counts_once_the_other_side_confirms(club):
    ruins = club.a.ruins()
    club.a.report("A", score_a=7, score_b=3, fallen=ruins[:2])
    assert club.a.answer().status_code == 422
    assert club.points() == [0, 0]
    page = text_of(club.b.page())
    assert "Owner wins , 7–3" in page
    assert re.search(r"Fell: [^.]*Ruin 1\), [^.]*Ruin 2\) Reported by Owner", page)
    assert "it confirms itself on" in page
    club.b.answer()
    assert club.points() == [3, 0]
    assert war_of(club.campaign).districts[club.where.pk].fallen == set(ruins[:2])
    assert club.b.ruins() == ruins


@pytest.mark.parametrize("bad", [{"score_b": ""}, {"fallen": "nothing"}, {"seen": "old"}])
def test_a_refused_report_keeps_what_was_typed(club, bad):
    response = club.a.report("B", **{"score_a": 41, "score_b": 2} | bad)
    assert response.status_code in (409, 422)
    assert field(response, "score_a") == "41"
    assert not Battle.objects.exists()


def test_only_its_players_report_and_only_organisers_rule(club, stranger):
    assert club.boss.report("A").status_code == 422
    assert club.a.give("A").status_code == 404
    assert Desk(stranger, club.fixture).report("A").status_code == 404
    club.a.report("A")
    battle = club.a.table.fixture.battle
    for page in (club.boss.page(), Desk(stranger, club.fixture).page()):
        assert battle.watch_token in page.text
        assert battle.public_id not in page.text


def test_in_doubles_anyone_of_the_other_side_answers(club, stranger):
    third = club.campaign.members.create(player=stranger.player)
    fourth = club.campaign.members.create(player=club.organiser.player)
    doubles = table(club.campaign, [club.members[0], third], [club.members[1], fourth])
    Desk(club.a.client, doubles).report("B")
    assert Desk(stranger, doubles).answer().status_code == 422
    Desk(club.organiser, doubles).answer()
    assert club.points() == [0, 3]


@pytest.mark.parametrize("page", ["table", "battle", "home"])
def test_an_undisputed_report_confirms_itself_after_48_hours(club, page):
    club.a.report("A")
    battle = club.a.table.fixture.battle
    url = {"table": club.a.url("table"), "battle": battle.get_absolute_url(), "home": "/"}[page]
    let_time_pass(47.9)
    club.a.client.get(url)
    assert club.points() == [0, 0]
    let_time_pass(0.2)
    club.a.client.get(url)
    assert club.points() == [3, 0]
    assert "it confirmed itself" in text_of(club.b.page())
    assert club.b.answer(objection="Too late").status_code == 409


def test_nobody_confirms_their_own_report_through_a_seat_that_they_keep(club):
    desk = Desk(club.b.client, table(club.campaign, club.members[2], club.members[1]))
    seat = seat_at(desk, "B")
    kept, own = seat.battle.seats.all()
    keep_seat(actor=Actor(seat.battle.pk, own.player, own.pk), invite_token=kept.invite_token)
    seat.report("B")
    assert desk.table.last.reported_by == "B"
    assert "Confirm as" not in text_of(seat.get("result"))
    assert seat.post("answer-result", result=desk.table.last.public_id).status_code == 422
    assert desk.answer().status_code == 422
    Desk(club.organiser, desk.fixture).rule("accept")
    assert club.points() == [0, 3]


def test_an_organiser_settles_voids_and_reinstates_with_reasons(club):
    ruin = club.a.ruins()[0]
    club.a.report("A")
    club.b.answer(objection="I held <b>three</b>")
    assert "I held <b>three</b>" in text_of(club.boss.page())
    assert club.boss.give("B").status_code == 422
    club.boss.give("B", fallen=[ruin], reason="Counted again")
    assert club.a.report("A").status_code == 422
    assert club.boss.rule("void").status_code == 422
    club.boss.rule("void", "Wrong lists")
    assert club.points() == [0, 0]
    club.boss.rule("reinstate", "The lists were right")
    assert club.points() == [0, 3]
    assert club.boss.table.standing.fallen == [ruin]
    reasons = [entry.text for entry in chronicle_of(club.campaign)]
    assert reasons[:3] == ["The lists were right", "Wrong lists", "Counted again"]


def test_a_void_shows_on_the_battles_own_pages_and_opens_no_secret(club):
    a, b = seat_at(club.a, "A"), seat_at(club.b, "B")
    a.pick("demolition")
    a.commit()
    club.boss.give("B")
    club.boss.rule("void", "Wrong table")
    for name in ("battle", "result", "story"):
        page = text_of(b.get(name))
        assert "Void" in page
        assert "Given by Organiser" in page
        assert "Demolition" not in page + text_of(club.organiser.get(watch_url(a, name)))
    assert not b.view.side("A").shows_secrets
    assert theatres()["hive-war"].campaigning.facets([a.battle.pk])[a.battle.pk].sides == {}
    assert "Void" in text_of(b.client.get(reverse("battles:list")))
    assert record_of(b.client.player).latest == []
    assert b.post("report", replaces=b.view.result.id, winner="B").status_code == 422


def test_the_battles_own_page_ticks_ruins_and_tells_the_other_side(club, settings, monkeypatch):
    settings.EMAIL_HOST, told = "mail.invalid", []
    monkeypatch.setattr(news, "tell", lambda members, subject, *_: told.append((members, subject)))
    a = seat_at(club.a, "A")
    ruin = field(a.get("result"), "fallen")
    a.report("A", fallen=[ruin])
    club.b.answer(objection="No")
    club.boss.rule("accept", "Watched it")
    assert club.a.table.standing.fallen == [ruin]
    assert told == [
        (club.members[1:2], "A result to confirm"),
        (club.members[:1], "A result is disputed"),
        (club.members[:2], "An organiser has given your result"),
    ]


def test_a_tracked_result_carries_the_ruins_that_fell(club):
    a, b = seat_at(club.a, "A"), seat_at(club.b, "B")
    a.commit()
    b.commit()
    a.play("start")
    a.play("collapse", turn=1, ruin=2)
    a.play("concede", turn=1, side="B")
    a.post("report-tracked", seen=len(view_of(a.battle).entries))
    club.boss.rule("accept")
    assert club.a.table.standing.tracked
    fallen = war_of(club.campaign).districts[club.where.pk].fallen
    assert fallen == {a.battle.pieces.get(kind="ruin", number=2).piece_id}


def test_a_late_result_counts_in_its_own_round(club):
    later = table(club.campaign, *club.members[2:4], round=2, district=club.where)
    Desk(club.organiser, later).give("B")
    club.boss.give("A")
    war = war_of(club.campaign)
    holders = [war.scene(number).holders[club.where.pk] for number in (1, 2)]
    assert holders == [each.faction_id for each in club.members[:2]]


def test_an_ended_campaign_a_bye_and_a_forfeit_take_no_result(club):
    forfeit = table(club.campaign, *club.members[2:4], state="forfeited", forfeited_by="A")
    for fixture in (forfeit, table(club.campaign, club.members[4])):
        assert Desk(club.organiser, fixture).give("A").status_code == 422
    club.campaign.ended = True
    club.campaign.save()
    assert (club.a.report("A").status_code, club.boss.give("A").status_code) == (422, 422)
    assert not Result.objects.exists()


class Screen:
    """The round's screen as it was drawn, to be sent later."""

    def __init__(self, club):
        self.client = club.organiser
        self.url = reverse("campaigns:enter", args=[club.campaign.public_id, 1])
        self.read(self.client.get(self.url))

    def read(self, page):
        self.data = {}
        for form in page.context["rows"]:
            self.data |= {f"{form.prefix}-seen": form.table.stamp, f"{form.prefix}-was": form.was}
            self.data |= {e.html_name: e.value() for e in form if e.value() is not None}

    def type(self, fixture, **values):
        self.data |= {f"{fixture.public_id}-{key}": value for key, value in values.items()}

    def save(self):
        response = self.client.post(self.url, self.data)
        self.read(self.client.get(self.url) if response.status_code == 302 else response)
        return response


def test_a_whole_round_is_saved_at_once_or_not_at_all(club):
    second, third = (table(club.campaign, *club.members[n : n + 2]) for n in (2, 4))
    screen = Screen(club)
    screen.type(club.fixture, winner="A")
    screen.type(second, winner="draw", score_a=4)
    assert "Look again at Table 2" in text_of(screen.save())
    screen.type(second, score_b=4)
    club.b.report("B")
    stale = screen.save()
    assert stale.status_code == 409
    assert "Changed while you typed: Table 1 (Owner against Opponent)." in text_of(stale)
    assert "Give a reason for overruling Table 1" in text_of(screen.save())
    assert Result.objects.count() == 1
    assert "Every result is in" not in text_of(stale)
    screen.type(club.fixture, reason="Mistyped")
    assert screen.save().status_code == 302
    assert club.points() == [3, 0]
    assert Desk(None, second).table.standing.score_b == 4

    # A row that was left alone is not written, even where its table has changed since.
    club.boss.give("draw", reason="Counted again")
    screen.type(third, winner="B")
    assert screen.save().status_code == 302
    assert club.points() == [1, 1]
    assert Result.objects.count() == 5
    assert "Every result is in" in text_of(club.organiser.get(screen.url))


def test_a_round_is_saved_in_the_same_queries_however_many_tables_it_has(club):
    def count(*starts):
        tables = [table(club.campaign, *club.members[n : n + 2]) for n in starts]
        screen = Screen(club)
        for each in tables:
            screen.type(each, winner="B", score_a=2, score_b=9)
        with CaptureQueriesContext(connection) as queries:
            assert club.organiser.post(screen.url, screen.data).status_code == 302
        counted = len(queries)
        assert ", 9–2" in text_of(Desk(club.organiser, tables[-1]).page())
        return counted

    count(2)  # A round with no battle yet is spared the query for its results.
    assert count(2) == count(2, 4, 6)


def test_a_rounds_maps_are_laid_out_before_the_campaign_is_locked(club, monkeypatch):
    hooks, depths = theatres()["hive-war"].campaigning, []
    lay_out, outside = hooks.lay_out, len(connection.atomic_blocks)

    def watched(self, site, battle):
        depths.append((len(connection.atomic_blocks) > outside, site, battle.mission))
        return lay_out(site, battle)

    screen = Screen(club)
    screen.type(club.fixture, winner="A")
    monkeypatch.setattr(type(hooks), "lay_out", watched)
    assert screen.save().status_code == 302
    before, locked = depths
    assert (before[0], locked[0], before[1:]) == (False, True, locked[1:])
    assert club.campaign.fixtures.get().battle.pieces.exists()


def test_its_pages_take_the_same_queries_however_many_tables_there_are(club):
    def count():
        with CaptureQueriesContext(connection) as queries:
            Screen(club)
            club.boss.page()
        return len(queries)

    club.boss.give("A")
    count()
    few = count()
    for n in (2, 4, 6):
        Desk(club.organiser, table(club.campaign, *club.members[n : n + 2])).give("A")
    count()
    assert count() == few
