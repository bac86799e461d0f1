"""A legal city from a seed."""

from collections.abc import Iterable

from battles.table.chance import Chance, plain_seed
from battles.table.owned import CannotFit, Owned, unpacked
from battles.table.pieces import Piece
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.design import design
from battles.theatres.hive_war.city.kit import assemble
from battles.theatres.hive_war.city.placement import figure, zone_needing_a_ruin
from battles.theatres.hive_war.deployment import TABLE_SIDES
from battles.theatres.hive_war.terrain import RUIN
from rulesdata.hive_war.pack import pack


def generate_city(
    brief: Brief, seed: str, owned: Iterable[Owned] | None = None
) -> tuple[Piece, ...]:
    """The same seed, terms and `owned` give the same city. Capitals and spacing do not count."""
    if not brief.density:
        raise CannotFit("Choose the density first, since it sets the number of ruins.")
    if any(side not in TABLE_SIDES for side in brief.table):
        raise CannotFit(f'A table\'s sides run from {TABLE_SIDES[0]}" to {TABLE_SIDES[-1]}".')
    density = pack().densities[brief.density]
    chance = Chance(f"{plain_seed(seed)} {density.slug}")
    table = f'{brief.table[0]}" × {brief.table[1]}"'
    if owned is None:
        town = design(brief, chance)
    else:
        kit = unpacked(owned, brief.table)
        ruins = sum(piece.kind == RUIN for piece in kit)
        if ruins < density.ruins_min:
            raise CannotFit(
                f"{density.name} needs {density.ruins_min} City Ruins, and your terrain has "
                f"{ruins or 'none'} that would go on a {table} table. List more, or choose a "
                "lower density."
            )
        town = assemble(brief, chance, kit)
    if town is None:
        in_zone = ", with one in the Defender's zone" if zone_needing_a_ruin(brief) else ""
        raise CannotFit(
            f"No way was found to fit {density.ruins_min} {'of your ' * (owned is not None)}ruins "
            f'on {table}, {figure("ruin_gap")}–{figure("chain")}" apart{in_zone}. '
            "Try another seed, other ruins, another table size or a lower density."
        )
    return town.pieces()
