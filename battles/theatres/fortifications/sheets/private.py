"""A side's concealed bunkers, for its own eyes."""

from collections.abc import Iterator
from dataclasses import replace

from battles.freeplay.sheets import PACK, Binder
from battles.sheets.catalogue import SheetOffer, battle_pack, bound
from battles.sheets.layout.blocks import (
    Block,
    Columns,
    Fact,
    Grid,
    Heading,
    Line,
    Stack,
    Text,
    Title,
    bold,
)
from battles.sheets.layout.pages import Flow, Item, fit, part
from battles.sheets.wording import Wording
from battles.theatres.fortifications.brief import NAME, Brief
from battles.theatres.fortifications.play.bunkers import record_of
from battles.theatres.fortifications.play.works import main_parts
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.fortifications.pack import figure, pack
from rulesdata.fortifications.structures import CONCEALED, Structure

PRIVATE = SheetOffer(
    "private",
    "Private sheet",
    "What your markers conceal.",
    for_spectators=False,
    holds_secrets=True,
)
RULES = ("concealed-bunker", "finding-bunkers", "attacking-concealed-bunkers")
FACTS = ("Bunkers", "Models inside", "Capacity of each", "Armour Value", "Points")
BLANKS = 3
"""For a side that has put down no markers."""


class SecretBinder(Binder):
    """`shared` is the spectator's brief. `own`, the requester's, reaches only private pages."""

    @property
    def offers(self) -> tuple[SheetOffer, ...]:
        return (*self.parts, PRIVATE, replace(PACK, holds_secrets=True))

    def build(
        self, kind: str, *, shared: Brief, own: Brief | None = None, paper: Paper = "a4"
    ) -> Sheet:
        name, sides = shared.title or self.name, [(own, e) for e in own.known] if own else []
        if kind == PRIVATE.slug:
            pages = [private_sheet(*each, paper) for each in sides or [(shared, "")]]
            return bound(name, PRIVATE.name, pages, paper)
        if kind == PACK.slug:
            secret = (private_sheet(*each, paper) for each in sides if _markers(*each))
            armies = (side.army for side in shared.sides)
            return battle_pack(name, self._all(shared, paper), armies, paper, secret)
        return super().build(kind, shared=shared, paper=paper)


def private_sheet(brief: Brief, letter: str, paper: Paper) -> str:
    wording = Wording(pack(), brief.switches, {})
    markers: list[Block] = [Stack(*_marker(brief, each)) for each in _markers(brief, letter)]
    items: list[Item] = [
        Title(f"{NAME} · {PRIVATE.name}", "Concealed bunkers", brief.title, PRIVATE.name),
        *(markers or [_blank()] * BLANKS),
        Flow([Stack(*wording.rule(pack().rules[slug])) for slug in RULES], Heading("The rules")),
    ]
    return part(
        fit([items], paper, 1), private=f"Private: side {letter} only" if letter else "Private"
    )


def _markers(brief: Brief, letter: str) -> list[Structure]:
    return [each for each in brief.structures_of(letter) if each.kind == CONCEALED]


def _marker(brief: Brief, marker: Structure) -> Iterator[Block]:
    record = record_of(brief, marker)
    yield Heading(marker.title, f"{marker.side}{marker.number} on the map")
    if record is None:
        yield Columns(Line("Bunkers"), Line("Inside"))
        return
    datafax = record.datafax
    figures = (record.bunkers, record.models, datafax.capacity, datafax.armour, record.points)
    yield Columns(*map(Fact, FACTS, (str(each or "") for each in figures)))
    yield Text(bold("Inside:"), record.occupants) if record.occupants else Line("Inside")
    yield Text(datafax.notes)
    if datafax.locations:
        rows = [(e.roll, e.name, str(e.front), str(e.rear)) for e in datafax.locations]
        yield Grid(("Roll", "Location", "Front", "Side or rear"), rows, (15, 45, 20, 20))
    if datafax.damage_chart:
        yield Grid(("Roll", "Damage"), datafax.damage_chart, (15, 85))
    yield from map(_damage, main_parts(marker, record.bunkers))


def _blank() -> Block:
    bunkers = (f"Bunker {n + 1}" for n in range(figure(CONCEALED, "per_marker")))
    return Stack(
        Heading("Concealed bunker marker", "Fill this in as you put one down."),
        Columns(*map(Fact, FACTS)),
        Columns(Line("Marker’s number"), Line("Inside"), shares=(25, 75)),
        *map(_damage, bunkers),
    )


def _damage(bunker: str) -> Block:
    return Columns(Line(f"{bunker} destroyed", ticks=True), Line("Damage"), shares=(25, 75))
