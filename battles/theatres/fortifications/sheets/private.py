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
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import CONCEALED, Structure

PRIVATE = SheetOffer(
    "private",
    "Private sheet",
    "What your markers conceal.",
    for_spectators=False,
    holds_secrets=True,
)
RULES = ("concealed-bunker", "finding-bunkers", "attacking-concealed-bunkers")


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
        *(markers or [Text("This side has put down no markers.")]),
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
    yield Columns(
        Fact("Bunkers", str(record.bunkers)),
        Fact("Models inside", str(record.models or "")),
        Fact("Capacity of each", str(datafax.capacity or "")),
        Fact("Armour Value", str(datafax.armour or "")),
        Fact("Points", str(record.points or "")),
    )
    yield Text(bold("Inside:"), record.occupants) if record.occupants else Line("Inside")
    yield Text(datafax.notes)
    if datafax.locations:
        rows = [(e.roll, e.name, str(e.front), str(e.rear)) for e in datafax.locations]
        yield Grid(("Roll", "Location", "Front", "Side or rear"), rows, (15, 45, 20, 20))
    if datafax.damage_chart:
        yield Grid(("Roll", "Damage"), datafax.damage_chart, (15, 85))
    for each in main_parts(marker, record.bunkers):
        yield Columns(Text(f"{each} destroyed", kind="tick"), Line("Damage"), shares=(25, 75))
