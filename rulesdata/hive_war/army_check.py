"""The check of an army against a Hive War battle's terms."""

from collections.abc import Iterator

from rulesdata.army import Army, Unit
from rulesdata.army_checks import check_roster, other_game
from rulesdata.hive_war.limits import mission_of
from rulesdata.hive_war.loadout import Terms
from rulesdata.hive_war.schema import ChartRow, ForceChart, Role
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem, Severity


def check_army(army: Army | None, terms: Terms) -> list[Problem]:
    """A side that gave only a name has nothing to check."""
    if army is None:
        return []
    problems = check_roster(army, terms.points_limit)
    mission = mission_of(terms)
    if mission and mission.force_chart and army.units:
        problems += _force_chart(army, mission.force_chart, terms.role)
    return problems + other_game(army, "Hive War", "Advice on roles and picks")


def _force_chart(army: Army, chart: ForceChart, role: Role | None) -> Iterator[Problem]:
    if role is None:
        message = f"Set the roles to have the army checked against the {chart.name} chart."
        yield Problem("chart-undecided", Severity.ADVICE, message, chart.slug)
    else:
        for row in chart.rows:
            yield from _chart_row(army, chart, row, role)

    if barred := _in_roles(army, *chart.barred_roles):
        yield Problem(
            "force-chart",
            Severity.BREACH,
            f"{chart.name} has no place for a {' or '.join(chart.barred_roles)} choice "
            f"(a ruling). Remove {_names(barred)}.",
            chart.slug,
        )
    doubtful = _in_roles(army, *chart.doubtful_roles)
    if doubtful:
        roles = listed(dict.fromkeys(unit.role for unit in doubtful))
        yield Problem(
            "chart-doubtful",
            Severity.WARNING,
            f"{chart.name} does not mention {roles} choices. "
            f"Agree with your opponent whether to field {_names(doubtful)}.",
            chart.slug,
        )
    charted = [name for row in chart.rows for name in (row.name, *row.covers)]
    placed = {unit.id for unit in _in_roles(army, *charted) + barred + doubtful}
    if unplaced := [unit for unit in army.units if unit.id not in placed]:
        yield Problem(
            "chart-unplaced",
            Severity.WARNING,
            f"No row of {chart.name} fits the role of {_names(unplaced)}. "
            "Set a Battlefield Role on the roster, or check the chart by hand.",
            chart.slug,
        )


def _chart_row(army: Army, chart: ForceChart, row: ChartRow, role: Role) -> Iterator[Problem]:
    least, most = row.attacker if role == "attacker" else row.defender
    units = _in_roles(army, row.name, *row.covers)
    if least <= len(units) <= most:
        return
    if len(units) < least:
        rule, way_out = f"needs {counted(least, f'{row.name} choice')}", f"Add {least - len(units)}"
    else:
        rule = f"may have {counted(most, f'{row.name} choice')}"
        way_out = f"Remove {len(units) - most}"
    found = f"{len(units)}: {_names(units)}" if units else "none"
    covers = [name for name in row.covers if name != row.name]
    ruling = f" By a ruling, the row counts {listed(covers)}." if covers else ""
    yield Problem(
        "force-chart",
        Severity.BREACH,
        f"Under {chart.name} the {role.title()} {rule}, and this army has {found}. "
        f"{way_out}.{ruling}",
        chart.slug,
    )


def _in_roles(army: Army, *roles: str) -> list[Unit]:
    wanted = set(map(_plain, roles))
    return [unit for unit in army.units if _plain(unit.role) in wanted]


def _plain(role: str) -> str:
    """Typed roles vary: "War Engine" is "War-engine", and "Elite" is "Elites"."""
    return "".join(filter(str.isalpha, role.casefold())).removesuffix("s")


def _names(units: list[Unit]) -> str:
    return listed((unit.name for unit in units), most=4)
