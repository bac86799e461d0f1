"""Model-labelled Hive War games, played as the taps that the tracker's pages send."""

from decimal import Decimal
from functools import partial

import pytest

from battles.models import FrozenArmy
from battles.models import Seat as SeatRow
from rulesdata.army import Army, Detachment, Unit, dump_army
from rulesdata.hive_war.pack import pack
from tests.battles.tabletop import Seat, open_battle
from tests.corpus.games import as_form, by_route, by_service, cases_of, named, outcome

CASES = cases_of("hive-war")
HOLDERS = {
    "A": "A", "a": "A", "B": "B", "b": "B", "X": "contested", "-": "empty", "R": "empty",
}  # fmt: skip
LISTED_AS = {
    "infantry": {"role": "Troops", "types": ("Infantry",), "models": 5},
    "vehicle": {"role": "Armour", "types": ("Vehicle",)},
    "character": {"role": "Command", "types": ("Infantry",)},
}


def rosters_for(case):
    """Any that fit what the case says of the units; nothing if it says nothing."""
    if "units" in case:
        return {
            side: [
                Unit(
                    f"Unit {n}",
                    f"Unit {n}",
                    points=Decimal(unit["points"]),
                    wounds=(unit["wounds"],),
                    **LISTED_AS[unit["kind"]],
                )
                for n, unit in enumerate(units)
            ]
            for side, units in case["units"].items()
        }
    squads = [Unit(f"Unit {n}", f"Unit {n}") for n in range(case.get("attacker_units", 30))]
    if "attacker_units" in case:
        return {"A": squads}
    if any("units_lost" in turn for turn in case["turns"]):
        return {"A": squads, "B": [Unit("Warlord", "Warlord", role="High Command"), *squads]}
    return {}


def set_up(client, case, rosters):
    """A battle under the case's terms, and the id of each side's Command Bunker."""
    roles = {"attacker": "A"} if pack().missions[case["mission"]].has_roles else {}
    a = open_battle(client, mode="solo", mission=case["mission"], **roles, **case["rulings"])
    for side, units in rosters.items():
        army = Army("Army", detachments=(Detachment("All", units=tuple(units)),))
        SeatRow.objects.filter(side__battle=a.battle, side__letter=side).update(
            frozen=FrozenArmy.objects.create(document=dump_army(army))
        )
    seats = {"A": a, "B": Seat(client, a.battle, "B")}
    boosters = {side for turn in case["turns"] for side in turn.get("boost", ())}
    bunkers = {side: seats[side].pick("command-bunker")[0] for side in sorted(boosters)}
    for seat in seats.values() if bunkers else ():
        assert seat.commit(waiver="Any army").status_code == 302
    return a, bunkers


def taps(case, rosters, bunkers):
    """Each tap's kind and form fields."""
    turns = case["turns"]
    ruins = len(turns[0].get("ruins", "-"))
    yield "goes-first", {"side": case["first"]}
    start = {"ruins": ruins, "defender_ruins": case.get("defender_zone")}
    yield "start", start | {"attacker_units": None if rosters else case.get("attacker_units")}
    for side, pick in bunkers.items():
        last = [turn for turn in turns if side in turn.get("boost", ())][-1]
        standing = [n for n, mark in enumerate(last.get("ruins", "-"), 1) if mark not in "Rab"]
        yield "reveal", {"turn": 1, "side": side, "pick": pick, "ruins": standing[:1]}
    unharmed = {side: [u.id for u in units if u.id != "Warlord"] for side, units in rosters.items()}
    before = "-" * ruins
    for number, turn in enumerate(turns, 1):
        happenings = [*claims(turn), *ruin_changes(before, turn.get("ruins", before))]
        happenings += marked_units(turn, unharmed) if rosters else counted_units(turn)
        before = turn.get("ruins", before)
        is_last = number == len(turns)
        if is_last:
            happenings += final_units(case, typed=not rosters)
        happenings.append(("end-turn", {"wiped_out": "".join(case["wiped_out"]) * is_last}))
        if number == 4 and case["length_roll"]:
            happenings.append(("length-roll", {"dice": [case["length_roll"]]}))
        yield from ((kind, {"turn": number, **fields}) for kind, fields in happenings)


