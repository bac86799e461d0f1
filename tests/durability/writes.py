"""Writes of five kinds, each of which knows the traces that it should leave."""

import gzip
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Count, TextField
from django.db.models.functions import Cast
from django.test import Client
from django.urls import reverse
from PIL import Image

from battles.models import Battle, Event, Result
from battles.reports.models import Photo
from hivewar_site.tokens import new_token
from rosters.models import Revision, Roster, Step
from tests.reports.helpers import picture


@dataclass(eq=False)
class Write:
    kind: str
    client: Client
    path: str
    fields: dict
    traces: Callable[[], list[int]]
    """How many there are of each thing that it makes one of."""
    files: dict = field(default_factory=dict)
    key: str = field(default_factory=new_token)

    def send(self, server, **options):
        fields = self.fields | {"write_key": self.key}
        options.setdefault("htmx", self.kind == "tap")
        return server.ask(self.client, self.path, fields, files=self.files, **options)

    def save(self, server, **options):
        reply = self.send(server, **options)
        assert reply.status == (200 if self.kind == "tap" else 302), (
            self.kind,
            reply.status,
            reply.text,
        )

    def is_there(self):
        traces = self.traces()
        assert set(traces) in ({0}, {1}), f"A {self.kind} is half there, or doubled: {traces}"
        return all(traces)


def tap(seat):
    reason = new_token()
    fields = {"kind": "adjust", "turn": 1, "side": seat.letter, "vp": 1, "reason": reason}
    events = Event.objects.annotate(text=Cast("data", TextField())).filter(text__contains=reason)
    return Write("tap", seat.client, seat.url("hive_war:tap"), fields, lambda: [events.count()])


def roster_edit(client, roster):
    name = f"Unit {new_token()}"

    def traces():
        current = Roster.objects.get(pk=roster.pk).current
        return [
            sum(unit.name == name for unit in current.army.units),
            sum(name in change for change in current.changes),
            Step.objects.filter(roster=roster, change__contains=name).count(),
        ]

    path = reverse("rosters:add-unit", args=[roster.public_id])
    return Write("roster edit", client, path, {"name": name, "points": 5, "models": 1}, traces)


def upload(client, padding=0):
    name = f"{new_token()}.txt"
    content = f"Squad {name} - 120\nGun Tank - 200\n".encode() + b"\n" * padding

    def traces():
        revisions = Revision.objects.filter(file_name=name)
        files = [Path(each.file.path).read_bytes() for each in revisions]
        return [len(revisions), files.count(content)]

    return Write("upload", client, reverse("rosters:import"), {}, traces, {"file": (name, content)})


def photo(seat, content=None):
    caption = new_token()

    def traces():
        photos = Photo.objects.filter(caption=caption)
        large, small = (
            sum(Path(getattr(each, size).path).is_file() for each in photos)
            for size in ("large", "small")
        )
        return [len(photos), large, small]

    path, files = seat.url("add-photos", seat.letter), {"photos": ("a.jpg", content or picture())}
    return Write("photo", seat.client, path, {"caption": caption}, traces, files)


def confirmation(seat):
    """Of the result that the other side has reported."""
    result = seat.battle.results.get()
    confirmed = Result.objects.filter(pk=result.pk, status=Result.Status.CONFIRMED)
    logged = Event.objects.filter(battle=seat.battle, kind="confirmed")
    path, fields = seat.url("answer-result"), {"result": result.public_id}
    return Write("result", seat.client, path, fields, lambda: [confirmed.count(), logged.count()])


def unexplained_versions():
    """For each battle. A write adds one version with its entry or photo, so this never moves."""
    photos = dict(Photo.objects.order_by().values_list("seat__battle").annotate(Count("pk")))
    battles = Battle.objects.annotate(entries=Count("events"))
    return {
        pk: version - entries - photos.get(pk, 0)
        for pk, version, entries in battles.values_list("pk", "version", "entries")
    }


def check_database():
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert cursor.execute("PRAGMA foreign_key_check").fetchall() == []
    assert not Roster.objects.filter(revisions=None).exists()


def check_roster(roster):
    roster = Roster.objects.get(pk=roster.pk)
    numbers = sorted(roster.revisions.values_list("number", flat=True))
    assert numbers == list(range(1, len(numbers) + 1))
    assert roster.unit_count == len(roster.army.units) == roster.steps.count()
    assert roster.points == roster.current.points == roster.army.points


def check_files(checked):
    """Every stored file is whole, whether or not a row names it. `checked` remembers them."""
    for path in set(Path(settings.MEDIA_ROOT).glob("[!.]*/*")) - checked:
        if path.parent.name == "photos":
            with Image.open(path) as image:
                image.load()
        elif path.suffix == ".gz":
            gzip.decompress(path.read_bytes())
        else:
            assert path.name.startswith(hashlib.sha256(path.read_bytes()).hexdigest())
        checked.add(path)
