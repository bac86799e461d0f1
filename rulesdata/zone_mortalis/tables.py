"""Tables drawn from typed records, so that no figure is written twice."""

from collections.abc import Iterable

from rulesdata.schema import Table
from rulesdata.zone_mortalis.schema import Configuration, Mission, ZoneMortalisPack


def derived_tables(pack: ZoneMortalisPack) -> list[Table]:
    return [
        _rolled("mission-table", "Mission", pack.missions.values()),
        _rolled("map-table", "Deployment map", pack.configurations.values()),
        _profile(pack, "crushed", "Crushed profile"),
        _profile(pack, "breacher-charges", "Breacher Charges profile"),
    ]


def faces(record: Mission | Configuration) -> str:
    return f"{min(record.rolls)}–{max(record.rolls)}"


def _rolled(slug: str, heading: str, records: Iterable[Mission | Configuration]) -> Table:
    rows = tuple((faces(each), f"[[{each.slug}]]") for each in records)
    name = f"{heading} table"
    return Table(slug=slug, name=name, source="printed", columns=("D6", heading), rows=rows)


def _profile(pack: ZoneMortalisPack, rule: str, name: str) -> Table:
    figures = pack.rules[rule].figures
    damage = f"D{figures['damage_die']}" if "damage_die" in figures else str(figures["damage"])
    return Table(
        slug=f"{rule}-profile",
        name=name,
        source="printed",
        columns=("Strength", "AP", "Damage"),
        rows=((str(figures["strength"]), str(figures.get("ap", "–")), damage),),
    )
