"""A record card for each structure. What the player has not entered is left to write in."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.sheets.catalogue import SheetOffer
from battles.sheets.layout.blocks import (
    HALF_WIDTH,
    Block,
    Columns,
    Fact,
    Grid,
    Line,
    Name,
    Stack,
    Text,
    Title,
    bold,
    italic,
    split,
)
from battles.sheets.layout.pages import Flow, Item, paginate, part
from battles.theatres.fortifications.brief import NAME, Brief
from battles.theatres.fortifications.play.doorways import doors_of
from battles.theatres.fortifications.play.works import fittings, main_parts
from hivewar_site.pdf.sheet import Paper
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.pack import figure, pack
from rulesdata.fortifications.structures import Datafax, Structure
from rulesdata.phrases import counted, listed

CARDS = SheetOffer("cards", "Record cards", "Each structure’s datafax, with boxes for damage.")
BLANKS = (kinds.BUNKER, kinds.TOWER)
"""For a battle with no structures yet."""
SIZE, BLANK_ROWS = 8.5, 3
TALLEST = 640
"""A card that would be taller in a column takes the width of the page."""


@dataclass(frozen=True)
class Card:
    """A box that is never split. Its measures are those of `.record-card` in sheets.css."""

    inside: Block

    def height(self, width: float, size: float) -> float:
        return self.inside.height(width - 16, size) + 22

    def html(self) -> str:
        return f'<div class="record-card">{self.inside.html()}</div>'


def record_cards(brief: Brief, paper: Paper) -> str:
    every = brief.structures
    blanks = (Structure("", "", kind, datafax=Datafax(kind=kind)) for kind in BLANKS)
    cards = [Card(Stack(*_card(each, every))) for each in every or blanks]
    tall = [card for card in cards if card.height(HALF_WIDTH, SIZE) > TALLEST]
    title = Title(NAME, CARDS.name, brief.title, CARDS.name)
    items: list[Item] = [title, Flow([card for card in cards if card not in tall]), *tall]
    return part(paginate(items, paper, SIZE))


def _card(structure: Structure, every: tuple[Structure, ...]) -> Iterator[Block]:
    datafax = structure.datafax
    if structure.id:
        about = [f"Side {structure.side}" if structure.side else ""]
        about.append("" if datafax.name in structure.title else datafax.name)
        about.append(structure.kind_name if structure.name else "")
        yield Name(structure.title, " · ".join(dict.fromkeys(filter(None, about))), level=2)
    else:
        yield Name(structure.kind_name, level=2)
        yield Line("Name and side")
    yield _facts(structure)
    yield from _mounts(structure)
    if joined := [each.title for each in every if each.id in structure.joins]:
        yield Text(bold("Joined to"), listed(joined))
    yield Text(datafax.notes) if datafax.notes else Line("Access and arcs")
    yield from _charts(structure)
    yield Name("Damage")
    yield split([Text(words, kind="tick") for words in _boxes(structure, every)], 2)
    yield Line()


def _facts(structure: Structure) -> Block:
    datafax = structure.datafax
    values = {"Points": datafax.points or None, "Capacity": datafax.capacity}
    values["Armour"] = datafax.armour
    if structure.kind == kinds.RAZORWIRE:
        del values["Capacity"]
    if structure.kind not in (*kinds.FIELD_DEFENCES, kinds.WRAITH_TOWER):
        values["Door armour"] = datafax.door_armour
    facts = [Fact(label, "" if n is None else str(n)) for label, n in values.items()]
    return Columns(*facts, *[Stack()] * (4 - len(facts)))


def _mounts(structure: Structure) -> Iterator[Block]:
    counts = {"Vision Slit": structure.open_slits, "Firing Port": structure.ports}
    if openings := [counted(n, noun) for noun, n in counts.items() if n]:
        yield Text(bold("Fire points:"), f"{listed(openings)}.")
    if structure.turret == kinds.COMMAND_RELAY:
        leadership = figure("command-relay", "leadership")
        yield Text(bold("Command relay:"), f"a command section, Leadership {leadership}.")
    elif mount := pack().mounts.get(structure.mount):
        reach = "any range" if mount.unlimited_range else f'{figure("anti-skimmer", "range")}"'
        yield Text(bold("Turret:"), f"{mount.name}; Skimmers only, {reach}.")
    elif structure.turret:
        yield Text(bold("Turret:"), structure.weapon) if structure.weapon else Line("Turret")
    if roof := [
        words for words in (structure.roof_weapon, "troops" * structure.roof_troops) if words
    ]:
        yield Text(bold("Roof:"), listed(roof))
    if structure.kind == kinds.STRONGHOLD:
        most, reach_, hit = (figure("autofire", name) for name in ("most", "range", "hit"))
        yield Text(bold("Autofire:"), f'up to {most} weapons, {reach_}", hitting on {hit}+.')
    if structure.jammer:
        yield Text(bold("Teleport jammer:"), f"{figure('teleport-jammer', 'points')} points.")
    if structure.extra_points:
        yield Text(bold("Weapons and relay:"), f"{structure.extra_points} points.")
    if structure.kind == kinds.CONCEALED:
        yield Text(italic("What the marker hides is secret. Fill this in once it is found."))
        yield Line("Bunkers and occupants")


def _charts(structure: Structure) -> Iterator[Block]:
    datafax = structure.datafax
    if structure.kind in (*kinds.FORTIFICATIONS, kinds.CONCEALED):
        rows = [(e.roll, e.name, str(e.front), str(e.rear)) for e in datafax.locations]
        yield Grid(("Roll", "Location", "Front", "Side, rear"), rows, (15, 45, 20, 20))
        yield from [] if rows else [Line()] * BLANK_ROWS
    yield Grid(("Roll", "Damage chart"), datafax.damage_chart, (15, 85))
    yield from [] if datafax.damage_chart else [Line()] * BLANK_ROWS


def _boxes(structure: Structure, every: tuple[Structure, ...]) -> Iterator[str]:
    if structure.kind == kinds.CONCEALED:
        yield "Found"
    if not structure.id:
        yield from ("Door", "Trapdoor")
    for door in doors_of(every).values():
        if structure in door.structures:
            shared = "".join(f" with {e.title}" for e in door.structures if e.id != structure.id)
            yield door.name + shared + (f" (Armour {door.armour})" if door.armour else "")
    yield from (f"Firing Port {n + 1}" for n in range(structure.ports))
    yield from fittings(structure)
    # Every marker has the same boxes, since their number would give its bunkers away.
    for name in main_parts(structure, figure(kinds.CONCEALED, "per_marker")):
        yield f"{name} destroyed" if name else "Destroyed"
