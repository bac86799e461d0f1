"""Reads the corpus's games, and sends their taps as the tracker's pages do."""

import json
import os
from pathlib import Path

import pytest

from battles.models import Seat as SeatRow
from battles.services.acting import Actor
from battles.services.play import record


def cases_of(theatre):
    if not os.environ.get("HIVEWAR_CORPUS"):
        pytest.skip("HIVEWAR_CORPUS does not name a corpus folder.", allow_module_level=True)
    files = sorted(Path(os.environ["HIVEWAR_CORPUS"], "games", theatre).glob("*.json"))
    return [case for file in files for case in json.loads(file.read_text(encoding="utf-8"))]


def named(cases):
    return [case for case in cases if not case["id"].rpartition("-")[2].isdecimal()]


def by_service(seat):
    row = SeatRow.objects.get(side__battle=seat.battle, side__letter="A")
    actor = Actor(seat.battle.pk, seat.client.player, row.pk)
    return lambda kind, fields: record(actor=actor, kind=kind, fields=fields)


def by_route(seat):
    def tap(kind, fields):
        form = {f"{n}[]" if isinstance(v, list) else n: v for n, v in fields.items()}
        return seat.play(kind, **form).context["desk"].view

    return tap


def as_form(tap, kind, fields):
    """As a form has them: all text, and an empty field is one left out."""
    texts = {
        name: [str(each) for each in value] if isinstance(value, list) else str(value)
        for name, value in fields.items()
        if value not in (None, "")
    }
    view = tap(kind, texts)
    return view, view.theatre.score(view)


def outcome(view):
    """In the shape of a case's `expect`."""
    assert view.game.flagged == {}
    score = view.theatre.score(view)
    return {"vp": dict(zip("AB", score.totals, strict=True)), "winner": score.winner}
