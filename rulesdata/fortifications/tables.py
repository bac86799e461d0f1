"""Tables drawn from typed records, so that no figure is written twice."""

from rulesdata.fortifications.schema import FortificationsPack
from rulesdata.schema import Table


def derived_tables(pack: FortificationsPack) -> list[Table]:
    reach = f'{pack.rules["anti-skimmer"].figures["range"]}"'
    return [
        Table(
            slug="armour-table",
            name="Building Armour Values",
            source="community",
            columns=("Built of", "Armour Value"),
            rows=tuple((each.name, str(each.armour)) for each in pack.materials.values()),
            note="From a fan transcription, not checked against the rulebook.",
        ),
        Table(
            slug="mount-table",
            name="Anti-skimmer mounts",
            source="printed",
            columns=("Mount", "Open to", "Range"),
            rows=tuple(
                (each.name, each.only or "Anyone", "No limit" if each.unlimited_range else reach)
                for each in pack.mounts.values()
            ),
        ),
        Table(
            slug="missing-table",
            name="Missing charts and figures",
            source="ruling",
            columns=("Missing", "Needed for"),
            rows=tuple((each.name, each.needed) for each in pack.missing.values()),
        ),
    ]
