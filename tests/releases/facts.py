"""What a site must still say after an upgrade or a move, and a walk through its pages."""

import csv
import io
import re

from django.apps import apps
from django.core.files.storage import default_storage
from django.urls import reverse

from battles.campaigns.models import Campaign
from battles.models import Battle
from battles.reports.models import Photo
from battles.theatres.base import theatres
from battles.visibility import view_of
from rosters.armydata import store
from rosters.armydata.models import DataSet
from rosters.models import Revision, Roster

# Django fills these itself, and a release that adds a model adds to them.
NOT_COUNTED = {"auth", "axes", "contenttypes", "hivewar_site", "jobs", "limits", "sessions"}


def row_counts():
    models = apps.get_models(include_auto_created=True)
    counted = (each for each in models if each._meta.app_label not in NOT_COUNTED)
    return {each._meta.label: each._base_manager.count() for each in counted}


def facts(organiser):
    return {
        "rosters": {each.public_id: roster_facts(each) for each in Roster.objects.all()},
        "battles": {each.public_id: _battle_facts(each) for each in Battle.objects.all()},
        "standings": {
            each.public_id: standings(organiser, each) for each in Campaign.objects.all()
        },
        "army data": {each.digest: len(store.read(each.digest)) for each in DataSet.objects.all()},
        "files": {name: default_storage.size(name) for name in _stored_names()},
    }


def roster_facts(roster):
    units = [f"{unit.name}, {float(unit.points):g}" for unit in roster.army.units]
    return {"name": roster.name, "points": float(roster.points), "units": units}


def _battle_facts(battle):
    view = view_of(battle, "AB")
    score = theatres()[battle.theatre].score(view) if battle.in_play else None
    results = battle.results.order_by("pk").values_list("winner", "score_a", "score_b", "status")
    return {
        "theatre": battle.theatre,
        "pieces": len(view.pieces),
        "score": score and [score.total("A"), score.total("B"), score.winner],
        "results": [list(each) for each in results],
    }


def standings(organiser, campaign):
    table = organiser.get(reverse("campaigns:export-table", args=[campaign.public_id, "standings"]))
    rows = csv.DictReader(io.StringIO(table.content.decode("utf-8-sig")))
    kept = ("Rank", "Player", "Points", "Won", "Drawn", "Lost")
    return [", ".join(row[column] for column in kept) for row in rows]


def _stored_names():
    photos = (name for pair in Photo.objects.values_list("large", "small") for name in pair)
    return [*photos, *Revision.objects.exclude(file="").values_list("file", flat=True)]


def open_everything(client):
    """Every roster, battle and campaign, and the pages that each links to beneath itself."""
    for roster in Roster.objects.all():
        _open(client, reverse("rosters:edit", args=[roster.public_id]))
        _open(client, reverse("rosters:history", args=[roster.public_id]))
        _open(client, reverse("loadouts:roster", args=[roster.public_id]))
    for battle in Battle.objects.all():
        if battle.seats.filter(player=client.player).exists():
            _open_with_tabs(
                client, reverse("battles:battle", args=[battle.public_id]), battle.example
            )
        else:
            _open(client, reverse("battles:watch", args=[battle.watch_token]))
    for campaign in Campaign.objects.all():
        _open_with_tabs(client, reverse("campaigns:overview", args=[campaign.public_id]))
    for name in ("terrain:shelf", "terrain:layouts", "fortifications:datafaxes", "accounts:admin"):
        _open(client, reverse(name))


def _open(client, url):
    page = client.get(url, follow=True)
    assert page.status_code == 200, url
    assert "sign-in" not in page.request["PATH_INFO"], url
    return page


def _open_with_tabs(client, url, wanted=True):
    page = _open(client, url)
    links = set(re.findall(rf'href="({url}[a-z-]+/(?:play/|map/)?)"', page.text))
    for link in sorted(links) if wanted else ():
        _open(client, link)
