"""Where a unit in the builder could be moved to."""

from django import template

from rosters.builder.draft import Draft
from rosters.builder.offer import rooms_in
from rosters.builder.opening import is_unit
from rosters.engine.tree import Node
from rosters.source.resolve import force_labels

register = template.Library()


@register.simple_tag
def line_choices(draft: Draft, line: Node) -> dict[str, object]:
    return {"is_unit": True, "targets": _targets(draft, line)} if is_unit(line) else {}


def _targets(draft: Draft, line: Node) -> list[tuple[str, str, bool]]:
    """Each other detachment whose faction has the unit: its id, its name, and if a slot is free."""
    file, found = draft.source.file, []
    assert file
    labels = force_labels(file)
    names = {force.id: labels[id(force)] for force in file.all_forces()}
    for room in rooms_in(draft.state):
        force = room.force
        links = force.menu.named_by(line.entry.id)
        # A chart's own slots are for its settings: its units go in its detachments.
        is_chart = bool(force.option.menu.options) and not room.placed(links)
        if force is not line.parent and (links or line.option.lost) and not is_chart:
            name = names.get(force.id, force.entry.name)
            found.append((force.id, name, room.fitting(links) is not None))
    return sorted(found, key=lambda each: not each[2])
