"""The typed records of the Hive War pack."""

from collections.abc import Iterator
from typing import Literal

from rulesdata.hive_war.actions import Action, Reminder
from rulesdata.schema import Frozen, Pack, Record, Reference, SecondaryValue, Step

Role = Literal["attacker", "defender"]
Trait = Literal["attacker", "defender", "minefield", "explosive"]
Need = Literal[
    "command", "deep-strike", "gets-hot", "infantry", "infiltrate", "ordnance-blast",
    "sniper", "template", "vehicle", "walker",
]  # fmt: skip


class Density(Record):
    summary: str
    rolls: tuple[int, ...]
    ruins_min: int
    ruins_max: int | None = None
    asset_bonus: int
    stratagems: int
    doubled_categories: int = 0

    @property
    def ruins(self) -> str:
        return f"{self.ruins_min}–{self.ruins_max}" if self.ruins_max else f"{self.ruins_min}+"


class AssetBand(Frozen):
    """Base Asset Points for points limits up to `up_to`; the last band has no top."""

    up_to: int | None = None
    points: int


class Weapon(Frozen):
    slug: str
    name: str
    range: str
    strength: str
    ap: str
    type: str


class Site(Frozen):
    """Conditions that a marker's centre must meet together, in inches."""

    zone: Literal["own", "outside-enemy"] | None = None
    own_half: bool = False
    beyond_own_zone: int | None = None
    beyond_zones: int | None = None
    near_ruin: int | None = None
    """0 is on its footprint."""
    ruins: Literal["any", "own-half", "target"] = "any"
    """The ruins that count for `near_ruin`."""


class Placement(Frozen):
    """Where a pick's markers may go, or which ruins it may name."""

    code: str
    """What the map calls it."""
    when: Literal["terrain", "bombardment", "secrets", "assets", "stratagems"] = "assets"
    sites: tuple[Site, ...] = ()
    """Any one will do. A pick without any only names ruins."""
    level: Literal["ground", "upper", "top"] | None = None
    spacing: Literal["minefield", "sewer", "trap"] | None = None
    """The kind of marker that it keeps `apart` from; a Minefield's figure is its trait's."""
    apart: int = 0
    ruin_zone: Literal["own", "outside-own"] | None = None
    free_ruin_zone: Literal["own"] | None = None
    """Replaces `ruin_zone` where the mission gives the pick free."""
    die: int = 0
    plus: int = 0
    """The number of markers or ruins is a roll of `die` faces, and this many more."""
    arc: int = 0
    trigger: int = 0
    """How near an enemy must come to set it off."""


class Choice(Record):
    """What assets and stratagems have in common."""

    summary: str
    """One line for a list. It may leave out conditions; `effect` may not."""
    setup: str = ""
    effect: str
    appendix_effect: str = ""
    """The whole effect under `effect_wording = "appendix"`, where that differs."""
    needs: Need | None = None
    """The kind of unit without which it does nothing."""
    weapons: tuple[Weapon, ...] = ()
    target: Literal["secret-ruin", "secret-places", "open-ruin", "open-ruins", "unit"] | None = None
    markers: int = 0
    """The most markers that one pick can put on the table."""
    placement: Placement | None = None


class Asset(Choice):
    group: Literal["hive-war", "standard", "later"]
    cost: int
    traits: tuple[Trait, ...] = ()


class Category(Record):
    summary: str
    rule: str = ""
    """The slug of a rule that all its stratagems follow."""


class Stratagem(Choice):
    category: str


class RuinSize(Record):
    max_side: int
    armour: int
    hull_points: int

    @property
    def footprint(self) -> str:
        return f'{self.max_side}" × {self.max_side}"'


class Award(Frozen):
    """One line of a mission's primary scoring."""

    slug: str
    label: str
    when: Literal["turn", "end"]
    vp: int | None = None
    """None where the figure comes from elsewhere, such as a unit's points."""
    each: bool = False
    from_turn: int = 1
    role: Role | None = None


class ChartRow(Frozen):
    name: str
    covers: tuple[str, ...]
    """The 3rd edition Battlefield Roles that count as this row."""
    attacker: tuple[int, int]
    defender: tuple[int, int]


class ForceChart(Record):
    rows: tuple[ChartRow, ...]
    barred_roles: tuple[str, ...]
    doubtful_roles: tuple[str, ...]


class Zone(Frozen):
    """The shape of one side's deployment zone, in inches."""

    shape: Literal["long-edge", "short-edge", "quarter", "both-long-edges", "centre"]
    depth: int = 0
    """From the edge; for "centre", the margin left at every edge."""
    square_depth: int | None = None
    """The depth on a square table, where it differs."""
    clear_radius: int = 0
    """A circle at the table's centre that the zone leaves out."""


class DeploymentMap(Record):
    text: str
    zone: Zone


class Mission(Record):
    number: str
    special: bool = False
    summary: str
    has_roles: bool = False
    map: str
    attacker_zone: Zone | None = None
    defender_zone: Zone | None = None
    """Either replaces the map's zone for that role."""
    centreline_gap: int = 0
    vital_ground_gap: int = 0
    turns: int
    random_length: bool
    scoring: tuple[str, ...]
    victory: str
    victory_is_ruling: bool = False
    """The mission itself does not say who wins."""
    awards: tuple[Award, ...] = ()
    secondaries: tuple[SecondaryValue, ...] = ()
    setup: tuple[str, ...]
    reserves: str
    table: str = ""
    free_stratagem: str = ""
    """A stratagem that the Defender may take outside the allowance."""
    force_chart: ForceChart | None = None

    @property
    def length(self) -> str:
        """The game's length as a sentence, with links as in any pack text."""
        extra = ", then [[hive-war/random-game-length|Random Game Length]]"
        return f"{self.turns} Battle Turns{extra if self.random_length else ''}."


class HiveWarPack(Pack):
    densities: dict[str, Density]
    asset_bands: tuple[AssetBand, ...]
    assets: dict[str, Asset]
    categories: dict[str, Category]
    stratagems: dict[str, Stratagem]
    ruin_sizes: dict[str, RuinSize]
    maps: dict[str, DeploymentMap]
    missions: dict[str, Mission]
    steps: dict[str, Step]
    actions: dict[str, Action]
    reminders: dict[str, Reminder]

    def records(self) -> Iterator[Record]:
        yield from super().records()
        yield from (each.force_chart for each in self.missions.values() if each.force_chart)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        for step in self.steps.values():
            yield step.slug, step.table, "tables"
        for cue in (*self.actions.values(), *self.reminders.values()):
            for slug in cue.picks:
                yield cue.slug, slug, "stratagems" if slug in self.stratagems else "assets"
        yield from ((action.slug, action.after, "actions") for action in self.actions.values())
        for category in self.categories.values():
            yield category.slug, category.rule, "rules"
        for stratagem in self.stratagems.values():
            yield stratagem.slug, stratagem.category, "categories"
        for mission in self.missions.values():
            yield mission.slug, mission.map, "maps"
            yield mission.slug, mission.table, "tables"
            yield mission.slug, mission.free_stratagem, "stratagems"
            yield from ((mission.slug, each.slug, "rules") for each in mission.secondaries)
