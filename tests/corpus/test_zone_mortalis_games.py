"""Model-labelled Zone Mortalis games, played as the taps that the tracker's pages send."""

from functools import partial

import pytest

from tests.corpus.games import as_form, by_route, by_service, cases_of, named, outcome
from tests.zone_mortalis.tabletop import open_battle

CASES = cases_of("zone-mortalis")


def taps(case):
    """Each tap's kind and form fields."""
    yield "deployed-first", {"side": case["first"]}
    yield "start", {}
    for number, turn in enumerate(case["turns"], 1):
        happenings = list(battle_turn(turn, case["first"]))
        wiped_out = "".join(sorted(case["wiped_out"])) if number == len(case["turns"]) else ""
        happenings.append(("end-turn", {"wiped_out": wiped_out}))
        yield from ((kind, {"turn": number, **fields}) for kind, fields in happenings)


def battle_turn(turn, first):
    if "markers" in turn:
        yield "influx", {"dice": [die for pair in turn["markers"] for die in pair]}
    for side in "AB" if first == "A" else "BA":
        for marker in turn[side]["controls"]:
            yield "control", {"side": side, "marker": marker, "held": "true"}
        for marker in turn[side].get("interfaced", ()):
            yield "interface", {"side": side, "marker": marker, "result": "passed"}
        if side == first:
            yield "end-player-turn", {}
    for side, objective in turn.get("secondaries", ()):
        yield "secondary", {"side": side, "objective": objective, "done": "true"}


def play(client, case, send):
    seat = open_battle(client, mode="solo", mission=case["mission"], **case["rulings"])
    sent = partial(as_form, send(seat))
    for kind, fields in taps(case):
        view, score = sent(kind, fields)
    # It is answered only if the tracker asks.
    if "Last Man Standing" in score.missing:
        side = case.get("more_units_standing") or "neither"
        view, _ = sent("more-standing", {"turn": len(case["turns"]), "side": side})
    assert outcome(view) == case["expect"]


def test_the_folder_holds_cases():
    assert CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_game(owner, case):
    play(owner, case, by_service)


@pytest.mark.parametrize("case", named(CASES), ids=lambda case: case["id"])
def test_named_game_through_the_tap_route(owner, case):
    play(owner, case, by_route)
