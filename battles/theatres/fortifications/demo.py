"""An example battle in the middle of play. Its datafaxes are invented, and say so."""

from dataclasses import replace
from typing import Any

from battles.examples import has_example, open_example, tap
from battles.freeplay.brief import Objective, SideBrief
from battles.freeplay.terms import FreeTerms
from battles.models import Mode
from battles.services import pieces
from battles.services.acting import Actor, acting
from battles.table.pieces import Piece
from battles.theatres.fortifications.brief import TABLE, THEATRE, Brief
from battles.theatres.fortifications.models import Defences
from battles.theatres.fortifications.planner.services import name_faction
from battles.theatres.fortifications.sheets.catalogue import BINDER
from battles.theatres.fortifications.theatre import FORTIFICATIONS
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.documents import dump_concealed, dump_structures
from rulesdata.fortifications.structures import Concealed, Datafax, Structure, blank_datafax

ORDER = 37
TERMS = FreeTerms(
    table=TABLE,
    name="Example: The curtain wall, turn 2",
    turns=4,
    objectives=(Objective("Hold the stronghold", 2), Objective("Breach the wall", 3)),
)
FACTIONS = ("imperial-guard", "orks")
INVENTED = "Example figures, from no rulebook."
CHART = (("1-4", "Example: shaken"), ("5-6", "Example: it collapses"))


def _datafax(kind: str, points: int, **more: Any) -> Datafax:
    plain = replace(blank_datafax(kind), armour=20, notes=INVENTED, damage_chart=CHART)
    return replace(plain, points=points, **more)


def _built(number: int, datafax: Datafax, *joins: int, **fittings: Any) -> Structure:
    joined = tuple(f"example-{each}" for each in joins)
    bare = Structure(f"example-{number}", "A", datafax.kind, number, joins=joined, **fittings)
    return bare.built_to(datafax)


_HOLD = _datafax(kinds.STRONGHOLD, 300, name="Example hold", doors=2, trapdoors=1, slits=9)
_TOWER = _datafax(kinds.TOWER, 100, name="Example tower", door_armour=16, slits=4)
_WALL = _datafax(kinds.WALL, 40, name="Example wall", door_armour=16, slits=4)
_WIRE = _datafax(kinds.RAZORWIRE, 10, name="Example wire", armour=10, width=12)
PLAN = (
    (_built(1, _HOLD, ports=2, jammer=True), 20, 9),
    (_built(2, _TOWER, 3, turret=kinds.COMMAND_RELAY), 42, 14),
    (_built(3, _WALL, 2, 4), 47, 14),
    (_built(4, _WALL, 3), 53, 14),
    (_built(5, _WIRE), 48, 23),
    (_built(6, blank_datafax(kinds.CONCEALED)), 12, 21),
    (_built(7, blank_datafax(kinds.CONCEALED)), 30, 20),
)
"""Each structure, and where its centre stands."""
STRUCTURES = tuple(each for each, _, _ in PLAN)
PIECES = tuple(
    Piece(e.id, e.kind, x, y, e.datafax.width, e.datafax.depth, number=e.number, name=e.name)
    for e, x, y in PLAN
)
_DUGOUT = _datafax(kinds.CONCEALED, 20, capacity=4, armour=12)
CONCEALED = (
    Concealed("example-6", 3, "Example squad", 10, _DUGOUT),
    Concealed("example-7", 1, "Example weapon team", 2, _DUGOUT),
)
TAPS = (
    "start",
    "search:structure=6,initiative=3,dice=2 reveal:structure=6 end-turn",
    "door:door=3-shared-4,to=destroyed wire-test:side=B,model=Nob,initiative=3,dice=5",
)
"""By turn, from 0."""


def load(player: Player) -> None:
    if has_example(player, "curtain-wall"):
        return
    actors = open_example(
        player, "curtain-wall", FORTIFICATIONS.terms, TERMS, Mode.SOLO, with_armies=False
    )
    _fortify(*actors)
    for turn, taps in enumerate(TAPS):
        for written in taps.split():
            tap(actors[0], turn, written)


def sheets() -> dict[str, Sheet]:
    sides = (SideBrief("A", "Example Player A"), SideBrief("B", "Example Player B"))
    shared = Brief(
        title="Example battle: the curtain wall",
        turns=TERMS.turns,
        objectives=TERMS.objectives,
        sides=sides,
        factions=FACTIONS,
        structures=STRUCTURES,
        pieces=PIECES,
    )
    own = replace(shared, concealed=CONCEALED, known=("A",))
    return {
        f"{THEATRE}-{offer.slug}": BINDER.build(offer.slug, shared=shared, own=own)
        for offer in BINDER.offers
    }


def _fortify(defender: Actor, attacker: Actor) -> None:
    """In one write, where the planner would take one for each structure."""
    with acting(defender) as act:
        Defences.objects.create(
            side=act.side,
            faction=FACTIONS[0],
            structures=dump_structures(STRUCTURES),
            concealed=dump_concealed(CONCEALED),
        )
        for piece in PIECES:
            pieces.add_piece(act, piece)
    name_faction(actor=attacker, faction=FACTIONS[1])
