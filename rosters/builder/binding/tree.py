"""A source's tree, matched to a set of army data and priced afresh."""

from collections import defaultdict
from dataclasses import replace

from rosters.builder.binding.paths import former_paths, with_former_paths
from rosters.builder.draft import Draft, finish, open_build
from rosters.engine.data import GameData
from rosters.source.document import Override, Source, UnitFields
from rosters.source.resolve import entries, resolve, saved_units
from rosters.source.saved import SavedForce, SavedRoster, SavedSelection


def bind(source: Source, data: GameData, digest: str) -> Draft:
    """Nothing is added or repaired, and a line that `data` lacks is kept as it is."""
    folded = _folded(source)
    before = folded.file or SavedRoster()
    matched = replace(
        folded, file=with_former_paths(before, source.former_paths, data), data_set=digest
    )
    draft = finish(matched, open_build(matched, data), repair=False)
    after = draft.source.file
    assert after is not None

    # The data may rename or reorder detachments, and typed units name theirs.
    force_ids = (node.id for node in draft.build.walk() if node.kind == "force")
    new_labels = dict(
        zip((force.id for force in after.all_forces()), _labels(draft.source), strict=True)
    )
    renamed = dict(zip(_labels(folded), map(new_labels.__getitem__, force_ids), strict=True))
    bound = replace(
        _relabelled(draft.source, renamed),
        former_paths=former_paths(source.former_paths, before, after),
    )
    return replace(draft, source=bound)


def _labels(source: Source) -> list[str]:
    """Of each of the file's forces, in the order of `all_forces`."""
    forces = source.file.all_forces() if source.file else []
    return [each.name for each in resolve(source).all_detachments()][: len(forces)]


def _folded(source: Source) -> Source:
    """The same army, with its copies, removals and moves made in the tree itself."""
    file = source.file or SavedRoster()
    if not file.forces:
        return source
    labels, found = _labels(source), entries(source)
    copies = {unit.unit_id for _, unit in source.copies}
    staying: set[str] = set()
    arriving = defaultdict[str, list[SavedSelection]](list)
    overrides = {}
    for home, unit in saved_units(source):
        if unit.unit_id in source.removed:
            continue
        fields = found[unit.unit_id].fields
        place = next(each for each in (fields.detachment, home, labels[0]) if each in labels)
        if unit.unit_id in copies:
            arriving[place].append(_as_new_lines(unit, unit.unit_id))
        elif place == home:
            staying.add(unit.unit_id)
        else:
            arriving[place].append(unit)
        override = source.overrides.get(unit.unit_id, Override((), fields))
        changed = tuple(name for name in override.changed if name != "detachment")
        if place != fields.detachment:
            # A detachment that the player named is no force, so that move stays beside the tree.
            overrides[unit.unit_id] = Override((*changed, "detachment"), fields)
        elif changed:
            overrides[unit.unit_id] = replace(override, changed=changed)

    label_of = iter(labels)

    def filled(force: SavedForce) -> SavedForce:
        kept = (each for each in force.selections if not each.unit_id or each.unit_id in staying)
        selections = (*kept, *arriving[next(label_of)])
        return replace(force, selections=selections, forces=tuple(map(filled, force.forces)))

    typed = dict(source.typed)
    return replace(
        source,
        file=replace(file, forces=tuple(map(filled, file.forces))),
        overrides=overrides,
        copies=(),
        removed=tuple(key for key in source.removed if key in typed),
    )


def _as_new_lines(line: SavedSelection, line_id: str = "") -> SavedSelection:
    """A copy has its original's line ids, which the original must keep."""
    return replace(line, id=line_id, selections=tuple(map(_as_new_lines, line.selections)))


def _relabelled(source: Source, renamed: dict[str, str]) -> Source:
    def moved(fields: UnitFields) -> UnitFields:
        return replace(fields, detachment=renamed.get(fields.detachment, fields.detachment))

    return replace(
        source,
        typed=tuple((key, moved(fields)) for key, fields in source.typed),
        overrides={
            key: replace(override, values=moved(override.values))
            for key, override in source.overrides.items()
        },
    )
