import datetime

import pytest
from django.urls import reverse
from icalendar import Calendar

from tests.campaigns.club import campaign_of, table

DAY = datetime.date(2027, 3, 4)


@pytest.fixture
def club(owner, opponent):
    players, name = [owner.player, opponent.player], "Ash; Fire,\nÉté"
    return campaign_of(opponent.player, players=players, names=2, name=name, visibility="private")


def feed_url(member):
    return reverse("campaigns:feed", args=[member.feed_token])


def events(client, member):
    response = client.get(feed_url(member))
    assert response["Content-Type"].startswith("text/calendar")
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_the_feed_holds_the_members_dated_tables(club, anonymous):
    me, rival, third, fourth = club.members.all()
    club.rounds.filter(number=2).update(starts=DAY, ends=DAY + datetime.timedelta(13))
    table(club, me, rival, date=DAY)
    table(club, [third, fourth], [me, rival], round=2)
    table(club, third, fourth, date=DAY)
    table(club, me, rival, round=3)
    table(club, me, round=2)
    table(club, rival, me, round=2, kind="challenge", state="offered")

    one_day, whole_round = events(anonymous, me)
    assert one_day["SUMMARY"] == "Ash; Fire, Été: against Opponent"
    assert (one_day.start, one_day.duration.days) == (DAY, 1)
    assert whole_round["SUMMARY"].endswith("against Example 1 and Example 2")
    assert (whole_round.start, whole_round.duration.days) == (DAY, 14)


def test_a_postponed_or_cancelled_table_keeps_its_event(club, anonymous):
    me, rival = club.members.all()[:2]
    fixture = table(club, me, rival, date=DAY)
    seen = events(anonymous, me)
    for state in ("postponed", "cancelled"):
        fixture.state, fixture.version = state, fixture.version + 1
        fixture.date = DAY + datetime.timedelta(7)
        fixture.save()
        seen += events(anonymous, me)
    assert len({str(event["UID"]) for event in seen}) == 1
    assert [event["STATUS"] for event in seen] == ["CONFIRMED", "TENTATIVE", "CANCELLED"]
    assert seen[0]["SEQUENCE"] < seen[1]["SEQUENCE"] < seen[2]["SEQUENCE"]
    assert seen[1].start == fixture.date


def test_the_link_is_its_owners_and_can_be_replaced(club, owner, opponent, stranger, anonymous):
    me, page = club.members.first(), reverse("campaigns:reminders", args=[club.public_id])
    old = feed_url(me)
    assert old in owner.get(page).text
    assert me.feed_token not in opponent.get(page).text
    assert stranger.get(page).status_code == 404

    owner.post(reverse("campaigns:replace-feed", args=[club.public_id]))
    me.refresh_from_db()
    assert anonymous.get(old).status_code == 404
    assert anonymous.get(feed_url(me)).status_code == 200
