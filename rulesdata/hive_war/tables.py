"""Tables drawn from typed records, so that no figure is written twice."""

from rulesdata.hive_war.schema import Choice, ForceChart, HiveWarPack
from rulesdata.schema import Table


def derived_tables(pack: HiveWarPack) -> list[Table]:
    """The loader adds these to `pack.tables`, where rules name them like any other."""
    return [_densities(pack), _ruin_sizes(pack), _asset_bands(pack)]


def _densities(pack: HiveWarPack) -> Table:
    return Table(
        slug="density-levels",
        name="Density levels",
        source="printed",
        columns=("Density", "D6", "Ruins", "Asset Points", "Stratagems"),
        rows=tuple(
            (
                f"[[{each.slug}]]",
                span(min(each.rolls), max(each.rolls)),
                each.ruins,
                f"+{each.asset_bonus}",
                str(each.stratagems),
            )
            for each in pack.densities.values()
        ),
    )


def _ruin_sizes(pack: HiveWarPack) -> Table:
    return Table(
        slug="ruin-profiles",
        name="Ruin profiles",
        source="printed",
        aliases=("Structural Profile",),
        columns=("Ruin", "Up to", "Armour", "Hull Points"),
        rows=tuple(
            (f"[[{each.slug}]]", each.footprint, str(each.armour), str(each.hull_points))
            for each in pack.ruin_sizes.values()
        ),
    )


def _asset_bands(pack: HiveWarPack) -> Table:
    rows = []
    below = 0
    for band in pack.asset_bands:
        if band.up_to is None:
            limits = f"Over {below:,}"
        else:
            limits = f"{below + 1:,}–{band.up_to:,}" if below else f"Up to {band.up_to:,}"
            below = band.up_to
        rows.append((limits, str(band.points)))
    return Table(
        slug="base-asset-points",
        name="Base Asset Points",
        source="community",
        columns=("Points limit", "Base Asset Points"),
        rows=tuple(rows),
    )


def weapon_table(choice: Choice) -> Table:
    return Table(
        slug=choice.slug,
        name="Weapon profiles",
        source=choice.source,
        columns=("Weapon", "Range", "Str", "AP", "Type"),
        rows=tuple((w.name, w.range, w.strength, w.ap, w.type) for w in choice.weapons),
    )


def force_chart_table(chart: ForceChart) -> Table:
    return Table(
        slug=chart.slug,
        name=chart.name,
        source=chart.source,
        columns=("Role", "Attacker", "Defender", "Takes (ruling)"),
        rows=tuple(
            (row.name, span(*row.attacker), span(*row.defender), ", ".join(row.covers))
            for row in chart.rows
        ),
    )


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
