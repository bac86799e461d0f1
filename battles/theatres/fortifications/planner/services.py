"""Writes to a side's defences. Only `conceal` is secret."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db import transaction

from battles.maps.editor import editor_of
from battles.maps.services import removed_from
from battles.models import Side
from battles.services import pieces
from battles.services.acting import Act, Actor, acting
from battles.services.waivers import drop_lapsed_waivers
from battles.table.pieces import Piece
from battles.terrain.document import load_piece
from battles.theatres.fortifications.models import Defences
from battles.visibility import view_of
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale
from rulesdata.fortifications.documents import (
    dump_concealed,
    dump_structures,
    load_concealed,
    load_structures,
    stamp,
)
from rulesdata.fortifications.structures import (
    CONCEALED,
    FACTIONS,
    Concealed,
    Datafax,
    Structure,
    blank_datafax,
)

MOST_STRUCTURES = 40
CHANGED = "This has just been changed on another screen. Save again to replace that change."


def name_faction(*, actor: Actor, faction: str) -> None:
    with acting(actor) as act:
        row = _open(act)
        if faction not in FACTIONS:
            raise Refused("Choose one of the factions.")
        row.faction = faction
        row.save()
        _tell(act, f"named their faction: {FACTIONS[faction]}")


@transaction.atomic(savepoint=False)
def add_structure(*, actor: Actor, datafax: Datafax) -> Structure:
    """A structure, or a marker that conceals one bunker."""
    added = _build(actor, datafax)
    if added.kind == CONCEALED:
        conceal(actor=actor, concealed=Concealed(added.id, 1, datafax=datafax), seen=stamp(None))
    return added


def _build(actor: Actor, datafax: Datafax) -> Structure:
    """Of concealed bunkers it adds the bare marker."""
    with acting(actor) as act:
        row = _open(act)
        own = load_structures(row.structures)
        if len(own) >= MOST_STRUCTURES:
            raise Refused(f"A side holds at most {MOST_STRUCTURES} structures.")
        taken = {each.number for each in view_of(act.battle).details.structures}
        number = next(n for n in range(1, len(taken) + 2) if n not in taken)
        if datafax.kind == CONCEALED:
            datafax = blank_datafax(CONCEALED)
        bare = Structure(new_token(), act.side.letter, datafax.kind, number)
        structure = bare.built_to(datafax)
        _store(row, own, structure)
        _place(act, structure)
        _tell(act, f"added {structure.title} to their defences")
        return structure


def change_structure(
    *, actor: Actor, structure_id: str, seen: str, datafax: Datafax, **fittings: Any
) -> None:
    with acting(actor) as act:
        row = _open(act)
        own = load_structures(row.structures)
        before = _find(own, structure_id)
        if before.kind == CONCEALED or datafax.kind != before.kind:
            raise Refused("That datafax is for another kind of structure.")
        if stamp(before) != seen:
            raise Stale(CHANGED)
        after = replace(before, **fittings).built_to(datafax)
        _store(row, own, after)
        changes: dict[str, Any] = {"name": datafax.name}
        if (datafax.width, datafax.depth) != (before.datafax.width, before.datafax.depth):
            changes |= {"width": datafax.width, "depth": datafax.depth}
        for piece in view_of(act.battle).pieces:
            if piece.id == after.id:
                pieces.change_piece(act, replace(piece, **changes))
        _tell(act, f"changed {after.title}")


def remove_structure(*, actor: Actor, structure_id: str) -> None:
    with acting(actor) as act:
        row = _open(act)
        own = load_structures(row.structures)
        gone = _find(own, structure_id)
        row.structures = dump_structures(_joined(e, gone.id, False) for e in own if e is not gone)
        row.concealed = dump_concealed(
            each for each in load_concealed(row.concealed) if each.marker != gone.id
        )
        row.save()
        _take_off_map(act, gone)
        _tell(act, f"removed {gone.title} from their defences")


def put_on_map(*, actor: Actor, structure_id: str) -> None:
    """For a structure whose piece was removed, or lost to a new layout."""
    with acting(actor) as act:
        structure = _find(load_structures(_open(act).structures), structure_id)
        if not act.battle.pieces.filter(piece_id=structure.id).exists():
            _take_off_map(act, structure)
            _place(act, structure)


def conceal(*, actor: Actor, concealed: Concealed, seen: str) -> None:
    with acting(actor) as act:
        row = _open(act)
        if _find(load_structures(row.structures), concealed.marker).kind != CONCEALED:
            raise Refused("Only a marker conceals bunkers.")
        held = {each.marker: each for each in load_concealed(row.concealed)}
        if stamp(held.get(concealed.marker)) != seen:
            raise Stale(CHANGED)
        row.concealed = dump_concealed((held | {concealed.marker: concealed}).values())
        row.save()
        act.changed_own_side()


def clear_secrets(side: Side) -> None:
    """The markers stay, and bunkers that were found stand in the log."""
    Defences.objects.filter(side=side).update(concealed={})


def _open(act: Act) -> Defences:
    act.require_before_play()
    return Defences.objects.get_or_create(side=act.side)[0]


def _find(own: Iterable[Structure], structure_id: str) -> Structure:
    structure = next((each for each in own if each.id == structure_id), None)
    if structure is None:
        raise Stale("That structure is no longer among your defences.")
    return structure


def _joined(structure: Structure, other: str, is_joined: bool) -> Structure:
    if (other in structure.joins) == is_joined:
        return structure
    rest = tuple(each for each in structure.joins if each != other)
    return replace(structure, joins=(*rest, other) if is_joined else rest)


def _store(row: Defences, own: Iterable[Structure], changed: Structure) -> None:
    """Each join is kept at both its ends."""
    others = {
        e.id: _joined(e, changed.id, e.id in changed.joins) for e in own if e.id != changed.id
    }
    changed = replace(changed, joins=tuple(each for each in changed.joins if each in others))
    row.structures = dump_structures(sorted([*others.values(), changed], key=lambda e: e.number))
    row.save()


def _place(act: Act, structure: Structure) -> None:
    """It takes the place of a piece of its kind that is nobody's, such as a saved layout's."""
    view = view_of(act.battle)
    owned = {each.id for each in view.details.structures}
    spare = next((p for p in view.pieces if p.kind == structure.kind and p.id not in owned), None)
    size = structure.datafax.width, structure.datafax.depth
    piece = Piece(
        structure.id, structure.kind, 0, 0, *size, number=structure.number, name=structure.name
    )
    if spare:
        pieces.remove_piece(act, spare.id, spare.version)
        piece = replace(spare, id=piece.id, number=piece.number, name=piece.name)
    pieces.add_piece(act, piece if spare else editor_of(act.battle).placed(view, piece))


def _take_off_map(act: Act, structure: Structure) -> None:
    """Its undo goes too, which would bring back a second piece with the same id."""
    act.battle.pieces.filter(piece_id=structure.id).delete()
    for removed in removed_from(act.battle):
        if load_piece(removed.piece).id == structure.id:
            removed.delete()


def _tell(act: Act, text: str) -> None:
    act.log("defences", text)
    drop_lapsed_waivers(act)
