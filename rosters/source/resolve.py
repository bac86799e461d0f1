"""From a source to the Army that everything else reads."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from rosters.source import facts
from rosters.source.document import MAX_NAME, MAX_NOTES, Override, Source, UnitFields
from rosters.source.saved import Category, Node, SavedForce, SavedRoster, SavedSelection
from rulesdata.army import Army, Detachment, Profile, Rule, Selection, Unit


@dataclass(frozen=True)
class Entry:
    """A unit as the editor sees it, in the army or removed from it."""

    unit: Unit
    fields: UnitFields
    listed: UnitFields | None = None
    """As the file has it; None for a typed unit."""


def resolve(source: Source, earlier: tuple[Source, Army] | None = None) -> Army:
    """`earlier` only saves time: its units that have not changed are used again."""
    file = source.file or SavedRoster()
    units: dict[str, list[Unit]] = {}
    for entry in entries(source, earlier).values():
        if entry.unit.id not in source.removed:
            units.setdefault(entry.fields.detachment, []).append(entry.unit)
    labels = force_labels(file)

    def detachment(force: SavedForce) -> Detachment:
        options = [each for each in force.selections if not each.unit_id]
        # Older games hang a role's rules on the force's category, not on the unit.
        used = {category.entry_id for each in force.selections for category in each.categories}
        holders: list[Node | Category] = [force]
        holders += (category for category in force.categories if category.entry_id in used)
        return Detachment(
            name=labels[id(force)],
            catalogue=tidy(force.catalogue_name),
            units=tuple(units.pop(labels[id(force)], ())),
            options=tuple(map(_selection, options)),
            option_points=sum(map(file.price, options), file.points_in(force.costs) or Decimal(0)),
            rules=_rules(holders),
            profiles=_profiles(holders),
            notes=force.custom_notes.strip(),
            detachments=tuple(map(detachment, force.forces)),
        )

    from_file = tuple(map(detachment, file.forces))
    if "" in units:
        units.setdefault("Added units" if from_file else "Units", []).extend(units.pop(""))
    typed = tuple(Detachment(name, units=tuple(held)) for name, held in units.items())
    return Army(
        name=source.details.name,
        game_id=file.game_id,
        game_name=tidy(file.game_name),
        faction=source.details.faction,
        allegiance=source.details.allegiance,
        points_limit=source.details.points_limit,
        detachments=from_file + typed,
        notes=file.custom_notes.strip(),
        problems=source.problems,
        waivers=source.waivers,
    )


def entries(source: Source, earlier: tuple[Source, Army] | None = None) -> dict[str, Entry]:
    found = {}
    file = source.file or SavedRoster()
    known = _as_listed(file, *earlier) if earlier else {}
    for detachment, saved in saved_units(source):
        was, unit = known.get(saved.unit_id, (None, None))
        if unit is None or was != saved:
            unit = _imported_unit(file, saved)
        listed = _fields_of(unit, detachment)
        found[unit.id] = _overridden(unit, listed, source.overrides.get(unit.id))
    for unit_id, fields in source.typed:
        unit = Unit(unit_id, fields.name, added=bool(file.game_id))
        found[unit_id] = Entry(_with_fields(unit, fields), fields)
    return found


def _as_listed(
    file: SavedRoster, source: Source, army: Army
) -> dict[str, tuple[SavedSelection, Unit]]:
    if source.file is None or source.file.points_type != file.points_type:
        return {}
    units = {unit.id: unit for unit in army.units if unit.id not in source.overrides}
    trees = (saved for _, saved in saved_units(source) if saved.unit_id in units)
    return {saved.unit_id: (saved, units[saved.unit_id]) for saved in trees}


def saved_units(source: Source) -> list[tuple[str, SavedSelection]]:
    """Each unit that has a tree, with its detachment's name."""
    file = source.file or SavedRoster()
    labels = force_labels(file)
    in_file = [
        (labels[id(force)], saved)
        for force in file.all_forces()
        for saved in force.selections
        if saved.unit_id
    ]
    return [*in_file, *source.copies]


def tidy(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME].rstrip()


