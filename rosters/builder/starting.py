"""A new roster on army data."""

from collections.abc import Iterable

from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused
from rosters.armydata.library import game_data
from rosters.builder.binding.assets import USE_LOADOUTS, is_for_assets
from rosters.builder.draft import finish, open_build
from rosters.builder.opening import add_force, charts, choose
from rosters.models import Roster
from rosters.services.lifecycle import create_roster
from rosters.source.document import Details, Source
from rosters.source.saved import SavedRoster


def started_source(
    data_set: str, faction_id: str, details: Details, chart: str = "", choices: Iterable[str] = ()
) -> Source:
    """`chart` is a top force's path, and `choices` are options' paths or names."""
    data = game_data(data_set)
    faction = next((each for each in data.factions if each.id == faction_id), None)
    if faction is None:
        raise Refused("This army data has no such faction. Choose one from the list.")
    if is_for_assets(faction):
        raise Refused(USE_LOADOUTS)
    option = next((each for each in charts(faction) if chart in ("", each.path)), None)
    if option is None:
        raise Refused(f"The army data offers {faction.name} no such chart.")
    source = Source(details, SavedRoster(name=details.name), data_set)
    build = open_build(source, data)
    force = add_force(build, option, faction)
    choose(build, force, {*choices, details.allegiance} - {""})
    return finish(source, build).source


def start_roster(
    *,
    owner: Player,
    data_set: str,
    faction_id: str,
    details: Details,
    chart: str = "",
    choices: Iterable[str] = (),
) -> Roster:
    source = started_source(data_set, faction_id, details, chart, choices)
    return create_roster(owner=owner, source=source)
