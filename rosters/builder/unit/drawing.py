"""Controls as HTML: their words, what is folded away, and the orders that they give."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.template.loader import get_template
from django.utils.safestring import SafeString

from rosters.builder.sentences import sentence
from rosters.builder.unit.controls import Control
from rosters.builder.unit.limits import asked, is_reached, span, standing
from rosters.builder.unit.orders import MOST, Order, key_of
from rosters.engine.checks import Finding
from rosters.engine.evaluation import Evaluation
from rosters.engine.raw import Number, as_text
from rosters.engine.tree import Node
from rulesdata.problems import Waiver

SHORT = 8
"""A group with more options than this starts folded while it is not in use."""
_INSIDE = "<!--inside-->"
_BREAKS = re.compile(r"\n\s*")


@lru_cache(maxsize=4096)
def _drawn(name: str, fields: tuple[tuple[str, Any], ...]) -> tuple[str, str, str]:
    """Remembered, since an edit changes only a few of a unit's hundred rows."""
    template = get_template(f"rosters/builder/unit_parts.html#{name}")
    return _BREAKS.sub(" ", template.render(dict(fields))).partition(_INSIDE)


def _part(part: str, inside: str = "", **fields: Any) -> str:
    """`inside` is HTML that was drawn here. The template escapes `fields`."""
    before, _, after = _drawn(part, tuple(fields.items()))
    return before + inside + after


class Drawing:
    def __init__(
        self, state: Evaluation, unit: Control, waivers: Iterable[Waiver], opened: str
    ) -> None:
        self.waived = {(each.problem.subject, each.problem.message) for each in waivers}
        self.state = state
        self.unit = unit
        self.opened = opened
        self.is_short = sum(each.kind == "choice" for each in unit.walk()) <= SHORT
        self.taken = {each.node for each in unit.walk() if each.kind in ("choice", "tick")}
        """What such an option goes on to ask, such as a Prime Unit's benefit, starts unfolded."""

    def html(self) -> SafeString:
        return SafeString(self._problems(self.unit) + self._all(self.unit.children))

    def _all(self, controls: Iterable[Control]) -> str:
        """What is compulsory goes last, as one line of text."""
        quiet, drawn = [], []
        for control in controls:
            if control.is_quiet:
                quiet.append(control)
            else:
                drawn.append(self._one(control))
        if quiet:
            lines = (each for top in quiet for each in top.walk() if each.kind == "fixed")
            gear = tuple((each.node.id, _times(each), _price(each.price)) for each in lines)
            drawn.append(_part("fixed", gear=gear))
        return "".join(drawn)

    def _one(self, control: Control) -> str:
        kind = control.kind
        if kind in ("choice", "tick"):
            return self._button(control)
        if kind == "count":
            return self._count(control)
        if kind in ("group", "one"):
            return self._group(control)
        if kind == "models":
            lines = enumerate(control.children)
            return "".join(self._line(each, control, is_first=not index) for index, each in lines)
        if kind == "fixed":
            return self._line(control, control, is_first=True)
        return self._stray(control)

    def _problems(self, control: Control) -> str:
        return "".join(map(self._problem, control.findings))

    def _problem(self, finding: Finding) -> str:
        text = sentence(self.state, finding)
        is_waived = (finding.place.id, text) in self.waived
        return _part("problem", text=text, is_breach=finding.is_breach, is_waived=is_waived)

    def _under(self, control: Control) -> str:
        inside = self._problems(control) + self._all(control.children)
        return _part("under", inside) if inside else ""

    def _button(self, control: Control) -> str:
        parent, key = _address(control)
        if control.kind == "choice":
            order = Order("choose", parent.id, key)
        else:
            order = Order("take", parent.id, key, control.amount, int(not control.amount))
        return _part(
            "button",
            self._under(control) if control.findings or control.children else "",
            kind=control.kind,
            id=f"{parent.id}-{key}",
            line=control.node.id,
            order=str(order),
            is_on=bool(control.amount),
            for_one=control.for_one,
            **_label(control),
        )

    def _count(self, control: Control) -> str:
        parent, key = _address(control)
        order = Order("take", parent.id, key, control.amount)
        stepper = _stepper(control, order, f"{parent.id}-{key}")
        label = _label(control)
        row = _part("count", stepper, is_on=bool(control.amount), **label)
        return _part("item", row + self._under(control), line=control.node.id)

    def _line(self, line: Control, models: Control, *, is_first: bool) -> str:
        node, limits, stepper = line.node, models.limits, ""
        notes = [standing(limits)]
        if line.kind == "line":
            stepper = _stepper(line, Order("size", node.id, "", line.amount), node.id)
            allowed = span(limits)
            if len(models.children) > 1:
                allowed = f"{models.amount} in all" + (f" ({allowed})" if allowed else "")
            notes.insert(0, allowed.replace(" ", "\N{NO-BREAK SPACE}"))
        points = self._points(node) / node.number
        head = _part(
            "line_head",
            stepper,
            name=node.custom_name or line.name,
            price=_price(points, sign="" if line.price else "+", each=node.number > 1),
            note=_joined(notes),
        )
        gear = _part(
            "gear",
            self._all(line.children),
            id=node.id,
            summary=_held(line),
            is_open=is_first or self._wants_a_look(line),
        )
        acts = _part(
            "line_acts",
            id=node.id,
            split=str(Order("split", node.id, "", line.amount)) if line.amount > 1 else "",
            merge=str(Order("merge", node.id, line.twin.id)) if line.twin else "",
        )
        inside = head + self._problems(line) + (gear if line.children else "") + acts
        return _part("line", inside, id=node.id)

    def _group(self, group: Control) -> str:
        parent, key = _address(group)
        limits, members = group.limits, list(group.members())
        inside = self._all(group.children)
        if group.can_be_empty and group.kind == "one":
            order = str(Order("clear", parent.id, key))
            none: dict[str, Any] = {"id": f"{parent.id}-{key}", "is_on": not group.amount}
            inside = _part("button", kind="choice", name="None", order=order, **none) + inside
        is_obvious = limits.most == 1 and (group.is_inner or len(members) == 1)
        ask = "" if is_obvious else asked(limits)
        if ask and group.amount and group.kind == "group":
            ask += f", {group.amount} taken"
        folds = group.node.entry.get("collapsible") == "true" and len(members) > 1
        if group.kind == "one":
            folds, is_open = True, self.is_short or (parent in self.taken and not group.amount)
        else:
            is_plain = not any(each.kind in ("group", "one") for each in group.children)
            is_open = bool(group.amount) or limits.least > 0
            folds = folds or limits.most == 0 or (is_plain and len(members) > SHORT)
        has_options = any(e.amount and not all(c.is_quiet for c in e.children) for e in members)
        return _part(
            "fold" if folds else "group",
            self._problems(group) + inside,
            id=f"{parent.id}-{key}",
            kind=group.kind,
            name=group.name.rstrip(":"),
            ask=_joined((ask, standing(limits))),
            is_reached=is_reached(limits),
            held=_held(group, priced=True),
            offer=", ".join(dict.fromkeys(each.name for each in members[:SHORT])),
            is_open=is_open or has_options or self._wants_a_look(group),
        )

    def _stray(self, control: Control) -> str:
        node = control.node
        points = self._points(node)
        return _part(
            "stray",
            self._problems(control),
            id=node.id,
            name=_times(control),
            is_lost=control.kind == "lost",
            price=_price(points, sign=""),
            held=_held(control),
            inner=tuple(each.id for each in node.walk())[1:],
            order=str(Order("size", node.id, "", control.amount, 0)),
        )

    def _points(self, line: Node) -> Decimal:
        return self.state.totals(line).get(self.state.data.points_type, Decimal(0))

    def _wants_a_look(self, control: Control) -> bool:
        return any(
            each.findings or (self.opened and each.node.id == self.opened)
            for each in control.walk()
        )


