"""Zone Mortalis has no secrets, so every viewer gets the same brief."""

from battles.belonging import belonging_of
from battles.models import Battle
from battles.theatres.zone_mortalis.brief import CHOICE_OF_ZONE, Brief, SideBrief
from battles.theatres.zone_mortalis.charges import bought
from battles.theatres.zone_mortalis.models import Setup
from battles.visibility import BattleView, SideView
from hivewar_site.prepared import Prepared
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.switches import Switches

_setups = Prepared(lambda battle: Setup.objects.filter(battle=battle))


def read_setup(battle: Battle) -> Setup:
    [setup] = _setups(battle.pk)
    return setup


def brief_of(battle: Battle, setup: Setup, shared: BattleView) -> Brief:
    mission = pack().missions.get(battle.mission)
    conduits: tuple[int, ...] = ()
    if mission and mission.failing_conduits:
        conduits = mission.conduits if setup.conduits is None else tuple(setup.conduits)
    a, b = (_side(side, setup) for side in shared.sides)
    return Brief(
        title=shared.title,
        date=shared.date,
        mission=battle.mission,
        configuration=configuration_of(battle, setup),
        is_map_chosen=bool(setup.configuration),
        points_limit=shared.points_limit,
        switches=switches_of(battle),
        top_side=setup.top_side,
        sides=(a, b),
        pieces=shared.pieces,
        moved_markers=tuple(sorted((int(n), (x, y)) for n, (x, y) in setup.moved_markers.items())),
        conduits=conduits,
        seed=setup.seed,
        zone_chooser=belonging_of(battle).sole_holder(CHOICE_OF_ZONE),
        watch_url=shared.watch_url if shared.phones_can_reach else "",
    )


def configuration_of(battle: Battle, setup: Setup) -> str:
    mission = pack().missions.get(battle.mission)
    return setup.configuration or (mission.configuration if mission else "")


def switches_of(battle: Battle) -> Switches:
    return Switches.model_validate(battle.switches)


def _side(side: SideView, setup: Setup) -> SideBrief:
    charges = bought(side.brought, setup.breacher_charges.get(side.letter, {}))
    return SideBrief(
        letter=side.letter,
        player=side.player,
        army_name=side.army_name,
        army=side.army,
        breacher_charges=tuple(charges.items()),
        waiver=side.waiver,
        waived=side.waived,
    )
