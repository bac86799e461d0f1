"""Agreeing the deployment zones."""

from battles.services.acting import Actor, acting
from battles.theatres.hive_war.deployment import depths_allowed
from battles.theatres.hive_war.models import Setup
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale


def agree_zones(*, actor: Actor, swapped: bool, depth: int | None, seen: str) -> None:
    with acting(actor) as act:
        act.require_before_play()
        brief = view_of(act.battle).details
        if not brief.mission:
            raise Refused("Choose the mission first: it sets the zones.")
        if seen != zones_version(brief.zones_swapped, brief.zone_depth):
            raise Stale("The zones have just been changed on another screen. Check, then save.")
        allowed = depths_allowed(brief)
        if depth is not None and depth not in allowed:
            raise Refused(
                f'On this table the zones can be {allowed[0]}" to {allowed[-1]}" deep.'
                if allowed
                else "This mission's zones are quarters, which have no depth to agree."
            )
        Setup.objects.filter(battle=act.battle).update(zones_swapped=swapped, zone_depth=depth)
        if swapped != brief.zones_swapped:
            act.log("zones", "swapped the ends of the deployment zones")
        if depth != brief.zone_depth:
            now = f'{depth}"' if depth else "the map's own"
            act.log("zones", f"set the depth of the deployment zones to {now}")


def zones_version(swapped: bool, depth: int | None) -> str:
    return f"{swapped:d}-{depth or 0}"
