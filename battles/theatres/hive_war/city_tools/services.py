"""Laying a battle's whole map: generated, from a layout, or as it was before."""

from collections.abc import Iterable

from battles.services.acting import Act, Actor, acting
from battles.table.pieces import Piece
from battles.terrain.document import Tabletop, size_in_words
from battles.terrain.services import earlier_maps, lay_map, opened
from battles.theatres.hive_war.city.generate import CannotFit, Owned, generate_city
from battles.theatres.hive_war.models import Setup
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale

Cautions = list[str]
"""Sentences for the player, on what to check now."""


def generate_for_battle(*, actor: Actor, seed: str, owned: bool = False) -> Cautions:
    """With `owned`, from the terrain that the acting player has listed."""
    with acting(actor) as act:
        act.require_before_play()
        shelf = act.player.terrain.values("name", "kind", "width", "depth", "levels", "count")
        kit = [Owned(**line) for line in shelf] if owned else None
        try:
            pieces = generate_city(view_of(act.battle).details, seed, kit)
        except CannotFit as error:
            raise Refused(str(error)) from error
        act.log("map", f"generated a city from {'their own terrain and ' * owned}the seed {seed}")
        return _lay(act, pieces, seed)


def use_layout(*, actor: Actor, layout_id: str) -> Cautions:
    with acting(actor) as act:
        layouts = act.player.layouts.filter(theatre=act.battle.theatre)
        layout = next((each for each in layouts if each.public_id == layout_id), None)
        if layout is None:
            raise Refused("Choose one of your saved layouts.")
        pieces, cautions = _fitted(act, opened(layout.document))
        # Its name is its owner's business.
        act.log("map", "laid out the city from a saved layout")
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
    setup, had_map = Setup.objects.get(battle=act.battle), act.battle.pieces.exists()
    cautions = []
    if lay_map(act, pieces, old_seed=setup.seed, by_hand=by_hand):
        cautions.append("The map that was edited by hand is kept under Earlier maps.")
    if had_map and act.battle.revealed:
        cautions.append("Markers and chosen ruins stay as they were, so check them on this map.")
    setup.seed = seed
    setup.save(update_fields=["seed"])
    return cautions
