"""Aiming picks, placing their markers and rolling for how many there are.

A placement that breaks a rule is stored all the same, and `checks` reports it.
"""

import math
from dataclasses import dataclass

from battles.services.acting import Act, Actor, acting
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.markers.consent import use_consent
from battles.theatres.hive_war.markers.kinds import Siting, roll_keys, sitings
from battles.theatres.hive_war.markers.rules import usual_level
from battles.theatres.hive_war.models import Picks
from battles.theatres.hive_war.terrain import ruins_in
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale
from rulesdata.dice import throw
from rulesdata.phrases import counted

FROZEN = "Play has begun, so this stays where it is. To move it, ask to reopen the set-up."


@dataclass(frozen=True)
class _Aiming:
    """One of the acting side's picks, under lock."""

    act: Act
    picks: Picks
    brief: Brief
    side: SideBrief
    siting: Siting

    @property
    def is_public(self) -> bool:
        is_known = self.brief.revealed or self.siting.pick in self.side.assets
        return is_known and not self.siting.is_secret

    def allow_change(self, *, undoes_something: bool) -> None:
        if self.siting.is_secret:
            use_consent(self.act, self.siting)
        elif undoes_something and self.act.battle.in_play:
            raise Refused(FROZEN)

    def changed(self, late_news: str = "") -> None:
        """`late_news` goes in the log if it happens in the open once play has begun."""
        self.act.changed_own_side()
        if self.is_public and late_news and self.act.battle.in_play:
            self.act.log("placed-late", f"{late_news} after play began.")
        elif self.is_public:
            self.act.changed_openly()

    def put(self, index: int, x: float, y: float, **more: float) -> None:
        before = self.siting.marker(index)
        values = {"x": x, "y": y, "version": before.version + 1 if before else 1, **more}
        self.picks.markers.update_or_create(pick=self.siting.pick.id, index=index, defaults=values)

    def put_on_ruin(self, number: int) -> None:
        """Near a corner, clear of its name. In play it could not be moved, so it is left off."""
        ruin = next((ruin for ruin in ruins_in(self.brief.pieces) if ruin.number == number), None)
        if ruin is None or self.act.battle.in_play:
            self.picks.markers.filter(pick=self.siting.pick.id).delete()
            return
        x, y = (
            min(max(round(middle + (corner - middle) * 0.8, 1), 0), limit)
            for middle, corner, limit in zip(
                ruin.centre, ruin.outline[2], self.brief.table, strict=True
            )
        )
        self.put(1, x, y, level=0)


def _aiming(act: Act, pick_id: str) -> _Aiming:
    act.require_unfinished()
    brief: Brief = view_of(act.battle, [act.side.letter]).details
    side = brief.side(act.side.letter)
    siting = next((each for each in sitings(side) if each.pick.id == pick_id), None)
    if siting is None:
        raise Stale("That pick has been removed.")
    return _Aiming(act, Picks.objects.get(side=act.side), brief, side, siting)


def _require_seen(seen: int | None, version: int) -> None:
    if seen is not None and seen != version:
        raise Stale("That was changed on another screen. Save again to replace it.")


def aim_pick(
    *, actor: Actor, pick_id: str, ruins: list[int], note: str = "", seen: int | None = None
) -> None:
    """Name a pick's ruins, and say in words where it is. `seen` is the target's version."""
    with acting(actor) as act:
        aiming = _aiming(act, pick_id)
        siting, before = aiming.siting, aiming.siting.target
        _require_seen(seen, before.version)
        is_moved = tuple(ruins) != before.ruins
        if not is_moved and note == before.note:
            return
        if before.shown and not ruins:
            raise Refused("Its marker is on the table, so it needs a ruin.")
        if not before.shown:
            is_erased = not set(before.ruins) <= set(ruins) or before.note not in ("", note)
            aiming.allow_change(undoes_something=is_erased)
        elif is_moved:
            use_consent(act, siting)
            aiming.put_on_ruin(ruins[0])
            act.log("marker-shown", f"moved {siting.name} to ruin {ruins[0]}.")
        values = {"ruins": ruins, "note": note, "version": before.version + 1}
        aiming.picks.targets.update_or_create(pick=pick_id, defaults=values)
        if before.shown:
            act.changed_own_side()
        else:
            aiming.changed(f"said where {siting.name} is")


