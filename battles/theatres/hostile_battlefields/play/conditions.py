"""What the battlefield has done to a unit, and how much of that outlasts the round."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.rolls import Outcome
from rulesdata.hostile_battlefields.schema import Roll

Table = dict[str, tuple[str, tuple[str, ...]]]

COUNTS: Table = {
    "geology": ("Strange Geology tokens", ("strange-geology",)),
    "sludge": ("Bio-sludge tokens", ("bio-sludge",)),
    "shields_lost": ("Levels lost to radiation", ("radiation-barrage",)),
}
FLAGS: Table = {
    "fired": ("Fired", ("unnatural-darkness", "pitch-black")),
    "vented": ("Vented", ("unnatural-darkness", "pitch-black", "steam-clouds")),
    "burning": ("In a chasm", ("broken-earth",)),
    "deep_water": ("In deep water", ("hidden-depths",)),
    "quenching": ("Quenching", ("quenching-the-flames", "quenching-the-flames-drooth")),
    "gone": ("Out of the battle", ()),
}
"""By a field of `Condition`: its label, and the effects that make it worth keeping."""
SIGHT = ("poisonous-fog", "pitch-black")
QUENCHED = ("firestorm", "burning-sands")
TITANS_ONLY = ("sludge", "shields_lost", "vented", "burning", "deep_water", "quenching")


@dataclass(frozen=True)
class Condition:
    geology: int = 0
    sludge: int = 0
    shields_lost: int = 0
    burning: bool = False
    gone: bool = False
    sight: int = 0
    """In inches; 0 until it is rolled. This and all below last for one round."""
    fired: bool = False
    vented: bool = False
    deep_water: bool = False
    quenching: bool = False

    def next_round(self) -> "Condition":
        return Condition(self.geology, self.sludge, self.shields_lost, self.burning, self.gone)

    def after(self, outcome: Outcome) -> "Condition":
        match outcome.change:
            case "shield-lost":
                return replace(self, shields_lost=self.shields_lost + 1)
            case "sight":
                return replace(self, sight=outcome.total)
            case "geology-token":
                return replace(self, geology=self.geology + 1)
            case "sludge-token":
                return replace(self, sludge=self.sludge + 1)
            case "sludge-cleared":
                return replace(self, sludge=max(self.sludge - 1, 0))
            case "burning" | "climbed-out":
                return replace(self, burning=outcome.change == "burning")
            case "deep-water":
                return replace(self, deep_water=True)
        return self

    def calls_for(self, roll: Roll) -> bool:
        """Whether the roll can still concern the unit."""
        if roll.change == "burning":
            return not (self.gone or self.burning)
        if roll.change == "sludge-cleared":
            return not self.gone and self.sludge > 0
        if roll.slug in QUENCHED:
            return not (self.gone or self.quenching)
        in_chasm = pack().effect_of(roll).slug == "broken-earth"
        return not self.gone and (self.burning or not in_chasm)


def kept(table: Table, in_use: Collection[str], knight: bool = False) -> list[str]:
    """Those of COUNTS or FLAGS that matter to such a unit in this battle."""
    return [
        key
        for key, (_, needs) in table.items()
        if not (knight and key in TITANS_ONLY) and (not needs or any(s in in_use for s in needs))
    ]
