"""An example battle on the Dark Sentry, in its second round. Its units' figures are invented."""

from battles.examples import has_example, open_example, tap
from battles.freeplay.brief import Objective, SideBrief
from battles.freeplay.terms import FreeTerms
from battles.models import Mode
from battles.services.acting import acting
from battles.services.armies import name_army
from battles.services.pieces import add_piece
from battles.table.pieces import Piece
from battles.theatres.hostile_battlefields.brief import TABLE, THEATRE, Brief
from battles.theatres.hostile_battlefields.engines import engines_of
from battles.theatres.hostile_battlefields.models import Setup
from battles.theatres.hostile_battlefields.sheets.catalogue import BINDER
from battles.theatres.hostile_battlefields.theatre import HOSTILE_BATTLEFIELDS
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet
from rulesdata.hostile_battlefields.pack import pack

ORDER = 36
KEY, TITLE, BATTLEFIELD = "dark-sentry", "Example: The hungry ground", "the-dark-sentry"
OBJECTIVES = (Objective("Hold the beacon", 3), Objective("Engines destroyed"))
UNITS = {
    key: {"name": name, "scale": scale, "speed": speed, "boosted": boosted, "knight": not boosted}
    for key, name, scale, speed, boosted in (
        ("A+1", "Example heavy Titan", 10, 4, 6),
        ("A+2", "Example scout Titan", 6, 8, 12),
        ("B+1", "Example battle Titan", 8, 6, 9),
        ("B+2", "Example Knight Banner", 3, 10, None),
    )
}
TAPS = (
    "start",
    "effect:roll=strange-geology,target=1:A+1 end-turn",
    "effect:roll=illusion-of-space,target=1:,dice=3 unit-flag:unit=B+1,what=fired,on=true",
)
"""By round, from 0."""
PIECES = (
    Piece("1", "building", 14, 15, 8, 6, number=1),
    Piece("2", "building", 34, 33, 8, 6, number=2),
    Piece("3", "scenery", 24, 24, 6, 6, 45, number=3, name="Beacon"),
    Piece("4", "difficult", 11, 34, 12, 7, 20, number=4),
    Piece("5", "dangerous", 37, 14, 12, 7, 20, number=5),
)


def load(player: Player) -> None:
    if has_example(player, KEY):
        return
    terms = FreeTerms(table=TABLE, name=TITLE, objectives=OBJECTIVES)
    keeper = HOSTILE_BATTLEFIELDS.terms
    host, opponent = open_example(player, KEY, keeper, terms, Mode.SOLO, with_armies=False)
    for actor in (host, opponent):
        name_army(actor=actor, name="Example battlegroup")
    Setup.objects.filter(battle=host.battle_id).update(
        battlefield=BATTLEFIELD, effects=_effects(), units=UNITS
    )
    with acting(host) as act:
        for piece in PIECES:
            add_piece(act, piece)
    for turn, taps in enumerate(TAPS):
        for written in taps.split():
            tap(host, turn, written)


def sheets() -> dict[str, Sheet]:
    brief = Brief(
        title=TITLE,
        objectives=OBJECTIVES,
        battlefield=BATTLEFIELD,
        effects=_effects(),
        engines=(*engines_of("A", None, UNITS), *engines_of("B", None, UNITS)),
        pieces=PIECES,
        sides=(SideBrief("A", "Example Player A"), SideBrief("B", "Example Player B")),
    )
    return {
        f"{THEATRE}-{each.slug}": BINDER.build(each.slug, shared=brief) for each in BINDER.parts
    }


def _effects() -> tuple[str, ...]:
    return tuple(each.slug for each in pack().effects_of(BATTLEFIELD))
