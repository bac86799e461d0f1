"""Plays a battle through its real routes, as its pages would."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse

from battles.models import Battle
from battles.theatres.base import theatres
from battles.visibility import view_of
from hivewar_site.tokens import new_token
from rulesdata.hive_war.switches import Switches

TERMS = {
    "mission": "street-by-street",
    "density": "rubble",
    "attacker": "later",
    "points_limit": "3000",
    "table_width": "72",
    "table_depth": "48",
    **{key: value for key, value in Switches().model_dump().items() if value is not None},
}


def text_of(response):
    """The words of a page, as a reader sees them."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


def field(response, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', response.content.decode())[1])


class Seat:
    """One client at one side of a battle."""

    def __init__(self, client, battle, letter):
        self.client, self.battle, self.letter = client, battle, letter

    def url(self, name, *args):
        name = name if ":" in name else f"battles:{name}"
        return reverse(name, args=[self.battle.public_id, *args])

    def get(self, name="battle", *args, **query):
        return self.client.get(self.url(name, *args), query)

    def post(self, name, /, *args, **data):
        return self.client.post(self.url(name, *args), {"write_key": new_token(), **data})

    def picks_page(self):
        return self.get("hive_war:picks", self.letter)

    def markers_page(self, **query):
        return self.get("hive_war:markers", self.letter, **query)

    def edit(self, **data):
        return self.post("hive_war:picks", self.letter, **data)

    def pick(self, *slugs, **extra):
        ids = [new_token() for _ in slugs]
        for pick_id, slug in zip(ids, slugs, strict=True):
            assert self.edit(edit="add", pick=pick_id, slug=slug, **extra).status_code == 302
        return ids

    def aim(self, pick_id, ruins="", note="", seen=0):
        return self.post(
            "hive_war:aim", self.letter, pick=pick_id, ruins=ruins, note=note, seen=seen
        )

    def place(self, pick_id, x, y, index=1, seen=0, **more):
        data = {"pick": pick_id, "index": index, "seen": seen, "x": x, "y": y, **more}
        return self.post("hive_war:place-marker", self.letter, **data)

    def roll(self, pick_id, die="", **more):
        return self.post("hive_war:roll-count", self.letter, pick=pick_id, die=die, **more)

    def commit(self, **data):
        form = self.picks_page().context["commit_version"]
        return self.post("hive_war:commit", self.letter, **{"seen": form, **data})

    def change_terms(self, **changes):
        page = self.get("hive_war:terms")
        current = page.context["form"].initial
        data = {key: current[key] for key in TERMS if key in current}
        data = {**TERMS, **data, "seen": field(page, "seen"), **changes}
        return self.post("hive_war:terms", **data)

    def report(self, winner, **data):
        replaces = field(self.get("result"), "replaces")
        return self.post("report", **{"replaces": replaces, "winner": winner, **data})

    def tap(self, kind, **fields):
        """As the tracker's script sends it. A list field is named with [] at its end."""
        data = {"write_key": new_token(), "kind": kind, **fields}
        return self.client.post(
            self.url(f"{theatres()[self.battle.theatre].namespace}:tap"),
            data,
            headers={"HX-Request": "true"},
        )

    def play(self, kind, **fields):
        response = self.tap(kind, **fields)
        assert response.status_code == 200, response.context["refusal"]
        return response

    def take_device(self):
        self.post("hand-over", self.letter)

    def invitation(self):
        return re.search(r"/join/[\w-]+/", self.get().content.decode())[0]

    @property
    def view(self):
        return view_of(Battle.objects.get(pk=self.battle.pk), [self.letter])

    @property
    def side(self):
        return self.view.details.side(self.letter)


def open_battle(client, **changes):
    response = client.post(reverse("hive_war:new"), {**TERMS, "mode": "linked", **changes})
    assert response.status_code == 302, text_of(response)
    return Seat(client, Battle.objects.get(public_id=response.url.split("/")[2]), "A")


def join(host, client=None, name="Guest"):
    client = client or Client()
    assert client.post(host.invitation(), {"name": name}).status_code == 302
    return Seat(client, host.battle, "B")


def watch_url(seat, name="battle", *args):
    return reverse(f"battles:{name}", args=[seat.battle.watch_token, *args])
