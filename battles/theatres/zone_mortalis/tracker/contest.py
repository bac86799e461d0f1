"""The Contest panel: Tactical Strength, from a roster's units or from typed figures."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from battles.play.game import LETTERS
from battles.theatres.zone_mortalis.play.contest import MOST_GROUPS, Contest
from battles.theatres.zone_mortalis.tracker.desk import Desk, active
from rulesdata.army import Unit
from rulesdata.zone_mortalis.army import survey
from rulesdata.zone_mortalis.bodies import groups_of
from rulesdata.zone_mortalis.control import Models
from rulesdata.zone_mortalis.pack import figure, pack

FEWEST_ROWS = 2


@dataclass(frozen=True)
class Contender:
    id: str
    name: str
    groups: list[Models]
    why_not: str

    @property
    def figures(self) -> str:
        return json.dumps(self.groups)

    @property
    def sum(self) -> str:
        return working(self.groups)


def context(desk: Desk) -> dict[str, Any]:
    game, side = desk.game, active(desk)
    settled = [c for c in game.every(Contest) if (c.turn, c.side) == (desk.turn, side)]
    return {
        "range": figure("tactical-strength", "range"),
        "control": pack().rules["control"],
        "sides": [_side(desk, letter) for letter in LETTERS],
        "markers": range(1, game.mission.markers + 1),
        "settled": [_settled(desk, contest) for contest in settled],
    }


def working(groups: list[Models]) -> str:
    return " + ".join(f"{n} × (Line {line} + Bulky {bulky})" for n, line, bulky in groups)


def _side(desk: Desk, letter: str) -> dict[str, Any]:
    army, names = desk.game.army(letter), desk.game.unit_names[letter]
    units = [
        Contender(unit.id, names[unit.id], _alike(unit), survey(unit).why_not)
        for unit in (army.units if army else ())
    ]
    rows = max([FEWEST_ROWS, *(len(unit.groups) for unit in units)])
    return {
        "side": desk.view.side(letter),
        "units": units,
        "more": range(1, min(rows, MOST_GROUPS)),
    }


def _alike(unit: Unit) -> list[Models]:
    """Its models by their Line and Bulky, the commonest first."""
    numbers = Counter[tuple[int, int]]()
    for group in groups_of(unit):
        numbers[group.line, group.bulky] += group.number
    return [Models(number, *rules) for rules, number in numbers.most_common()]


def _settled(desk: Desk, contest: Contest) -> dict[str, Any]:
    units = zip(LETTERS, (contest.unit_a, contest.unit_b), strict=True)
    return {
        "contest": contest,
        "winner": contest.winner and desk.view.side(contest.winner),
        "sides": [
            {
                "letter": letter,
                "unit": desk.game.unit_names[letter].get(unit, ""),
                "working": working(contest.groups(letter)),
                "strength": contest.strength(letter),
            }
            for letter, unit in units
        ],
    }
