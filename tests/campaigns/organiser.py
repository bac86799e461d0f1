"""A campaign's own pages, used as a browser would use them."""

from django.test import Client
from django.urls import reverse

from battles.campaigns.models import Campaign


def url(campaign, name, *args):
    return reverse(f"campaigns:{name}", args=[campaign.public_id, *args])


def found(client, preset="league", **values):
    data = {"name": "Test War", "preset": preset, "visibility": "link"}
    data |= {"theatres": ["hive-war", "zone-mortalis"], "starts": "2027-01-04"} | values
    response = client.post(reverse("campaigns:new"), data)
    assert response.status_code == 302, response.text
    return Campaign.objects.latest("pk")


def filled(response, **changes):
    """A page's `form` as it was drawn, with some answers changed."""
    drawn = {field.html_name: field.value() for field in response.context["form"]}
    data = drawn | {"seen": response.context["seen"]} | changes
    return {key: value for key, value in data.items() if value is not False and value is not None}


def invitation(campaign):
    return reverse("campaigns:join", args=[campaign.invite_token])


def guest_in(campaign, name, **values):
    client = Client()
    assert client.post(invitation(campaign), {"name": name} | values).status_code == 302
    return client, campaign.members.get(player__name=name)


def last_note(campaign):
    return campaign.deeds.last().text
