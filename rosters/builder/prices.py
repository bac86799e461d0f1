"""What each of a faction's units costs as it first arrives."""

from decimal import Decimal
from weakref import WeakKeyDictionary

from rosters.builder.opening import charts
from rosters.engine import edits
from rosters.engine.data import Catalogue
from rosters.engine.defaults import settle
from rosters.engine.options import Option
from rosters.engine.tree import Build

_prices = WeakKeyDictionary[Catalogue, dict[str, Decimal]]()


def starting_price(faction: Catalogue, unit: Option) -> Decimal:
    """Alone in an empty chart, so a choice still to be made or the rest of an army can alter it."""
    known = _prices.setdefault(faction, {})
    if unit.path not in known:
        build = Build(faction.data)
        chart = next(iter(charts(faction)), None) or faction.data.root
        node = edits.add(edits.add(build, chart, 1, faction), unit)
        totals = settle(build, [node]).state.totals(node)
        known[unit.path] = totals.get(faction.data.points_type, Decimal(0))
    return known[unit.path]