def claims(turn):
    if side := turn.get("counter_offensive"):
        yield "counter-offensive", {"side": side, "called": "true"}
    for side, objective in turn.get("boost", {}).items():
        yield "bunker-boost", {"side": side, "objective": objective}
    for side, objective in turn.get("secondaries", ()):
        yield "secondary", {"side": side, "objective": objective, "done": "true"}


def ruin_changes(before, after):
    for ruin, (was, now) in enumerate(zip(before, after, strict=True), 1):
        if now in "Rab" and was not in "Rab":
            yield "collapse", {"ruin": ruin}
        if now != was:
            yield "occupy", {"ruin": ruin, "holder": HOLDERS[now]}


def counted_units(turn):
    for side, count in {"A": turn.get("exited"), **turn.get("units_lost", {})}.items():
        if count:
            yield "tally", {"side": side, "count": count}
    if turn.get("warlord_killed"):
        yield "warlord-slain", {"done": "true"}


def marked_units(turn, unharmed):
    fates = [("A", "exited")] * turn.get("exited", 0)
    fates += [("A", "fled")] * turn.get("exited_routed", 0)
    fates += [(s, "destroyed") for s, n in turn.get("units_lost", {}).items() for _ in range(n)]
    if turn.get("warlord_killed"):
        unharmed["B"].append("Warlord")
    for side, state in fates:
        yield "unit-state", {"side": side, "unit": unharmed[side].pop(), "state": state}


def final_units(case, typed):
    for side, units in case.get("units", {}).items():
        for n, unit in enumerate(units):
            which = {"side": side, "unit": f"Unit {n}"}
            if typed:
                figures = {"row": unit["kind"], "points": unit["points"], "wounds": unit["wounds"]}
                yield "add-unit", {"side": side, "name": f"Unit {n}", **figures}
            if unit["wounds_left"] != unit["wounds"]:
                yield "unit-wounds", which | {"left": unit["wounds_left"]}
            if unit["state"] == "reserve":
                yield "in-reserve", which
            elif unit["state"] != "on-table":
                yield "unit-state", which | {"state": unit["state"]}


def play(client, case, *, with_rosters, send):
    rosters = rosters_for(case) if with_rosters else {}
    seat, bunkers = set_up(client, case, rosters)
    sent = partial(as_form, send(seat))
    for kind, fields in taps(case, rosters, bunkers):
        view, score = sent(kind, fields)
    # These two are answered only if the tracker asks.
    turn = {"turn": len(case["turns"])}
    if "Last Man Standing" in score.missing:
        side = case.get("more_units_standing") or "neither"
        view, score = sent("more-standing", turn | {"side": side})
    if "models" in score.missing:
        models = case["models_destroyed_by"]
        view, _ = sent("models-destroyed", turn | {"by_a": models["A"], "by_b": models["B"]})

    assert outcome(view) == case["expect"]


def each_way(cases):
    """A game that is scored on units is played both with rosters and without."""
    return [
        pytest.param(case, with_rosters, id=case["id"] + "-with-rosters" * with_rosters)
        for case in cases
        for with_rosters in ([False, True] if rosters_for(case) else [False])
    ]


def test_the_folder_holds_cases():
    assert CASES


@pytest.mark.parametrize(("case", "with_rosters"), each_way(CASES))
def test_game(owner, case, with_rosters):
    play(owner, case, with_rosters=with_rosters, send=by_service)


@pytest.mark.parametrize(("case", "with_rosters"), each_way(named(CASES)))
def test_named_game_through_the_tap_route(owner, case, with_rosters):
    play(owner, case, with_rosters=with_rosters, send=by_route)
