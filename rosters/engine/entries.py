"""Definitions: a link and its target act as one entry, which is compiled on first use."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from rosters.engine.clauses import Constraint, Modifier, modifiers_in
from rosters.engine.raw import Number, Raw, each, flag, number, number_or

if TYPE_CHECKING:
    from rosters.engine.data import GameData

Kind = Literal["roster", "force", "selection", "group", "category", "profile", "rule", "infos"]

_INFO: dict[str, Kind] = {"profiles": "profile", "rules": "rule", "infoGroups": "infos"}
_CLAUSES = ("modifiers", "modifierGroups", "conditions", "conditionGroups", "repeats")


class Entry:
    """Shared by every roster of the process, and never changed."""

    def __init__(self, data: "GameData", kind: Kind, layers: tuple[Raw, ...]) -> None:
        self.data = data
        self.kind = kind
        self.layers = layers
        """The target first, then each link that leads to it, from the innermost."""
        self.target = layers[0]
        self.id: str = self.target.get("id", "")
        self.link_ids = tuple(link.get("id", "") for link in reversed(layers[1:]))
        self.name: str = self.target.get("name", "")
        self.type: str = self.target.get("type", "upgrade") if kind == "selection" else kind
        self.hidden = any(flag(layer, "hidden") for layer in layers)
        self.shown: dict[Any, Any] = {}
        """A profile or rule as written out, by the modifiers that applied."""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    def get(self, key: str) -> str:
        """The link's value if it has one, or else the target's."""
        for layer in reversed(self.layers):
            if value := layer.get(key):
                return str(value)
        return ""

    def all(self, key: str) -> Iterator[Raw]:
        for layer in self.layers:
            yield from each(layer, key)

    @cached_property
    def type_name(self) -> str:
        """Of a profile."""
        named = self.data.profile_types.get(self.target.get("typeId", ""), "")
        return str(self.target.get("typeName") or named)

    @cached_property
    def collective(self) -> bool:
        return any(flag(layer, "collective") for layer in self.layers)

    @cached_property
    def sort_index(self) -> Number | None:
        return number(self.get("sortIndex"))

    @cached_property
    def costs(self) -> dict[str, Number]:
        return {
            cost.get("typeId", ""): number_or(cost.get("value"), 0) for cost in self.all("costs")
        }

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(
            Constraint(raw, layer.get("id", ""))
            for layer in self.layers
            for raw in each(layer, "constraints")
        )

    @cached_property
    def _modifiers(self) -> list[Modifier]:
        layers = map(_from_within, self.layers) if self.kind in _INFO.values() else self.layers
        return [modifier for layer in layers for modifier in modifiers_in(layer)]

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """Those that change the entry itself, by field, in the order in which they apply."""
        by_field: dict[str, list[Modifier]] = {}
        for modifier in sorted(self._modifiers, key=lambda each: each.rank):
            if modifier.reach is None:
                by_field.setdefault(modifier.field, []).append(modifier)
        return by_field

    @cached_property
    def reaching(self) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier in self._modifiers if modifier.reach)

    @cached_property
    def cost_fields(self) -> tuple[str, ...]:
        return tuple(field for field in self.modifiers if field in self.data.cost_types)

    @cached_property
    def minimums(self) -> tuple[Constraint, ...]:
        """Those that leaving it out could break. Most options have none, and never need a look."""
        if not any(raw.get("type") == "min" for raw in self.all("constraints")):
            return ()
        return tuple(each for each in self.constraints if each.type == "min" and self._rises(each))

    def _rises(self, constraint: Constraint) -> bool:
        modifiers = self.modifiers.get(constraint.id, ())
        return constraint.value > 0 or any(each.amount for each in modifiers)

    @cached_property
    def category_links(self) -> tuple["Entry", ...]:
        found = (self.data.linked(link) for link in self.all("categoryLinks"))
        return tuple(entry for entry in found if entry and entry.kind == "category")

    @cached_property
    def categories(self) -> tuple[str, ...]:
        if self.kind != "selection":
            return ()
        return tuple(dict.fromkeys(link.get("targetId", "") for link in self.all("categoryLinks")))

    @cached_property
    def primary(self) -> str:
        for layer in reversed(self.layers if self.kind == "selection" else ()):
            for link in each(layer, "categoryLinks"):
                if flag(link, "primary"):
                    return str(link.get("targetId", ""))
        return ""

    @cached_property
    def infos(self) -> tuple["Entry", ...]:
        """Its profiles, rules and groups of them."""
        found: list[Entry | None] = []
        for layer in self.layers:
            for key, kind in _INFO.items():
                found += (self.data.entry(raw, kind) for raw in each(layer, key))
            found += map(self.data.linked, each(layer, "infoLinks"))
        return tuple(entry for entry in found if entry and entry.kind in _INFO.values())


def _from_within(raw: Raw) -> Raw:
    """A profile or rule lies inside its selection, so a search upward begins with that."""
    lists = (key for key in _CLAUSES if isinstance(raw.get(key), list))  # Not a repeat's count.
    found = {key: list(map(_from_within, raw[key])) for key in lists}
    if raw.get("scope") in ("ancestor", "unit", "model", "upgrade", "model-or-unit"):
        return {**raw, **found, "scope": f"{raw['scope']}-self"}
    return {**raw, **found}
