"""The clauses that army data is written in: queries, conditions, modifiers and constraints."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakValueDictionary

from rosters.engine.raw import Number, Raw, each, flag, number, number_or

# New Recruit applies modifiers by kind. Data relies on appending "+0", adding to it, and then
# replacing what is left of it.
_ORDER = {
    "set": 0,
    **dict.fromkeys(("append", "prepend"), 1),
    **dict.fromkeys(("increment", "decrement", "multiply", "divide"), 2),
    **dict.fromkeys(("floor", "ceil"), 3),
    "replace": 4,
}
_WIDE = ("force", "primary-catalogue", "roster")
_AFFECTS_FLAGS = ("self", "entries", "forces", "recursive")


class Query:
    """Find the scope, take what is under it, keep what has `child_id`, and sum `field`."""

    __slots__ = ("child_id", "deep", "field", "forces", "percent", "scope", "type", "value")

    def __init__(self, raw: Raw, scope: str = "self", value: int = 0) -> None:
        self.type: str = raw.get("type", "")
        self.field: str = raw.get("field") or "selections"
        self.scope: str = raw.get("scope") or scope
        self.child_id: str = raw.get("childId") or "any"
        self.value = number_or(raw.get("value"), value)
        self.percent = flag(raw, "percentValue")
        self.deep = flag(raw, "includeChildSelections")
        # Heresy's data counts detachments, and what is in them, from the roster without the flag.
        self.forces = flag(raw, "includeChildForces") or (self.scope == "roster" and self.deep)


class Repeat(Query):
    __slots__ = ("repeats", "round_up")

    def __init__(self, raw: Raw) -> None:
        super().__init__(raw, value=1)
        self.repeats = int(number_or(raw.get("repeats"), 1))
        self.round_up = flag(raw, "roundUp")


class Constraint(Query):
    __slots__ = ("automatic", "id", "message", "shared", "written_on")

    def __init__(self, raw: Raw, written_on: str) -> None:
        super().__init__(raw, scope="parent")
        self.written_on = written_on
        """The id of the link or target that holds it."""
        self.id: str = raw.get("id", "")
        self.shared = flag(raw, "shared")
        self.automatic = flag(raw, "automatic")
        self.message: str = raw.get("message", "")


class Conditions:
    """A condition group: it holds when from `least` to `most` of its members do."""

    __slots__ = ("groups", "least", "local", "most", "queries", "size", "wide")

    def __init__(self, raw: Raw, kind: str = "and") -> None:
        self.queries = tuple(map(Query, each(raw, "conditions")))
        self.groups = tuple(
            Conditions(group, group.get("type", "and")) for group in each(raw, "conditionGroups")
        )
        self.local = tuple(
            (Query(group), Conditions(group)) for group in each(raw, "localConditionGroups")
        )
        self.size = len(self.queries) + len(self.groups) + len(self.local)
        self.wide: bool = (
            not self.local
            and all(query.scope in _WIDE for query in self.queries)
            and all(group.wide for group in self.groups)
        )
        self.least, self.most = self.size, self.size
        if kind == "or":
            self.least = min(1, self.size)
        elif kind == "count":
            self.least = int(number_or(raw.get("min"), 0))
            self.most = int(number_or(raw.get("max"), self.size))


class Guard:
    """When, and how often, a modifier or a whole modifier group applies."""

    __slots__ = ("__weakref__", "conditions", "outer", "repeats", "wide")

    def __init__(self, raw: Raw, outer: "Guard | None") -> None:
        conditions = Conditions(raw)
        self.conditions = conditions if conditions.size else None
        self.repeats = tuple(map(Repeat, each(raw, "repeats")))
        self.outer = outer
        self.wide: bool = (
            conditions.wide
            and all(repeat.scope in _WIDE for repeat in self.repeats)
            and (outer is None or outer.wide)
        )
        """Whether it comes out the same everywhere in one force."""


_guards = WeakValueDictionary[tuple[str, Guard | None], Guard]()


@dataclass(frozen=True, slots=True)
class Reach:
    """Where a modifier with `scope` or `affects` lands, if not on its own entry."""

    scope: str
    flags: frozenset[str]
    only: str
    """An id that the things reached must have."""
    info: str
    """"profiles" or "rules", where those are changed and not the entry."""
    profile_type: str


class Modifier:
    __slots__ = (
        "amount", "arg", "field", "guard", "join", "position", "rank", "reach", "skip_if",
        "type", "value",
    )  # fmt: skip

    def __init__(self, raw: Raw, outer: Guard | None) -> None:
        self.type: str = raw.get("type", "")
        self.field: str = raw.get("field", "")
        self.value: str = raw.get("value", "")
        self.amount: Number | None = number(self.value)
        self.arg: str = raw.get("arg", "")
        self.join: str = raw.get("join", " ")
        self.skip_if: str = raw.get("skipIfPresent", "")
        position = number(raw.get("position"))
        self.position = None if position is None else int(position)
        self.rank = _ORDER.get(self.type, 0)
        self.guard = _guard(raw, outer)
        self.reach = _reach(raw)


def modifiers_in(raw: Raw, outer: Guard | None = None) -> Iterator[Modifier]:
    for modifier in each(raw, "modifiers"):
        yield Modifier(modifier, outer)
    for group in each(raw, "modifierGroups"):
        yield from modifiers_in(group, _guard(group, outer))


def _guard(raw: Raw, outer: Guard | None) -> Guard | None:
    """Data repeats the same conditions all over. As one object, they are worked out once."""
    clauses = [raw.get(key) for key in ("conditions", "conditionGroups", "repeats")]
    if not any(clauses):
        return outer
    key = (repr(clauses), outer)
    return _guards.get(key) or _guards.setdefault(key, Guard(raw, outer))


def _reach(raw: Raw) -> Reach | None:
    scope, affects = raw.get("scope") or "self", raw.get("affects") or "self"
    if scope == affects == "self":
        return None
    parts = affects.split(".")
    end = next((i for i, part in enumerate(parts) if part in ("profiles", "rules")), len(parts))
    flags = {part for part in parts[:end] if part in _AFFECTS_FLAGS}
    if not flags & {"entries", "forces"}:
        flags.add("self")
    return Reach(
        scope=scope,
        flags=frozenset(flags),
        only=next((part for part in parts[:end] if part not in _AFFECTS_FLAGS), ""),
        info=parts[end] if end < len(parts) else "",
        profile_type=".".join(parts[end + 1 :]),
    )
