"""All that the unit's pane shows."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.safestring import SafeString

from rosters.builder.draft import Draft
from rosters.builder.unit.controls import controls_of
from rosters.builder.unit.drawing import Drawing
from rosters.display import Card, unit_card
from rosters.engine.tree import Node
from rosters.source.document import Source
from rosters.source.resolve import resolve
from rulesdata.army import Army, Selection, Unit


@dataclass(frozen=True)
class Pane:
    name: str
    points: Decimal
    unit: Unit | None
    """None for a choice that is not a unit, such as an allegiance."""
    controls: SafeString
    card: Card


def pane_of(draft: Draft, army: Army, line: Node, opened: str = "") -> Pane:
    """`opened` is the id of a line that is not to be folded away."""
    state = draft.state
    root = controls_of(state, line, draft.findings)
    unit = next((each for each in army.units if each.id == (line.unit_id or line.id)), None)
    card = unit_card(unit.selection if unit else _as_option(draft.source, line))
    return Pane(
        name=line.custom_name or root.name,
        points=state.totals(line).get(state.data.points_type, Decimal(0)),
        unit=unit,
        controls=Drawing(state, root, army.waivers, opened).html(),
        card=replace(card, wargear=[]),  # The controls say as much.
    )


def _as_option(source: Source, line: Node) -> Selection | None:
    """An army's options carry no ids, so this one is resolved by itself."""
    for force in source.file.all_forces() if source.file else ():
        if source.file and (saved := tuple(e for e in force.selections if e.id == line.id)):
            file = replace(source.file, forces=(replace(force, selections=saved, forces=()),))
            options = resolve(Source(source.details, file)).detachments[0].options
            return options[0] if options else None
    return None