def _address(control: Control) -> tuple[Node, str]:
    assert control.node.parent
    return control.node.parent, key_of(control.option.path)


def _stepper(control: Control, order: Order, id: str) -> str:
    amount = control.amount
    return _part(
        "stepper",
        id=id,
        name=control.name,
        field=order.field,
        amount=str(amount),
        most=str(max(MOST, amount)),
        fewer=str(max(amount - 1, 0)),
        more=str(amount + 1),
    )


def _label(control: Control) -> dict[str, Any]:
    parent = control.node.parent
    is_each = control.kind == "count" or bool(parent and parent.number > 1 and not control.for_one)
    allowed = span(control.limits) if control.kind == "count" or control.limits.most == 0 else ""
    others = (
        f"{as_text(value).replace('-', '−')} {name.replace('(s)', '' if value in (1, -1) else 's')}"
        for name, value in control.other_costs
    )
    notes = (*others, allowed, "for one model" if control.for_one else "", standing(control.limits))
    return {
        "name": control.name,
        "price": _price(control.price, each=is_each),
        "note": _joined(notes),
        "is_reached": not control.amount and is_reached(control.limits),
    }


def _price(points: Number, *, sign: str = "+", each: bool = False) -> str:
    if not points:
        return ""
    figure = as_text(points).replace("-", "−") if points < 0 else sign + as_text(points)
    return f"{figure} {'pt' if points in (1, -1) else 'pts'}{' each' if each else ''}"


def _times(control: Control) -> str:
    return f"{control.amount} × {control.name}" if control.amount > 1 else control.name


def _held(control: Control, *, priced: bool = False) -> str:
    """What it has, with what the player chose first."""
    held = sorted((e for e in control.members() if e.amount), key=lambda e: e.kind == "fixed")
    return ", ".join(
        f"{_times(each)} ({_price(each.price)})" if priced and each.price else _times(each)
        for each in held
    )


def _joined(notes: Iterable[str]) -> str:
    return " · ".join(filter(None, notes))
