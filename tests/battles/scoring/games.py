"""Games replayed from a list of happenings, with no database."""

import datetime
from decimal import Decimal

from battles.log import Entry
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.play.replay import REFEREE
from battles.theatres.hive_war.play.scoring import score
from rulesdata.army import Army, Detachment, Unit
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches

NOON = datetime.datetime(2026, 1, 1, 12, tzinfo=datetime.UTC)
HOLDERS = {"A": "A", "B": "B", "x": "contested", ".": "empty"}


def unit(name, points=100, **facts):
    return Unit(name, name, points=Decimal(points), **facts)


def army(*units):
    return Army("Army", detachments=(Detachment("All", units=units),))


class Table:
    """Side B attacks, where anyone does. `a` and `b` are more fields for each side."""

    def __init__(self, mission, *, a=None, b=None, switches=None, pieces=(), **start):
        roles = ("defender", "attacker") if pack().missions[mission].has_roles else (None, None)
        sides = (SideBrief("A", role=roles[0], **a or {}), SideBrief("B", role=roles[1], **b or {}))
        self.brief = Brief(
            mission=mission,
            sides=sides,
            switches=Switches(**switches or {}),
            revealed=True,
            pieces=pieces,
        )
        self.entries = []
        self.do("start", turn=0, **{"ruins": 4, **start})

    @property
    def game(self):
        return REFEREE.replay(self.brief, self.entries)

    @property
    def score(self):
        return score(self.game)

    @property
    def lines(self):
        return [(line.side, line.turn, line.vp, line.reason) for line in self.score.lines]

    def _add(self, kind, fields):
        happening = REFEREE.happenings[kind](**{"turn": self.game.turn, **fields}).completed(
            self.brief
        )
        self.entries.append(Entry(str(len(self.entries)), happening, "A", "Someone", NOON))
        assert happening.describe(self.game)
        return self.game.flagged.get(self.entries[-1].id)

    def do(self, kind, **fields):
        assert self._add(kind, fields) is None
        return self

    def refusal(self, kind, **fields):
        reason = self._add(kind, fields)
        self.entries.pop()
        return reason or ""

    def turns(self, *positions):
        """Play a turn for each position, such as "AAx.": held, contested and empty."""
        for position in positions:
            for number, mark in enumerate(position, 1):
                self.do("occupy", ruin=number, holder=HOLDERS[mark])
            self.do("end-turn")
        return self

    def finish(self, standing=None):
        while not self.game.ending:
            if self.game.awaits_length_roll:
                self.do("length-roll", dice=[1])
            else:
                self.do("end-turn")
        return self.do("more-standing", side=standing) if standing else self
