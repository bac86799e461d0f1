"""Tables opened as battles, for the tests of opening."""

from django.urls import reverse

from battles.campaigns.models import District
from battles.models import Result
from hivewar_site.tokens import new_token
from tests.battles.tabletop import Seat
from tests.campaigns.club import table


def district_of(campaign, name="Slag Row", **fields):
    fields = {"kind": "streets", "theatre": "hive-war", "seed": name} | fields
    return District.objects.create(campaign=campaign, name=name, **fields)


def tap_open(client, fixture):
    url = reverse("campaigns:open", args=[fixture.campaign.public_id, fixture.public_id])
    response = client.post(url, {"write_key": new_token()})
    fixture.refresh_from_db()
    return response


def opened(campaign, a, b, **fields):
    """Both players' seats at a new table between two signed-in clients."""
    members = (campaign.members.get(player=client.player) for client in (a, b))
    fixture = table(campaign, *members, **{"mission": "street-by-street"} | fields)
    assert tap_open(a, fixture).url == fixture.battle.get_absolute_url()
    return Seat(a, fixture.battle, "A"), Seat(b, fixture.battle, "B")


def settle(battle, winner, fallen=()):
    Result.objects.create(
        battle=battle, winner=winner, fallen=list(fallen), referee=battle.host, status="confirmed"
    )
