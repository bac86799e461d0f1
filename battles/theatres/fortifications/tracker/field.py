"""The Bunkers and Wire panels."""

from collections.abc import Callable
from typing import Any

from battles.play.game import enemy
from battles.theatres.fortifications.play import bunkers, wire
from battles.theatres.fortifications.play.works import Works
from battles.theatres.fortifications.tracker.desk import Desk
from rulesdata.dice import chance, odds
from rulesdata.fortifications.odds import at_most, escapes_on, finds_on, tears_on
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import CONCEALED, RAZORWIRE, Structure

INITIATIVES = range(1, 11)
RECENT = 3


def _initiatives(passes: Callable[[int, bool], int], worse: str) -> list[tuple[int, str]]:
    """The odds stand in the list itself, so that they need no script."""
    return [
        (n, f"{n}: {passes(n, False)} in 6 ({worse}, {passes(n, True)} in 6)") for n in INITIATIVES
    ]


def bunkers_context(desk: Desk) -> dict[str, Any]:
    return {
        "markers": [_marker(desk, e) for e in desk.brief.structures if e.kind == CONCEALED],
        "initiatives": _initiatives(lambda n, ran: finds_on(n, ran=ran), "if it Ran"),
        "figures": pack().rules["finding-bunkers"].figures,
    }


def _marker(desk: Desk, marker: Structure) -> dict[str, Any]:
    searches = bunkers.searches_of(desk.game, marker, desk.turn)
    reveal = bunkers.reveal_of(desk.game, marker, desk.turn)
    held = reveal or bunkers.record_of(desk.brief, marker)
    return {
        "marker": marker,
        "owner": desk.view.side(marker.side),
        "seeker": desk.view.side(enemy(marker.side)),
        "searches": searches[-RECENT:],
        "nth": max((each.nth for each in searches), default=0) + 1,
        "is_found": bunkers.is_found(desk.game, marker, desk.turn),
        "reveal": reveal,
        "is_unrecorded": not held and marker.side in desk.brief.known,
        "contents": held and bunkers.contents(held.bunkers, held.occupants, held.models),
    }


def wire_context(desk: Desk) -> dict[str, Any]:
    game, runs = desk.game, [e for e in desk.brief.structures if e.kind == RAZORWIRE]
    if not runs:
        return {}
    works = Works.after(game, desk.turn)
    tears = [each for each in game.every(wire.Tear) if each.turn <= desk.turn]
    return {
        "caught": [
            (each, odds(at_most(escapes_on(each.initiative, wholly=each.wholly))))
            for each in wire.caught(game, desk.turn)
        ],
        "tests": [each for each in game.every(wire.WireTest) if each.turn == desk.turn][-RECENT:],
        "nth": max((each.nth for each in game.every(wire.InWire)), default=0) + 1,
        "initiatives": _initiatives(
            lambda n, wholly: escapes_on(n, wholly=wholly), "wholly within"
        ),
        "runs": runs,
        "standing": [each for each in runs if works.overall(each) != "destroyed"],
        "tears": tears[-RECENT:],
        "nth_tear": max((each.nth for each in tears), default=0) + 1,
        "tear_odds": [odds(chance(tears_on(ram=ram))) for ram in (False, True)],
        "figures": pack().rules["razorwire"].figures | pack().rules["clearing-wire"].figures,
    }
