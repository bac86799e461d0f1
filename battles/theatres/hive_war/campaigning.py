"""Hive War in a campaign: a district's city, its density, and what holding ground is worth."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from battles.belonging import belonging_of
from battles.models import Battle, Result
from battles.table.pieces import Piece
from battles.theatres.campaigning import Bonus, Campaigning, Facets, Site
from battles.theatres.hive_war.bonuses import (
    ASSET_POINT,
    CHOICE_OF_ROLE,
    FROM_THE_TUNNELS,
    TUNNELS,
)
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city import aftermath
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.models import Picks, Setup
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.muster import REMOVED, State
from battles.theatres.hive_war.terrain import ruins_in, title_of
from battles.visibility import BattleView
from hivewar_site.tokens import new_token
from rulesdata.army_checks import army_rules
from rulesdata.hive_war.loadout import Pick, dump_loadout, load_loadout
from rulesdata.hive_war.pack import pack

_rebuilt = lru_cache(maxsize=256)(aftermath.rebuilt)


class HiveWarCampaigning(Campaigning):
    factions = army_rules().allegiances
    takes_preset_limits = True
    district_kinds = {"streets": "Streets", "hab-blocks": "Hab-blocks"}
    levels = tuple(density.name for density in pack().densities.values())
    has_collapses = True
    bonuses = {
        ASSET_POINT: Bonus("An Asset Point", "One more Asset Point to spend."),
        CHOICE_OF_ROLE: Bonus(
            "The choice of role", "Chooses to attack or defend, in a mission with roles."
        ),
    }
    tunnel_bonus = Bonus("The tunnels below", "A free Sewer Access Point.")

    def prepare(self, battle: Battle, *, attacker: str, level: int | None) -> list[str]:
        density = "" if level is None else _density(level)
        if attacker or density:
            Setup.objects.filter(battle=battle).update(attacker=attacker, density=density)
        return ["density"] if density else []

    def grant(self, battle: Battle) -> None:
        part_of = belonging_of(battle)
        if chooser := part_of.sole_holder(CHOICE_OF_ROLE):
            Setup.objects.filter(battle=battle).update(attacker="", roll_off_winner=chooser)
        below = [letter for letter, held in part_of.bonuses.items() if TUNNELS in held]
        for picks in Picks.objects.filter(side__battle=battle, side__letter__in=below):
            loadout = load_loadout(picks.loadout)
            assets = (*loadout.assets, Pick(new_token(), FROM_THE_TUNNELS, free=True))
            picks.loadout = dump_loadout(replace(loadout, assets=assets))
            picks.save()

    def first_map(self, seed: str, level: int) -> tuple[Piece, ...]:
        return _first_city(seed, _density(level))

    def lay_out(self, site: Site, battle: Battle | None = None) -> tuple[Piece, ...]:
        brief = Brief(
            mission=battle.mission or None if battle else None,
            density=_density(site.level),
            table=site.table,
            pieces=tuple(replace(piece, version=0) for piece in site.standing),
        )
        return _rebuilt(brief, site.seed)

    def after(self, pieces: Sequence[Piece], fallen: Collection[str]) -> tuple[Piece, ...]:
        return aftermath.collapsed(pieces, fallen)

    def can_fall(self, pieces: Sequence[Piece]) -> dict[str, str]:
        return {ruin.id: title_of(ruin) for ruin in ruins_in(pieces)}

    def facets(self, battle_ids: Collection[int]) -> dict[int, Facets]:
        closed = Result.objects.filter(battle__in=battle_ids, status=Result.Status.CONFIRMED)
        # A referee's result unseals nothing.
        opened = closed.exclude(reported_by="", battle__revealed=False)
        picks = Picks.objects.filter(side__battle__in=opened.values("battle"))
        stratagems = defaultdict[int, dict[str, tuple[str, ...]]](dict)
        # Picks that were never committed were never played.
        for battle, letter, stored in picks.filter(side__committed=True).values_list(
            "side__battle", "side__letter", "loadout"
        ):
            slugs = dict.fromkeys(pick.slug for pick in load_loadout(stored).stratagems)
            stratagems[battle][letter] = tuple(pack().stratagems[slug].name for slug in slugs)
        setups = Setup.objects.filter(battle__in=closed.values("battle"))
        return {
            battle: Facets(
                {"Density": pack().densities[density].name} if density else {},
                {"Stratagem": stratagems[battle]} if battle in stratagems else {},
            )
            for battle, density in setups.values_list("battle", "density")
        }

    def fates(self, view: BattleView) -> dict[str, dict[str, str]]:
        """Only of units that the tracker was told about: many missions never ask."""
        game: Game = view.game
        if not (view.is_closed and game.started):
            return {}
        fates: dict[str, dict[str, str]] = {}
        for letter, combatants in game.combatants.items():
            parts = combatants.values()
            fates[letter] = {
                unit: _fate({part.after(game.turn).state for part in parts if part.unit == unit})
                for unit in {part.unit for part in parts if part.conditions}
            }
        return fates


def _fate(states: set[State]) -> str:
    """A squadron survives while any of its Vehicles does."""
    if not states.issubset(REMOVED):
        return "survived"
    return "fled" if "fled" in states else "destroyed"


def _density(level: int) -> str:
    slugs = list(pack().densities)
    return slugs[min(level, len(slugs) - 1)]


@lru_cache(maxsize=256)
def _first_city(seed: str, density: str) -> tuple[Piece, ...]:
    return generate_city(Brief(density=density), seed)
