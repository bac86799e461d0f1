"""A roster's service record: its battles, and what became of each unit, by the unit's id."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from battles.campaigns.models import Campaign, Fixture, UnitRecord
from battles.campaigns.records.games import outcome
from battles.models import Battle, Result, Seat
from battles.theatres.base import theatres
from battles.visibility import view_of
from rosters.models import Roster
from rulesdata.army import Unit, load_army

FATES = {"survived": "Survived", "destroyed": "Destroyed", "fled": "Fled"}


class FieldedUnit(NamedTuple):
    """One unit in one battle."""

    unit: Unit
    tracked: str
    written: str
    """The fate that its owner set, which overrules the tracker's."""
    honour: str

    @property
    def fate(self) -> str:
        return FATES.get(self.written or self.tracked, "")


@dataclass(frozen=True)
class Action:
    battle: Battle
    army_name: str
    date: datetime.date
    mission: str
    opponents: str
    outcome: str
    units: list[FieldedUnit]


@dataclass
class Career:
    name: str
    is_serving: bool
    earlier_names: list[str] = field(default_factory=list)
    actions: list[tuple[Action, FieldedUnit]] = field(default_factory=list)

    @property
    def fates(self) -> list[tuple[str, int]]:
        counts = Counter(each.fate for _, each in self.actions)
        return [(fate, counts[fate]) for fate in FATES.values() if counts[fate]]

    @property
    def honours(self) -> list[str]:
        return [each.honour for _, each in self.actions if each.honour]


def actions_of(
    roster: Roster, *, campaign: Campaign | None = None, battle: str | None = None
) -> list[Action]:
    """Its battles with a confirmed result, newest first. `battle` is a watch token."""
    seats = Seat.objects.filter(roster=roster, frozen__isnull=False)
    if campaign is not None:
        standing = campaign.fixtures.exclude(
            state__in=(Fixture.State.FORFEITED, Fixture.State.CANCELLED)
        )
        seats = seats.filter(battle__in=standing.values("battle"))
    if battle is not None:
        seats = seats.filter(battle__watch_token=battle)
    battles = seats.values("battle")
    confirmed = Result.objects.filter(battle__in=battles, status=Result.Status.CONFIRMED)
    winners = dict(confirmed.values_list("battle", "winner"))
    opponents = _opponents(Seat.objects.filter(battle__in=battles))
    records = {
        (each.battle_id, each.unit_id): (each.fate, each.honour)
        for each in UnitRecord.objects.filter(roster=roster)
    }
    actions: dict[int, Action] = {}
    for seat in seats.select_related("battle", "side", "frozen"):
        fought, letter = seat.battle, seat.side.letter
        if winners.get(fought.pk, "void") == "void" or seat.frozen is None:
            continue
        fates = _tracked(fought.public_id, fought.version).get(letter, {}) if fought.in_play else {}
        units = [
            FieldedUnit(unit, fates.get(unit.id, ""), *records.get((fought.pk, unit.id), ("", "")))
            for unit in load_army(seat.frozen.document).units
        ]
        actions[fought.pk] = Action(
            fought,
            seat.army_name,
            fought.date or timezone.localdate(fought.created_at),
            theatres()[fought.theatre].missions().get(fought.mission, ""),
            " and ".join(name for side, name in opponents[fought.pk] if side != letter),
            outcome(winners[fought.pk], letter),
            units,
        )
    return sorted(actions.values(), key=lambda each: (each.date, each.battle.pk), reverse=True)


def careers_of(actions: Sequence[Action], serving: Sequence[Unit]) -> list[Career]:
    """The `serving` units in their order, then those that have left, under their last names."""
    careers = {unit.id: Career(unit.name, is_serving=True) for unit in serving}
    for action in actions:
        for each in action.units:
            career = careers.setdefault(each.unit.id, Career(each.unit.name, is_serving=False))
            career.actions.append((action, each))
            if each.unit.name not in (career.name, *career.earlier_names):
                career.earlier_names.append(each.unit.name)
    return list(careers.values())


def _opponents(seats: QuerySet[Seat]) -> dict[int, list[tuple[str, str]]]:
    names: dict[int, list[tuple[str, str]]] = {}
    for battle, letter, name in seats.values_list("battle", "side__letter", "player__name"):
        names.setdefault(battle, []).append((letter, name or "an unnamed player"))
    return names


@lru_cache(maxsize=1024)
def _tracked(public_id: str, version: int) -> dict[str, dict[str, str]]:
    """It costs a replay of the log, so a process does it once for each version of a battle."""
    battle = Battle.objects.get(public_id=public_id)
    return theatres()[battle.theatre].campaigning.fates(view_of(battle))
