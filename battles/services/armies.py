"""The army that a seat brings."""

from battles.models import FrozenArmy
from battles.services.acting import Act, Actor, acting
from battles.services.waivers import drop_lapsed_waivers
from hivewar_site.writes import Refused
from rosters.builder.binding.imports import import_new
from rosters.models import Roster
from rosters.services import Upload
from rulesdata.army import dump_army


def take_roster(*, actor: Actor, roster: Roster) -> None:
    """Freeze a copy, so that later edits to the roster leave this battle alone."""
    with acting(actor) as act:
        act.require_uncommitted()
        if roster.owner_id != act.player.pk:
            raise Refused("You can only take a roster of your own.")
        army = roster.army
        _replace(act, army.name, roster, FrozenArmy.objects.create(document=dump_army(army)))


def import_army(*, actor: Actor, upload: Upload) -> Roster:
    with acting(actor) as act:
        act.require_uncommitted()
        roster = import_new(owner=act.player, upload=upload)
        take_roster(actor=actor, roster=roster)
        return roster


def name_army(*, actor: Actor, name: str) -> None:
    with acting(actor) as act:
        act.require_uncommitted()
        _replace(act, name, None, None)


def _replace(act: Act, name: str, roster: Roster | None, frozen: FrozenArmy | None) -> None:
    seat, earlier = act.seat, act.seat.frozen_id
    seat.army_name, seat.roster, seat.frozen = name[:200], roster, frozen
    seat.save()
    if earlier:
        FrozenArmy.objects.filter(pk=earlier).delete()
    act.changed_own_side()
    act.log("army", f"brought {seat.army_name}.")
    drop_lapsed_waivers(act)
