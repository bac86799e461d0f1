"""Standings, charts and the chronicle, through their routes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.models import Campaign, Deed
from battles.campaigns.records.chronicle import chronicle_of
from battles.campaigns.records.tallies import DRAW, LOST, WON, Fought, charts_of
from battles.models import Battle, Result
from battles.reports.models import Notes
from tests.battles.tabletop import field, join, open_battle, text_of
from tests.campaigns.club import campaign_of, table


@pytest.fixture
def campaign(owner, opponent):
    return campaign_of(owner.player, players=[opponent.player], names=3)


@pytest.fixture
def members(campaign):
    """Opponent and Example 2 are Loyalists; Example 1 and Example 3 are Traitors."""
    return list(campaign.members.all())


@pytest.fixture
def gate(campaign):
    return campaign.districts.create(name="Ash Gate", first_holder=campaign.factions.first())


def url(campaign, name, *args):
    return reverse(f"campaigns:{name}", args=[campaign.public_id, *args])


def fight(campaign, a, b, winner, scores=(None, None), status="confirmed", **fields):
    battle = Battle.objects.create(
        theatre="hive-war",
        mission="street-by-street",
        table_width=72,
        table_depth=48,
        host=campaign.organisers.get(),
    )
    Result.objects.create(
        battle=battle,
        winner=winner,
        score_a=scores[0],
        score_b=scores[1],
        status=status,
        reported_by="A",
        objection="We miscounted." if status == "disputed" else "",
    )
    return table(campaign, a, b, battle=battle, **fields)


def rule(fixture, winner, reason):
    referee = fixture.campaign.organisers.get()
    fixture.battle.results.create(winner=winner, status="confirmed", referee=referee, notes=reason)


def league(client, campaign, **query):
    rows = client.get(url(campaign, "standings"), query).context["standings"].players
    return {row.name: (row.rank, row.record.points) for row in rows}


def test_victory_points_break_no_tie_and_the_page_says_what_does(campaign, members, anonymous):
    fight(campaign, members[0], members[1], "A", (3, 2))
    fight(campaign, members[2], members[3], "A", (900, 0))
    campaign.members.filter(pk=members[3].pk).update(dropped=True)
    found = league(anonymous, campaign)
    assert found["Opponent"] == found["Example 2"] == (1, 3)
    words = text_of(anonymous.get(url(campaign, "standings")))
    assert "Ranked by campaign points, then wins, then the campaign points of the opp" in words
    assert "Example 3 Traitor Dropped" in words
    assert "districts held" not in words


def test_standings_as_of_a_round(campaign, members, owner):
    fight(campaign, members[0], members[1], "A")
    fight(campaign, members[0], members[1], "A", round=2)
    fight(campaign, members[0], members[1], "A", round=2, status="reported")
    assert league(owner, campaign, round="1")["Opponent"] == (1, 3)
    for asked in ("", "2", "99", "²"):
        assert league(owner, campaign, round=asked)["Opponent"] == (1, 6)


def test_a_players_page_lists_every_kind_of_game(campaign, members, owner):
    fight(campaign, [members[1], members[3]], [members[0], members[2]], "B", (4, 9))
    table(campaign, members[0], round=2)
    table(campaign, members[0], members[1], round=3, state="forfeited", forfeited_by="A")
    fight(campaign, members[0], members[3], "A", round=3, status="disputed")
    words = text_of(owner.get(url(campaign, "player-record", members[0].pk)))
    assert "Won 9\N{EN DASH}4 against Example 1 and Example 3 with Example 2" in words
    for line in ("Bye Round 2", "Forfeited against Example 1", "Disputed against Example 3"):
        assert line in words
    elsewhere = campaign_of(owner.player, names=1).members.get()
    assert owner.get(url(campaign, "player-record", elsewhere.pk)).status_code == 404


def test_points_are_added_and_deducted_once_with_their_reasons(campaign, members, owner):
    table(campaign, members[1], round=2)
    sent = {"direction": 1, "points": 2, "round": 2, "reason": "Painted", "write_key": "k"}
    for _ in range(2):
        owner.post(url(campaign, "award"), sent | {"to": f"member-{members[0].pk}"})
    traitors = f"faction-{members[1].faction_id}"
    owner.post(url(campaign, "award"), sent | {"to": traitors, "direction": -1, "points": 1})
    both = {"to": f"member-{members[2].pk}", "points": 5, "with_faction": "on"}
    owner.post(url(campaign, "award"), sent | both)
    assert league(owner, campaign)["Opponent"][1] == 2
    assert league(owner, campaign, round=1)["Opponent"][1] == 0
    factions = owner.get(url(campaign, "standings")).context["standings"].factions
    assert [row.record.points for row in factions] == [5, -1]
    words = text_of(owner.get(url(campaign, "chronicle")))
    assert "Opponent gained 2 points Reason: Painted Ruled by Owner" in words
    assert "Traitor lost 1 point Reason" in words


@pytest.mark.parametrize(
    "fault", [{"reason": " "}, {"points": 0}, {"points": 10**6}, {"round": 9}, {"to": "member-0"}]
)
def test_a_bad_award_is_refused_and_kept(campaign, members, owner, fault):
    sent = {"to": f"member-{members[0].pk}", "direction": 1, "points": 2, "round": 1}
    response = owner.post(url(campaign, "award"), sent | {"reason": "Painted"} | fault)
    assert (response.status_code, Deed.objects.count()) == (422, 0)
    assert set(response.context["form"].errors) == set(fault)


def test_only_organisers_write_and_a_private_campaign_shows_nothing(
    campaign, members, opponent, stranger
):
    post = campaign.deeds.create(kind="post", by=campaign.organisers.get(), title="News")
    for name, *args in (
        ("award",),
        ("new-post",),
        ("edit-post", post.pk),
        ("remove-post", post.pk),
    ):
        assert opponent.post(url(campaign, name, *args)).status_code == 404
    Campaign.objects.update(visibility="private")
    for name, *args in (
        ("standings",),
        ("charts",),
        ("chronicle",),
        ("player-record", members[0].pk),
    ):
        assert opponent.get(url(campaign, name, *args)).status_code == 200
        assert stranger.get(url(campaign, name, *args)).status_code == 404


def test_the_chronicle_tells_a_dispute_a_correction_and_a_void(campaign, members, gate, owner):
    fixture = fight(campaign, members[0], members[1], "A", status="disputed", district=gate)
    rule(fixture, "draw", "Neither could show it.")
    rule(fixture, "B", "A photo turned up.")
    told = [(e.headline, e.by, e.text, e.change, e.superseded) for e in chronicle_of(campaign)]
    taken = "Traitor took Ash Gate from Loyalist."
    assert told == [
        ("Example 1 beat Opponent", "Corrected by Owner", "A photo turned up.", taken, False),
        ("Opponent drew with Example 1", "Settled by Owner", "Neither could show it.", "", True),
        (
            "Example 1 disputed a report that Opponent beat Example 1",
            "",
            "We miscounted.",
            "",
            False,
        ),
    ]
    rule(fixture, "void", "Wrong points limit.")
    words = text_of(owner.get(url(campaign, "chronicle")))
    assert "Reason: Wrong points limit. Voided by Owner" in words
    assert taken not in words


def test_a_dispute_stays_when_its_report_is_confirmed_after_all(campaign, members):
    fight(campaign, members[2], members[3], "A", status="reported")
    fight(campaign, members[0], members[1], "A", status="disputed").battle.results.update(
        status="confirmed"
    )
    assert [entry.kind for entry in chronicle_of(campaign)] == ["result", "dispute"]


def test_the_chronicle_tells_byes_forfeits_handovers_and_notes(campaign, members, gate, owner):
    table(campaign, members[0])
    table(campaign, members[1], members[2], state="forfeited", forfeited_by="B")
    campaign.deeds.create(kind="holder", by=owner.player, district=gate, faction=members[1].faction)
    campaign.deeds.create(kind="note", by=owner.player, text="added Round 4.")
    assert [entry.headline for entry in chronicle_of(campaign)] == [
        "Owner added Round 4.",
        "Ash Gate was handed to Traitor",
        "Example 2 forfeited to Example 1",
        "Opponent had a bye",
    ]


def test_a_real_battle_gives_its_story_and_its_stratagems(
    campaign, members, owner, opponent, anonymous
):
    a = open_battle(opponent)
    b = join(a, owner)
    b.pick("demolition")
    a.commit()
    b.commit()
    table(campaign, members[0], members[1], battle=a.battle)
    seat = a.battle.seats.get(player=opponent.player)
    Notes.objects.create(seat=seat, author=opponent.player, text="We held <b>the</b> gate.")
    assert "Demolition" not in text_of(anonymous.get(url(campaign, "charts")))
    a.battle.results.create(winner="A", status="confirmed")

    page = anonymous.get(url(campaign, "chronicle"))
    report = reverse("battles:story", args=[a.battle.watch_token])
    assert "We held &lt;b&gt;the&lt;/b&gt; gate." in page.text
    assert report in page.text and a.battle.public_id not in page.text
    assert anonymous.get(report).status_code == 200
    words = text_of(anonymous.get(url(campaign, "charts")))
    assert "Rubble only 1 game L 1 Loyalist 1" in words
    assert "Demolition only 1 game L 1 Lost 1" in words
    assert "Control over time" not in words


def test_control_is_charted_by_round_and_nothing_empty_is(campaign, members, gate, owner):
    fight(campaign, members[0], members[1], "B", round=2, district=gate)
    fight(campaign, members[0], members[2], "B", round=2)
    rule(fight(campaign, members[2], members[3], "A", round=2), "void", "Replayed.")
    words = text_of(owner.get(url(campaign, "charts")))
    assert "Round 1 0 games L 1 Loyalist 1 Round 2 2 games T 1 Traitor 1" in words
    assert "only 2 games T 1 O 1 Traitor 1 Other wins 1" in words
    assert "by density" not in words and "by stratagem" not in words


def test_a_stratagem_that_both_sides_took_is_one_game_and_two_results():
    both = Fought("A", WON, {}, {"Stratagem": {"A": ("Mines", "Mines"), "B": ("Mines",)}})
    alone = Fought("draw", DRAW, {"Mission": ""}, {"Stratagem": {"A": ("Mines",), "B": ()}})
    none = Fought("B", WON, {}, {"Stratagem": {"A": (), "B": ()}})
    (chart,) = charts_of([both, alone, none])
    (row,) = chart.rows
    assert (chart.games, row.games, row.win_rate) == (2, 2, None)
    assert row.shares == [(WON, 1), (DRAW, 1), (LOST, 1)]
    assert charts_of([both] * 5)[0].rows[0].win_rate == 50


def test_a_post_is_written_edited_and_removed(campaign, owner):
    owner.post(url(campaign, "new-post"), {"title": "News", "text": "<i>One</i>\r\nTwo"})
    assert "&lt;i&gt;One&lt;/i&gt;<br>Two" in owner.get(url(campaign, "chronicle")).text
    post = Deed.objects.get()
    edit = url(campaign, "edit-post", post.pk)
    sent = {"title": "News", "seen": field(owner.get(edit), "seen")}
    assert owner.post(edit, sent | {"text": "First"}).status_code == 302
    stale = owner.post(edit, sent | {"text": "My own words"})
    assert (stale.status_code, Deed.objects.get().text) == (409, "First")
    assert "My own words" in stale.text
    owner.post(edit, sent | {"text": "My own words", "seen": field(stale, "seen")})
    assert Deed.objects.get().text == "My own words"
    award = campaign.deeds.create(kind="points", by=owner.player, amount=1)
    for deed in (post, award):
        owner.post(url(campaign, "remove-post", deed.pk))
    assert Deed.objects.get() == award


def test_the_chronicle_is_paged_and_sifted(campaign, members, owner):
    for number in range(31):
        campaign.deeds.create(kind="post", by=owner.player, title=f"Post {number}")
    table(campaign, members[0])
    first = owner.get(url(campaign, "chronicle"), {"only": "posts", "seen": "1"})
    assert first.context["entries"][0].headline == "Post 30"
    assert 'href="?only=posts&amp;page=2"' in first.text
    last = owner.get(url(campaign, "chronicle"), {"only": "posts", "page": 2})
    assert [entry.headline for entry in last.context["entries"]] == ["Post 0"]


def test_more_battles_take_no_more_queries(campaign, members, gate, owner):
    def counts():
        fight(campaign, members[0], members[1], "B", district=gate)
        campaign.deeds.create(kind="points", by=owner.player, member=members[0], amount=1)
        found = []
        for page in (("standings",), ("charts",), ("chronicle",), ("player-record", members[0].pk)):
            with CaptureQueriesContext(connection) as queries:
                owner.get(url(campaign, *page))
            found.append(len(queries))
        return found

    counts()
    assert counts() == counts()
