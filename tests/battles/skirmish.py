"""A game replayed without a database, in which each pick's id is its slug."""

import datetime

from battles.log import Entry
from battles.table.pieces import Piece
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.play.held import require_held
from battles.theatres.hive_war.play.replay import REFEREE
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack

CITY = (
    Piece("r1", "ruin", 10, 10, 9, 6, levels=2, number=1),
    Piece("r2", "ruin", 30, 10, 6, 6, levels=1, number=2),
    Piece("hab", "building", 50, 10, 11, 6),
    Piece("wire", "razor-wire", 20, 30, 6, 1),
)
NOON = datetime.datetime(2026, 1, 1, 12, tzinfo=datetime.UTC)


def side_with(letter, *slugs, **more):
    assets = tuple(Pick(slug, slug) for slug in slugs if slug in pack().assets)
    stratagems = tuple(Pick(slug, slug) for slug in slugs if slug not in pack().assets)
    return SideBrief(letter, assets=assets, stratagems=stratagems, **more)


class Skirmish:
    """Side A holds `slugs`. Without a map there are four ruins, of which 1 and 2 are small."""

    def __init__(self, *slugs, enemy=(), pieces=(), mission="street-by-street", ruins=4, **more):
        sides = side_with("A", *slugs, **more), side_with("B", *enemy)
        self.brief = Brief(mission=mission, sides=sides, revealed=True, pieces=tuple(pieces))
        self.entries, self.game = [], REFEREE.replay(self.brief, [])
        self.do("start", ruins=ruins)
        for ruin in (1, 2) if ruins and not pieces else ():
            self.do("size-ruin", ruin=ruin, size="small-ruin")

    def refusal(self, kind, **fields):
        """Why it does not apply; if it does, it is kept."""
        fields.setdefault("turn", self.game.turn)
        happening = REFEREE.happenings[kind](**fields).completed(self.brief)
        entry = Entry(str(len(self.entries)), happening, "A", "Player", NOON)
        game = REFEREE.replay(self.brief, [*self.entries, entry])
        self.words = happening.describe(game)
        if entry.id not in game.flagged:
            self.entries.append(entry)
            self.game = game
        return game.flagged.get(entry.id, "")

    def do(self, kind, **fields):
        assert self.refusal(kind, **fields) == ""

    def bars(self, pick, action, *dice, side="A", **fields):
        return self.refusal("use", side=side, pick=pick, action=action, dice=dice, **fields)

    def use(self, *args, **fields):
        assert self.bars(*args, **fields) == ""

    def reveal(self, pick, *ruins, side="A"):
        self.do("reveal", side=side, pick=pick, ruins=ruins)

    def next_turn(self):
        self.do("end-turn")

    def held(self, pick, side="A"):
        return require_held(self.game, side, pick)

    def state(self, pick, side="A"):
        return self.held(pick, side).state()

    def ruin(self, number):
        return self.game.ruins[number]
