"""Reading and writing the loadouts prepared on a roster."""

from collections.abc import Callable
from dataclasses import replace

from hivewar_site.writes import Refused, Stale
from rosters.loadouts.from_file import FileAssets, with_assets
from rosters.loadouts.models import PreparedLoadout
from rosters.loadouts.slots import prepared_terms, slots_of
from rosters.models import Roster
from rosters.services.revisions import locked
from rulesdata.army import Army
from rulesdata.hive_war.limits import free_allowed
from rulesdata.hive_war.loadout import Loadout, Terms, dump_loadout
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Role

Change = Callable[[Loadout, Terms, Army], Loadout]


def prepared_loadout(roster: Roster, density: str, role: Role | None) -> Loadout | None:
    """None where nothing is picked. A Defender's may hold a free pick that few missions give."""
    row = roster.loadouts.filter(density=density, role=role or "").first()
    return row.loadout if row and row.loadout.picks else None


def change_loadout(*, roster: Roster, density: str, role: Role | None, change: Change) -> None:
    """`change` gets the picks as they stand under the lock, so no other tap is lost."""
    with locked(roster):
        row, _ = roster.loadouts.get_or_create(density=density, role=role or "")
        terms = prepared_terms(roster, density, role)
        row.document = dump_loadout(change(row.loadout, terms, roster.army))
        row.save(update_fields=["document"])


def start_from(*, roster: Roster, density: str, role: Role | None, source: str) -> None:
    """Fill an empty loadout from the slot whose key is `source`."""

    def copy(loadout: Loadout, terms: Terms, army: Army) -> Loadout:
        slot = slots_of(roster).get(source)
        if slot is None or not slot.loadout.picks:
            raise Refused("That loadout has no picks to copy.")
        if loadout.picks:
            raise Stale("This loadout has picks now, so nothing was copied over them.")
        kept = (
            pick
            for pick in slot.loadout.stratagems
            if not pick.free or free_allowed(pick.slug, terms) is not False
        )
        return replace(slot.loadout, stratagems=tuple(kept))

    change_loadout(roster=roster, density=density, role=role, change=copy)


def prepare_from_file(*, roster: Roster, assets: FileAssets) -> None:
    """A file names no density, so its assets are ready at each of them."""

    def fill(loadout: Loadout, terms: Terms, army: Army) -> Loadout:
        return with_assets(loadout, assets)

    for density in pack().densities if assets else ():
        change_loadout(roster=roster, density=density, role=assets.role, change=fill)


def copy_loadouts(*, original: Roster, copy: Roster, **signal: object) -> None:
    PreparedLoadout.objects.bulk_create(
        PreparedLoadout(roster=copy, density=row.density, role=row.role, document=row.document)
        for row in original.loadouts.all()
    )
