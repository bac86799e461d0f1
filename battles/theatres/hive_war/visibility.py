"""Hive War's part of the one door for secrets."""

from dataclasses import replace

from battles.models import Battle
from battles.theatres.hive_war.brief import Brief, SideBrief, Target
from battles.theatres.hive_war.models import Picks, Setup
from battles.theatres.hive_war.targets import has_open_target
from battles.visibility import BattleView, SideView
from rulesdata.hive_war.loadout import load_loadout
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Role
from rulesdata.hive_war.switches import Switches


def brief_of(battle: Battle, shared: BattleView) -> Brief:
    setup = Setup.objects.get(battle=battle)
    rows = Picks.objects.filter(side__battle=battle).order_by("side__letter")
    has_roles = bool(battle.mission) and pack().missions[battle.mission].has_roles
    a, b = (
        _side(side, picks, _role(side.letter, setup.attacker if has_roles else ""), shared.revealed)
        for side, picks in zip(shared.sides, rows.prefetch_related("targets"), strict=True)
    )
    return Brief(
        name=shared.title,
        mission=battle.mission or None,
        density=setup.density or None,
        points_limit=shared.points_limit,
        table=shared.table,
        date=shared.date,
        switches=switches_of(battle),
        sides=(a, b),
        watch_url=shared.watch_url if shared.phones_can_reach else "",
        roll_off_winner=setup.roll_off_winner if has_roles and not setup.attacker else "",
        revealed=shared.revealed,
        pieces=shared.pieces,
        zones_swapped=setup.zones_swapped,
        zone_depth=setup.zone_depth,
    )


def switches_of(battle: Battle) -> Switches:
    return Switches.model_validate(battle.switches)


def _role(letter: str, attacker: str) -> Role | None:
    if not attacker:
        return None
    return "attacker" if letter == attacker else "defender"


def _side(side: SideView, picks: Picks, role: Role | None, revealed: bool) -> SideBrief:
    loadout = load_loadout(picks.loadout)
    if side.shows_secrets:
        stratagems = loadout.stratagems
        aimed = {pick.id for pick in loadout.picks}
    else:
        stratagems = tuple(replace(p, unit="") for p in loadout.stratagems) if revealed else ()
        aimed = {pick.id for pick in loadout.assets + stratagems if has_open_target(pick)}
    return SideBrief(
        letter=side.letter,
        player=side.player,
        army_name=side.army_name,
        army=side.army,
        role=role,
        assets=loadout.assets,
        stratagems=stratagems if side.shows_secrets or revealed else None,
        targets=tuple(
            Target(row.pick, tuple(row.ruins), row.note, row.version)
            for row in picks.targets.all()
            if row.pick in aimed
        ),
        committed=side.committed,
        waiver=side.waiver,
        waived=side.waived,
        is_own=side.is_own,
    )
