"""Laying a battle's whole map: generated, from a layout, or as it was before."""

from collections.abc import Iterable

from battles.maps.earlier import earlier_maps, lay_map
from battles.maps.editor import editor_of
from battles.maps.services import removed_from, shelf_for
from battles.services.acting import Act, Actor, acting
from battles.table.owned import CannotFit, Owned
from battles.table.pieces import Piece
from battles.terrain.document import Tabletop, size_in_words
from battles.terrain.services import opened
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale

Cautions = list[str]
"""Sentences for the player, on what to check now."""


def generate_for_battle(*, actor: Actor, seed: str, owned: bool = False) -> Cautions:
    """With `owned`, from the terrain that the acting player has listed."""
    with acting(actor) as act:
        act.require_before_play()
        editor, shelf = editor_of(act.battle), shelf_for(act.player, act.battle)
        lines = shelf.values("name", "kind", "width", "depth", "levels", "count")
        kit = [Owned(**line) for line in lines] if owned else None
        try:
            pieces = editor.generate(view_of(act.battle), seed, kit)
        except CannotFit as error:
            raise Refused(str(error)) from error
        source = f"{'their own terrain and ' * owned}the seed “{seed}”"
        act.log("map", f"generated a {editor.noun} from {source}.")
        return _lay(act, pieces, seed)


def use_layout(*, actor: Actor, layout_id: str) -> Cautions:
    with acting(actor) as act:
        layouts = act.player.layouts.filter(theatre=act.battle.theatre)
        layout = next((each for each in layouts if each.public_id == layout_id), None)
        if layout is None:
            raise Refused("Choose one of your saved layouts.")
        pieces, cautions = _fitted(act, opened(layout.document))
        # Its name is its owner's business.
        act.log("map", f"laid out the {editor_of(act.battle).noun} from a saved layout")
        return cautions + _lay(act, pieces, seed="")


def bring_back(*, actor: Actor, map_id: str) -> Cautions:
    with acting(actor) as act:
        earlier = next((e for e in earlier_maps(act.battle) if e.public_id == map_id), None)
        if earlier is None:
            raise Stale("That map is no longer kept.")
        pieces, cautions = _fitted(act, opened(earlier.document))
        earlier.delete()
        act.log("map", "brought back an earlier map")
        return cautions + _lay(act, pieces, earlier.seed, by_hand=earlier.is_edited)


def _fitted(act: Act, saved: Tabletop) -> tuple[tuple[Piece, ...], Cautions]:
    fitted = saved.fitted_to((act.battle.table_width, act.battle.table_depth))
    if fitted.table == saved.table:
        return fitted.pieces, []
    lost = len(saved.pieces) - len(fitted.pieces)
    sentence = (
        f"That map was made for {size_in_words(saved.table)}, and this table is "
        f"{size_in_words(fitted.table)}, so it has been centred."
    )
    if lost:
        sentence += f" {lost} of its {len(saved.pieces)} pieces fell outside and were left off."
    return fitted.pieces, [sentence]


def _lay(act: Act, pieces: Iterable[Piece], seed: str, *, by_hand: bool = False) -> Cautions:
    editor, had_map = editor_of(act.battle), act.battle.pieces.exists()
    cautions = []
    if lay_map(act, pieces, old_seed=editor.seed_of(act.battle), by_hand=by_hand):
        cautions.append("The map that was edited by hand is kept under Earlier maps.")
    if had_map and act.battle.revealed:
        cautions.append("Markers and chosen pieces stay as they were, so check them on this map.")
    editor.keep_seed(act.battle, seed)
    removed_from(act.battle).delete()
    return cautions
