"""Whether a pane leaves the player a way out of each problem."""


def menders(unit, finding):
    """The controls on show that can mend it. The unit itself stands for moving or removing it."""
    subject, found = finding.subject, finding.measure
    if finding.kind == "min":
        if found and found.scope is subject and subject.kind != "group":
            offered = (each for each in unit.walk() if subject in each.node.above())
        else:
            offered = (
                each
                for each in unit.walk()
                if each.node.parent is subject.parent
                and subject.option in (each.option, *each.option.groups)
            )
        return [each for each in offered if _can_grow(each)]
    lines = subject.selections if subject.kind == "group" else [subject]
    return [each for each in unit.walk() if each.node in lines and _can_shrink(each)]


def _can_grow(control):
    is_open = control.kind in ("choice", "tick") and not control.amount
    return is_open or control.kind in ("count", "line")


def _can_shrink(control):
    return control.kind not in ("fixed", "group", "one", "models")