def force_labels(file: SavedRoster) -> dict[int, str]:
    """A name for each force that no other has, so that a unit can say where it belongs."""
    labels, seen = {}, Counter[str]()
    for force in file.all_forces():
        name = tidy(force.custom_name or force.name)[: MAX_NAME - 10] or "Detachment"
        seen[name] += 1
        labels[id(force)] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return labels


def _imported_unit(file: SavedRoster, saved: SavedSelection) -> Unit:
    tree = replace(_selection(saved), name=tidy(saved.name))
    bodies = facts.bodies(tree)
    types, sub_types = facts.types_of(tree, bodies)
    role = next((category.name for category in saved.categories if category.primary), "")
    name = tidy(saved.custom_name) or tree.name or "Unnamed unit"
    return Unit(
        id=saved.unit_id,
        name=name,
        listed_name=tree.name if name != tree.name else "",
        role=facts.plain_role(tidy(role)),
        points=file.price(saved),
        models=sum(count for count, _ in bodies) or 1,
        wounds=facts.wounds_of(bodies),
        types=types,
        sub_types=sub_types,
        bulky=facts.rule_value(tree, "Bulky"),
        line=facts.rule_value(tree, "Line"),
        notes=saved.custom_notes.strip()[:MAX_NOTES],
        origin="imported",
        selection=tree if tree.children or tree.profiles or tree.rules else None,
    )


def _selection(saved: SavedSelection) -> Selection:
    holders: list[Node | Category] = [saved, *saved.categories]
    name, custom = tidy(saved.name), tidy(saved.custom_name)
    return Selection(
        name=f"{custom} ({name})" if custom else name,
        kind=saved.type,
        number=saved.number,
        costs={tidy(cost.name): cost.value for cost in saved.costs if cost.value},
        categories=tuple(tidy(category.name) for category in saved.categories),
        profiles=_profiles(holders),
        rules=_rules(holders),
        children=tuple(map(_selection, saved.selections)),
    )


def _rules(holders: Iterable[Node | Category]) -> tuple[Rule, ...]:
    shown = (rule for holder in holders for rule in holder.rules if not rule.hidden)
    return tuple(dict.fromkeys(Rule(tidy(rule.name), rule.description.strip()) for rule in shown))


def _profiles(holders: Iterable[Node | Category]) -> tuple[Profile, ...]:
    return tuple(
        Profile(
            tidy(profile.name),
            tidy(profile.type_name).rstrip(":"),
            tuple((tidy(each.name), each.text.strip()) for each in profile.characteristics),
        )
        for holder in holders
        for profile in holder.profiles
        if not profile.hidden
    )


def _fields_of(unit: Unit, detachment: str) -> UnitFields:
    return UnitFields(
        name=unit.name,
        role=unit.role,
        points=unit.points,
        models=unit.models,
        wounds=unit.wounds[0] if len(set(unit.wounds)) == 1 else None,
        type_line=unit.type_line,
        bulky=unit.bulky,
        line=unit.line,
        notes=unit.notes,
        detachment=detachment,
    )


def _overridden(unit: Unit, listed: UnitFields, override: Override | None) -> Entry:
    if override is None:
        return Entry(unit, listed, listed)
    fields = replace(listed, **{name: getattr(override.values, name) for name in override.changed})
    game_name = unit.listed_name or unit.name
    changed = replace(
        _with_fields(unit, fields),
        listed_points=listed.points if fields.points != listed.points else None,
        listed_name=game_name if fields.name != game_name else "",
    )
    return Entry(changed, fields, listed)


def _with_fields(unit: Unit, fields: UnitFields) -> Unit:
    if fields.wounds:
        wounds = (fields.wounds,) * fields.models
    elif len(set(unit.wounds)) > 1:
        # Mixed wounds cannot be typed, so the file's stand, and extra models are like its last.
        wounds = (unit.wounds + unit.wounds[-1:] * fields.models)[: fields.models]
    else:
        wounds = ()
    types, sub_types = facts.split_type_line(fields.type_line)
    return replace(
        unit,
        name=fields.name,
        role=fields.role,
        points=fields.points,
        models=fields.models,
        wounds=wounds,
        types=types,
        sub_types=sub_types,
        bulky=fields.bulky,
        line=fields.line,
        keywords=fields.keywords,
        notes=fields.notes,
    )
