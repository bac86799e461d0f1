"""Changes to the board beyond single pieces: every door at once, markers and conduits."""

from collections.abc import Iterable
from dataclasses import replace

from battles.services.acting import Act, Actor, acting
from battles.services.pieces import change_piece
from battles.table.geometry import Point
from battles.theatres.zone_mortalis.board.kinds import doors_in, length_of
from battles.theatres.zone_mortalis.models import Setup
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale
from rulesdata.zone_mortalis.pack import pack


def rate_doors(*, actor: Actor, rating: int, span: float | None) -> None:
    """Every door, or those that are `span` inches wide."""
    with acting(actor) as act:
        act.require_before_play()
        doors = [d for d in doors_in(view_of(act.battle).pieces) if span in (None, length_of(d))]
        if not doors:
            raise Refused("There are no such doors on the board.")
        for door in doors:
            change_piece(act, replace(door, rating=rating))
        which = "every door" if span is None else f'every {span:g}" door'
        act.log(
            "terrain",
            f"gave {which} Doorway ({rating})" if rating else f"cleared Doorway (X) on {which}",
        )


def move_marker(act: Act, number: int, to: Point | None) -> None:
    """Only leaving its place and going back are logged, since a drag makes many moves."""
    setup = Setup.objects.get(battle=act.battle)
    was_moved = setup.moved_markers.pop(str(number), None) is not None
    if to:
        setup.moved_markers[str(number)] = list(to)
    setup.save(update_fields=["moved_markers"])
    if to and not was_moved:
        act.log("markers", f"moved Objective Marker {number}")
    elif was_moved and not to:
        act.log("markers", f"put Objective Marker {number} back")
    else:
        act.changed_openly()


def choose_conduits(*, actor: Actor, sections: Iterable[int] | None, seen: str) -> None:
    """With None, go back to the mission's own."""
    with acting(actor) as act:
        act.require_before_play()
        brief = view_of(act.battle).details
        if not has_conduits(brief.mission):
            raise Refused("This mission has no Failing Power Conduits.")
        if seen != conduits_version(brief.conduits):
            raise Stale("The Sections have just been changed on another screen. Check, then save.")
        chosen = None if sections is None else sorted(set(sections))
        Setup.objects.filter(battle=act.battle).update(conduits=chosen)
        listed = ", ".join(map(str, view_of(act.battle).details.conduits)) or "none"
        act.log("conduits", f"chose the Sections with Failing Power Conduits: {listed}")


def has_conduits(mission: str) -> bool:
    return bool(mission) and pack().missions[mission].failing_conduits


def conduits_version(sections: Iterable[int]) -> str:
    return "-".join(map(str, sections))
