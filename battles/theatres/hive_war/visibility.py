"""Hive War's part of the one door for secrets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from battles.models import Battle
from battles.theatres.hive_war import models
from battles.theatres.hive_war.brief import Brief, Marker, SideBrief, Target
from battles.theatres.hive_war.markers.kinds import is_secret, roll_keys
from battles.theatres.hive_war.models import Picks, PickTarget, Setup
from battles.visibility import BattleView, SideView
from hivewar_site.prepared import Prepared
from rulesdata.hive_war.loadout import Pick, load_loadout
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Role
from rulesdata.hive_war.switches import Switches


class SideRows(NamedTuple):
    picks: Picks
    targets: list[PickTarget]
    markers: list[models.Marker]


Rows = tuple[Setup, list[SideRows]]

_setups = Prepared(lambda battle: Setup.objects.filter(battle=battle))
_picks = Prepared(lambda battle: Picks.objects.filter(side__battle=battle).order_by("side__letter"))
_pick_targets = Prepared(lambda battle: PickTarget.objects.filter(picks__side__battle=battle))
_markers = Prepared(lambda battle: models.Marker.objects.filter(picks__side__battle=battle))


def read_rows(battle: Battle) -> Rows:
    [setup], both = _setups(battle.pk), _picks(battle.pk)
    targets, markers = _pick_targets(battle.pk), _markers(battle.pk)
    return setup, [
        SideRows(
            picks,
            [row for row in targets if row.picks_id == picks.pk],
            [row for row in markers if row.picks_id == picks.pk],
        )
        for picks in both
    ]


def brief_of(battle: Battle, rows: Rows, shared: BattleView) -> Brief:
    setup, sides = rows
    has_roles = bool(battle.mission) and pack().missions[battle.mission].has_roles
    a, b = (
        _side(side, each, _role(side.letter, setup.attacker if has_roles else ""), shared.revealed)
        for side, each in zip(shared.sides, sides, strict=True)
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
        inherits_map=shared.inherits_map,
    )


def switches_of(battle: Battle) -> Switches:
    return Switches.model_validate(battle.switches)


def _role(letter: str, attacker: str) -> Role | None:
    if not attacker:
        return None
    return "attacker" if letter == attacker else "defender"


def _side(side: SideView, stored: SideRows, role: Role | None, revealed: bool) -> SideBrief:
    loadout = load_loadout(stored.picks.loadout)
    if side.shows_secrets:
        stratagems = loadout.stratagems
    else:
        stratagems = tuple(replace(p, unit="") for p in loadout.stratagems) if revealed else ()
    known = loadout.assets + stratagems
    targets = tuple(_targets(stored, known, side.shows_secrets))
    on_view = {pick.id for pick in known if side.shows_secrets or not is_secret(pick)}
    on_view |= {target.pick for target in targets if target.shown}
    return SideBrief(
        letter=side.letter,
        player=side.player,
        army_name=side.army_name,
        army=side.army,
        role=role,
        assets=loadout.assets,
        stratagems=stratagems if side.shows_secrets or revealed else None,
        targets=targets,
        markers=tuple(
            Marker(row.pick, row.index, row.x, row.y, row.facing, row.level, row.version)
            for row in stored.markers
            if row.pick in on_view
        ),
        committed=side.committed,
        waiver=side.waiver,
        waived=side.waived,
        is_own=side.is_own,
        bonuses=tuple(side.bonuses),
    )


def _targets(stored: SideRows, known: tuple[Pick, ...], shows_secrets: bool) -> Iterator[Target]:
    rows, keys = {row.pick: row for row in stored.targets}, roll_keys(known)
    for pick in known:
        row, rolled = rows.get(pick.id), stored.picks.rolls.get(keys.get(pick.id))
        if is_secret(pick) and not shows_secrets:
            # The marker gives away the ruin, but not the note or how often either was changed.
            if row and row.shown:
                yield Target(pick.id, tuple(row.ruins), shown=True)
        elif row:
            yield Target(pick.id, tuple(row.ruins), row.note, row.version, rolled, row.shown)
        elif rolled:
            yield Target(pick.id, rolled=rolled)
