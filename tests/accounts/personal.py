"""Scenes and readers for the tests of a player's own data."""

import io
import json
from zipfile import ZipFile

from django.apps import apps
from django.core.files.storage import default_storage
from django.test import TestCase
from django.urls import reverse

from battles.models import Mode
from battles.theatres.base import theatres
from hivewar_site.tokens import new_token
from rosters.builder.binding.imports import import_roster
from tests.battles.tabletop import Seat, join
from tests.conftest import PASSWORD
from tests.fortifications.planning import add

DOWNLOAD, DELETE = "/accounts/download/", "/accounts/delete/"
LIST = b"Line Squad - 120\nGun Tank - 200\n"


class Download:
    def __init__(self, client):
        response = client.get(DOWNLOAD)
        assert response["Content-Type"] == "application/zip"
        with ZipFile(io.BytesIO(response.getvalue())) as zipped:
            self.files = {name: zipped.read(name) for name in zipped.namelist()}
        self.document = json.loads(self.files["data.json"])

    def holds(self, text):
        return any(text.encode() in content for content in self.files.values())


def delete(client, **fields):
    fields = {"current": PASSWORD, "sure": "on", "write_key": new_token()} | fields
    with TestCase.captureOnCommitCallbacks(execute=True):
        return client.post(DELETE, fields)


def roster_of(client, data=LIST, filename="list.txt"):
    return import_roster(owner=client.player, filename=filename, data=data)


def meet(slug, host, guest):
    """Both seats of a new battle, each on its own device."""
    theatre = theatres()[slug]
    mission = "street-by-street" if slug == "hive-war" else next(iter(theatre.missions()), "")
    battle = theatre.create_battle(host=host.player, mode=Mode.LINKED, mission=mission)
    a = Seat(host, battle, "A")
    return a, join(a, guest)


def plant_secret(seat, word):
    """Gives back what nobody else may read."""
    if seat.battle.theatre == "fortifications":
        add(seat, "concealed-bunker", bunkers=2, occupants=word)
        return [word]
    [pick] = seat.pick("demolition")
    assert seat.aim(pick, "3", word).status_code == 302
    return [word, pick]


def campaign_url(campaign, name, *args):
    return reverse(f"campaigns:{name}", args=[campaign.public_id, *args])


def rows():
    """Every row in the database, by model."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def models_holding(text):
    return [label for label, found in rows().items() if text.casefold() in repr(found).casefold()]


def is_stored(secret):
    """A receipt keeps the address that a form led to, where a pick's id alone says nothing."""
    return bool(set(models_holding(secret)) - {"hivewar_site.Receipt"})


def stored(folder):
    return default_storage.listdir(folder)[1] if default_storage.exists(folder) else []
