"""A member's fixtures as an iCalendar feed of all-day events."""

import datetime

from django.utils import timezone

from battles.campaigns.models import Fixture, Member
from battles.campaigns.word.engagements import Engagement, engagements
from hivewar_site.address import site_address
from hivewar_site.pdf.document import one_line

Days = tuple[datetime.date, datetime.date]
STATUSES: dict[str, str] = {
    Fixture.State.SET: "CONFIRMED",
    Fixture.State.POSTPONED: "TENTATIVE",
    Fixture.State.FORFEITED: "CANCELLED",
    Fixture.State.CANCELLED: "CANCELLED",
}


def feed_of(member: Member) -> bytes:
    # Few requests need it, and it is slow to import.
    from icalendar import Calendar, Event

    calendar, site, now = Calendar(), site_address(), timezone.now()
    calendar.add("prodid", "-//hivewar//Campaign fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", one_line(member.campaign.name))
    for each in engagements(member.entries.filter(fixture__state__in=STATUSES)):
        if (days := _days(each.fixture)) is None:
            continue
        event = Event()
        event.add("uid", f"{each.fixture.public_id}@hivewar")
        event.add("dtstamp", now)
        event.add("sequence", each.fixture.version + each.fixture.round.version)
        event.add("dtstart", days[0])
        event.add("duration", days[1] - days[0] + datetime.timedelta(days=1))
        event.add("summary", one_line(_summary(each)))
        event.add("description", f"{one_line(' · '.join(each.facts))}\n{site}{each.url}")
        event.add("url", site + each.url)
        event.add("status", STATUSES[each.fixture.state])
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    feed: bytes = calendar.to_ical()
    return feed


def _days(fixture: Fixture) -> Days | None:
    """The table's own day, or else the whole of its round."""
    given = (fixture.date,) if fixture.date else (fixture.round.starts, fixture.round.ends)
    days = [day for day in given if day]
    return (min(days), max(days)) if days else None


def _summary(each: Engagement) -> str:
    fixture = each.fixture
    summary = f"{fixture.campaign.name}: against {each.opponents}"
    if each.stand_in:
        summary += f" ({each.stand_in} stands in)"
    is_on = fixture.state == Fixture.State.SET
    return summary if is_on else f"{fixture.get_state_display()}. {summary}"
