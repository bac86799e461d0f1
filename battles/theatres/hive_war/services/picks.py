"""A side's assets and stratagems."""

from collections.abc import Callable
from dataclasses import replace

from battles.models import Side
from battles.services.acting import Act, Actor, acting
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.markers.kinds import is_secret, roll_keys
from battles.theatres.hive_war.models import Picks
from battles.visibility import view_of
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused
from rosters.loadouts.services import prepared_loadout
from rosters.models import Roster
from rulesdata.army import Army
from rulesdata.hive_war.loadout import Loadout, Terms, dump_loadout, load_loadout
from rulesdata.hive_war.pack import pack

NOBODY = "-"
Change = Callable[[Loadout, Terms, Army | None], Loadout]


def change_picks(*, actor: Actor, change: Change) -> None:
    with acting(actor) as act:
        act.require_uncommitted()
        brief, side = _own(act)
        _store(act, side.loadout, change(side.loadout, brief.terms(side), side.army))


def use_prepared_loadout(*, actor: Actor) -> None:
    with acting(actor) as act:
        act.require_uncommitted()
        brief, side = _own(act)
        roster = act.seat.roster
        prepared = matching_loadout(brief, side, roster) if roster else None
        if prepared is None:
            raise Refused("Your roster has no loadout prepared for this density and role.")
        # Fresh ids, or an asset's would tie this battle to others that used the loadout.
        assets, stratagems = (
            tuple(replace(pick, id=new_token()) for pick in picks)
            for picks in (prepared.assets, prepared.stratagems)
        )
        given = tuple(pick for pick in side.assets if pick.free)
        _store(act, side.loadout, Loadout(given + assets, stratagems))


def matching_loadout(brief: Brief, side: SideBrief, roster: Roster) -> Loadout | None:
    """The loadout prepared for these terms, less a free pick that this mission does not give."""
    mission = pack().missions.get(brief.mission or "")
    if mission is None or brief.density is None or (mission.has_roles and side.role is None):
        return None
    prepared = prepared_loadout(roster, brief.density, side.role)
    if prepared is None or mission.free_stratagem:
        return prepared
    return replace(prepared, stratagems=prepared.paid_stratagems)


def clear_secrets(side: Side) -> None:
    picks = Picks.objects.get(side=side)
    loadout = load_loadout(picks.loadout)
    known = loadout.stratagems if side.battle.revealed else ()
    loadout = replace(loadout, stratagems=tuple(replace(pick, unit="") for pick in known))
    picks.loadout = dump_loadout(loadout)
    public = [pick for pick in loadout.picks if not is_secret(pick)]
    keys = roll_keys(public).values()
    picks.rolls = {key: die for key, die in picks.rolls.items() if key in keys}
    picks.save()
    # The next holder of the seat must not read the rolls that went with them.
    side.battle.events.filter(audience=side.letter).update(audience=NOBODY)
    shown = picks.targets.filter(shown=True)
    shown.update(note="")
    _keep_only(picks, [*(pick.id for pick in public), *shown.values_list("pick", flat=True)])


def _own(act: Act) -> tuple[Brief, SideBrief]:
    brief: Brief = view_of(act.battle, [act.side.letter]).details
    return brief, next(side for side in brief.sides if side.is_own)


def _store(act: Act, before: Loadout, after: Loadout) -> None:
    picks = Picks.objects.get(side=act.side)
    picks.loadout = dump_loadout(after)
    picks.save()
    held = {(pick.id, pick.slug) for pick in before.picks}
    _keep_only(picks, [pick.id for pick in after.picks if (pick.id, pick.slug) in held])
    act.changed_own_side()
    if after.assets != before.assets:
        act.changed_openly()


def _keep_only(picks: Picks, pick_ids: list[str]) -> None:
    picks.targets.exclude(pick__in=pick_ids).delete()
    picks.markers.exclude(pick__in=pick_ids).delete()
