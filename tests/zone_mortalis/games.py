"""Games replayed from a list of happenings, with no database."""

from battles.log import DoesNotApply, Entry
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play.replay import REFEREE
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.switches import Switches
from tests.battles.scoring.games import NOON


def brief_for(mission, switches=None, **more):
    rules = pack().missions[mission]
    terms = {"configuration": rules.configuration, "conduits": rules.conduits, **more}
    return Brief(mission=mission, switches=Switches(**switches or {}), **terms)


class Table:
    def __init__(self, mission, *, start=(), **terms):
        self.brief, self.entries = brief_for(mission, **terms), []
        self.do("start", **dict(start))

    @property
    def game(self):
        return REFEREE.replay(self.brief, self.entries)

    @property
    def score(self):
        return REFEREE.score(self.game)

    @property
    def lines(self):
        return [(line.side, line.turn, line.vp, line.reason) for line in self.score.lines]

    def _add(self, kind, fields):
        model = REFEREE.happenings[kind]
        happening = model(**{"turn": self.game.turn * model.IN_TURN, **fields})
        try:
            happening = happening.completed(self.brief)
        except DoesNotApply as reason:
            return str(reason)
        self.entries.append(Entry(str(len(self.entries)), happening, "A", "Someone", NOON))
        if reason := self.game.flagged.get(self.entries[-1].id):
            self.entries.pop()
        else:
            assert happening.describe(self.game)
        return reason

    def do(self, kind, **fields):
        assert self._add(kind, fields) is None
        return self

    def refusal(self, kind, **fields):
        return self._add(kind, fields) or ""

    def hold(self, side, *markers, **fields):
        for marker in markers:
            self.do("control", side=side, marker=marker, **fields)
        return self

    def interface(self, side, marker, result="passed", **fields):
        return self.do("interface", side=side, marker=marker, result=result, **fields)

    def end(self, turns=1):
        for _ in range(turns):
            self.do("end-turn")
        return self
