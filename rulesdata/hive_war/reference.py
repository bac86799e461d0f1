"""Hive War's own kinds of record, as reference entries."""

from collections.abc import Iterator

from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Choice, Density, Mission, Stratagem
from rulesdata.hive_war.tables import force_chart_table, span, weapon_table
from rulesdata.phrases import counted
from rulesdata.reference.entries import Entry, Fact, Part, Reference, step_entry
from rulesdata.schema import Record
from rulesdata.text import link

ASSET_GROUPS = {
    "hive-war": "Hive War assets",
    "standard": "Standard assets",
    "later": "Later assets",
}
TRAIT_RULES = {"attacker": "role-traits", "defender": "role-traits"}


def reference() -> Reference:
    return Reference(pack(), _entries())


def _entries() -> Iterator[Entry]:
    yield from map(_mission, pack().missions.values())
    yield from (step_entry(pack(), step) for step in pack().steps.values())
    yield from map(_density, pack().densities.values())
    yield from map(_asset, pack().assets.values())
    for category in pack().categories.values():
        members = [each for each in pack().stratagems.values() if each.category == category.slug]
        listed = tuple(f"{_link(each)}: {each.summary}" for each in members)
        yield Entry(category, "stratagems", (Part(points=listed),), category.summary)
    yield from map(_stratagem, pack().stratagems.values())
    for size in pack().ruin_sizes.values():
        facts = (
            Fact("Footprint", f"Up to {size.footprint}"),
            Fact("Armour", str(size.armour)),
            Fact("Hull Points", str(size.hull_points)),
        )
        summary = f"One of the sizes of {_link(pack().rules['city-ruin'])}."
        parts = (Part(table=pack().tables["ruin-profiles"]),)
        yield Entry(size, "terrain", parts, summary, facts=facts)
    for layout in pack().maps.values():
        yield Entry(layout, "maps", (Part(text=layout.text),))
    for mission in pack().missions.values():
        if chart := mission.force_chart:
            summary = f"The force chart for {_link(mission)}."
            yield Entry(chart, "tables", (Part(table=force_chart_table(chart)),), summary)


def _link(record: Record, words: str = "") -> str:
    return link(pack().slug, record.slug, words or record.name)


def _mission(mission: Mission) -> Entry:
    return Entry(
        mission,
        "missions",
        tuple(_mission_parts(mission)),
        mission.summary,
        group="Special missions" if mission.special else "Standard missions",
        number=mission.number,
        facts=(
            Fact("Map", _link(pack().maps[mission.map])),
            Fact("Sides", "Attacker and Defender" if mission.has_roles else "No roles"),
            Fact("Length", mission.length.removesuffix(".")),
        ),
    )


def _mission_parts(mission: Mission) -> Iterator[Part]:
    yield Part("Scoring", points=mission.scoring, table=pack().tables.get(mission.table))
    if mission.secondaries:
        rules = ((pack().rules[each.slug], each.vp) for each in mission.secondaries)
        points = tuple(f"{_link(rule)}, {vp} VP. {rule.text}" for rule, vp in rules)
        yield Part("Secondary objectives", points=points, tag="Meanings: community transcription")
    yield Part("Winning", mission.victory, tag="Ruling" if mission.victory_is_ruling else "")
    if mission.force_chart:
        yield Part("Armies", table=force_chart_table(mission.force_chart))
    layout = pack().maps[mission.map]
    tag = "Map: community transcription" if layout.source == "community" else ""
    yield Part("Set-up", f"{_link(layout)}. {layout.text}", mission.setup, ordered=True, tag=tag)
    yield Part("Reserves", mission.reserves)
    always = [
        rule for rule in pack().rules_in("mission-rules") if rule.slug != "random-game-length"
    ]
    always += [pack().rules["asset-points"], pack().rules["stratagem-selection"]]
    yield Part("Also in force", " · ".join(map(_link, always)))


def _density(density: Density) -> Entry:
    doubled = f" ({density.doubled_categories} category may double)"
    stratagems = f"{density.stratagems}{doubled if density.doubled_categories else ''}"
    return Entry(
        density,
        "densities",
        (Part(table=pack().tables["density-levels"]),),
        density.summary,
        note=f"{density.ruins} ruins",
        facts=(
            Fact("D6", span(min(density.rolls), max(density.rolls))),
            Fact("Ruins", density.ruins),
            Fact("Asset Points", f"+{density.asset_bonus}"),
            Fact("Stratagems", stratagems),
        ),
        see_also=("choose-density", "asset-points", "stratagem-selection"),
    )


def _asset(asset: Asset) -> Entry:
    traits = ", ".join(
        _link(pack().rules[TRAIT_RULES.get(trait, trait)], trait.title()) for trait in asset.traits
    )
    cost = counted(asset.cost, "Asset Point")
    return Entry(
        asset,
        "assets",
        tuple(_choice_parts(asset)),
        asset.summary,
        group=ASSET_GROUPS[asset.group],
        note=" · ".join([cost, *map(str.title, asset.traits)]),
        facts=(Fact("Cost", cost), Fact("Traits", traits or "None")),
        see_also=("asset-points",),
    )


def _stratagem(stratagem: Stratagem) -> Entry:
    category = pack().categories[stratagem.category]
    parts = list(_choice_parts(stratagem))
    if category.rule:
        shared = pack().rules[category.rule]
        parts.append(Part(f"Every {category.name}", shared.text))
    return Entry(
        stratagem,
        "stratagems",
        tuple(parts),
        stratagem.summary,
        group=category.name,
        facts=(Fact("Category", _link(category)),),
        see_also=("stratagem-selection", category.rule),
    )


def _choice_parts(choice: Choice) -> Iterator[Part]:
    if choice.setup:
        yield Part("Set-up", choice.setup)
    yield Part("Effect", choice.effect, table=weapon_table(choice) if choice.weapons else None)
    if choice.appendix_effect:
        yield Part("By the appendix", choice.appendix_effect, tag="Only if a battle switches to it")
