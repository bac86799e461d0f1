"""The state of a campaign: a fold over its facts, which reads no log and runs no generator."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from battles.campaigns.rules.facts import Award, Facts, Fighter, Handover, Outcome, Scoring


@dataclass(slots=True)
class Record:
    points: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    awarded: int = 0
    """The part of `points` that an organiser added or deducted."""
    opponents: list[int] = field(default_factory=list)
    """Of a member: one entry for each opponent in each game that was really played."""

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(slots=True)
class Ground:
    """A district as the war has left it."""

    holder: int | None
    was_won: bool = False
    """Whether its holder has won a battle for it, and did not merely start with it."""
    battles: list[int] = field(default_factory=list)
    fallen: set[str] = field(default_factory=set)


class Scene(NamedTuple):
    """The hive after one round. Round 0 is the start."""

    holders: dict[int, int | None]
    battles: dict[int, int]


@dataclass
class War:
    members: dict[int, Record]
    factions: dict[int, Record]
    districts: dict[int, Ground]
    scenes: dict[int, Scene] = field(default_factory=dict)
    """By round, for the rounds in which anything happened."""
    captures: dict[int, tuple[int | None, int]] = field(default_factory=dict)
    """By fixture, the faction that lost its district and the one that took it."""

    def scene(self, round_number: int) -> Scene:
        return self.scenes[max(each for each in self.scenes if each <= max(round_number, 0))]


def fold(facts: Facts, until: int | None = None) -> War:
    """`until` is the last round that counts."""
    war = War(
        {member: Record() for member in facts.members},
        {faction: Record() for faction in facts.factions},
        {district: Ground(holder) for district, holder in facts.first_holders.items()},
    )
    war.scenes[0] = _scene(war)
    events = sorted(facts.events, key=lambda event: event.place)
    for number, in_round in groupby(events, key=lambda event: event.place[0]):
        if until is not None and number > until:
            break
        for event in in_round:
            if isinstance(event, Outcome):
                _score(war, facts.scoring, event)
                _fight_over(war, event)
            elif isinstance(event, Award):
                _award(war, event)
            else:
                _hand_over(war, event)
        war.scenes[number] = _scene(war)
    return war


def faction_of(side: tuple[Fighter, ...]) -> int | None:
    """None for a doubles team of mixed factions, which fights for neither."""
    factions = {faction for _, faction in side}
    return factions.pop() if len(factions) == 1 else None


def _score(war: War, scoring: Scoring, outcome: Outcome) -> None:
    for letter, side, enemies in (("A", outcome.a, outcome.b), ("B", outcome.b, outcome.a)):
        records = [war.members[member] for member, _ in side]
        if outcome.kind == "played":
            for record in records:
                record.opponents += (member for member, _ in enemies)
        # A faction scores only against another, or the larger would gain by playing itself.
        ours, theirs = faction_of(side), faction_of(enemies)
        if ours is not None and theirs not in (None, ours):
            records.append(war.factions[ours])
        for record in records:
            _add(record, scoring, "bye" if outcome.kind == "bye" else outcome.winner, letter)


def _add(record: Record, scoring: Scoring, winner: str, letter: str) -> None:
    if winner == "bye":
        record.byes += 1
        record.points += scoring.bye
    elif winner == "draw":
        record.drawn += 1
        record.points += scoring.draw
    elif winner == letter:
        record.won += 1
        record.points += scoring.win
    else:
        record.lost += 1
        record.points += scoring.loss


def _fight_over(war: War, outcome: Outcome) -> None:
    if outcome.kind != "played" or outcome.district is None or outcome.battle is None:
        return
    ground = war.districts[outcome.district]
    ground.battles.append(outcome.battle)
    ground.fallen.update(outcome.fallen)
    a, b = faction_of(outcome.a), faction_of(outcome.b)
    victor = {"A": a, "B": b}.get(outcome.winner)
    if victor is not None and a != b:
        if victor != ground.holder:
            war.captures[outcome.fixture] = (ground.holder, victor)
        ground.holder, ground.was_won = victor, True


def _award(war: War, award: Award) -> None:
    for records, key in ((war.members, award.member), (war.factions, award.faction)):
        if key is not None:
            records[key].points += award.points
            records[key].awarded += award.points


def _hand_over(war: War, handover: Handover) -> None:
    ground = war.districts[handover.district]
    ground.holder, ground.was_won = handover.faction, False


def _scene(war: War) -> Scene:
    grounds = war.districts.items()
    return Scene(
        {key: ground.holder for key, ground in grounds},
        {key: len(ground.battles) for key, ground in grounds},
    )