def show_ruin(*, actor: Actor, pick_id: str, seen: int | None = None) -> None:
    """Put the Structural Charges' marker on the table, which makes their ruin public for good."""
    with acting(actor) as act:
        aiming = _aiming(act, pick_id)
        siting, target = aiming.siting, aiming.siting.target
        if target.shown:
            return
        if not (siting.has_markers and target.ruins):
            raise Refused("Choose its ruin first.")
        _require_seen(seen, target.version)
        aiming.picks.targets.filter(pick=pick_id).update(shown=True)
        aiming.put_on_ruin(target.ruins[0])
        act.changed_own_side()
        act.log("marker-shown", f"placed the marker for {siting.name} at ruin {target.ruins[0]}.")


def place_marker(
    *,
    actor: Actor,
    pick_id: str,
    x: float,
    y: float,
    index: int = 1,
    facing: float | None = None,
    level: int | None = None,
    seen: int | None = None,
) -> None:
    """Left out, the level is the one its rule suggests, and a new arc faces the table's centre."""
    with acting(actor) as act:
        aiming = _aiming(act, pick_id)
        siting, (width, depth) = aiming.siting, aiming.brief.table
        if index not in siting.slots:
            raise Refused(siting.waits_for or "That pick has no such marker.")
        if not (0 <= x <= width and 0 <= y <= depth):
            raise Refused(f'That is off the table, which is {width}" by {depth}".')
        before = siting.marker(index)
        _require_seen(seen, before.version if before else 0)
        x, y = round(x, 2), round(y, 2)
        if facing is None:
            inwards = math.degrees(math.atan2(width / 2 - x, y - depth / 2))
            facing = before.facing if before else round(inwards / 45) * 45
        facing = round(facing) % 360 if siting.placement.arc else 0
        level = usual_level(aiming.brief, siting, (x, y)) if level is None else level
        if before and (before.x, before.y, before.facing, before.level) == (x, y, facing, level):
            return
        aiming.allow_change(undoes_something=before is not None)
        aiming.put(index, x, y, facing=facing, level=level)
        aiming.changed(f"placed a marker for {siting.name}")


def lift_marker(*, actor: Actor, pick_id: str, index: int = 1, seen: int | None = None) -> None:
    with acting(actor) as act:
        aiming = _aiming(act, pick_id)
        if before := aiming.siting.marker(index):
            _require_seen(seen, before.version)
            aiming.allow_change(undoes_something=True)
            aiming.picks.markers.filter(pick=pick_id, index=index).delete()
            aiming.changed()


def roll_count(
    *, actor: Actor, pick_id: str, die: int | None = None, corrects: bool = False
) -> None:
    """Roll for a pick's traps, sewers or ruins, or take the `die` rolled at the table.

    The first roll stands. A correction is always logged openly, so it waits for the reveal.
    """
    with acting(actor) as act:
        aiming = _aiming(act, pick_id)
        siting, faces = aiming.siting, aiming.siting.placement.die
        before = siting.target.rolled
        if not faces:
            raise Refused(f"{siting.name} needs no roll.")
        if die is not None and not 1 <= die <= faces:
            raise Refused(f"A D{faces} cannot show {die}.")
        if before and die in (None, before):
            return
        if before:
            _allow_correction(aiming, is_meant=corrects)
        rolled = throw(faces) if die is None else die
        count = rolled + siting.placement.plus
        aiming.picks.rolls[roll_keys(aiming.side.loadout.picks)[pick_id]] = rolled
        aiming.picks.save()
        aiming.picks.markers.filter(pick=pick_id, index__gt=count).delete()
        if before and siting.is_secret:
            act.log("count-corrected", f"changed their roll for {siting.name}.")
        how = "had the app roll" if die is None else "rolled at the table"
        how = "changed their roll" if before else how
        text = f"{how} for {siting.name}: {counted(count, siting.noun)}."
        act.log("count-rolled", text, dice=[rolled], secret=not aiming.is_public)
        act.changed_own_side()


def _allow_correction(aiming: _Aiming, *, is_meant: bool) -> None:
    if not is_meant:
        raise Stale("That has been rolled already, and the first roll stands.")
    if not aiming.brief.revealed:
        raise Refused("A roll can be changed once both sides have committed, in the open.")
    aiming.allow_change(undoes_something=True)
