"""Adding, renaming and removing a campaign's factions."""

from battles.campaigns.models import Campaign, Entrant, Faction
from battles.campaigns.running.terms import OVERTAKEN
from battles.campaigns.writing import Turn
from hivewar_site.accounts.names import name_key
from hivewar_site.writes import Refused, Stale


def add_faction(turn: Turn, name: str) -> None:
    _require_new_name(turn.campaign, name)
    taken = set(turn.campaign.factions.values_list("position", flat=True))
    turn.campaign.factions.create(name=name, position=min(set(range(len(taken) + 1)) - taken))
    turn.note(f"added the {name} faction.")


def rename_faction(turn: Turn, pk: int, name: str, seen: str) -> None:
    faction = _faction(turn, pk)
    if faction.name == name:
        return
    if faction.name != seen:
        raise Stale(OVERTAKEN)
    _require_new_name(turn.campaign, name, but=pk)
    turn.note(f"renamed the {faction} faction to {name}.")
    faction.name = name
    faction.save()


def factions_in_use(campaign: Campaign) -> set[int | None]:
    entrants = Entrant.objects.filter(fixture__campaign=campaign)
    return {
        key
        for rows in (campaign.members, campaign.deeds, entrants)
        for key in rows.order_by().values_list("faction", flat=True).distinct()
    }


def remove_faction(turn: Turn, pk: int) -> None:
    """Any districts that it started with become nobody's."""
    faction = _faction(turn, pk)
    if pk in factions_in_use(turn.campaign):
        raise Refused(f"{faction} has players or a part in the records, so it stays.")
    turn.note(f"removed the {faction} faction.")
    faction.delete()


def _faction(turn: Turn, pk: int) -> Faction:
    faction = turn.campaign.factions.filter(pk=pk).first()
    if faction is None:
        raise Stale("That faction has been removed.")
    return faction


def _require_new_name(campaign: Campaign, name: str, but: int = 0) -> None:
    names = campaign.factions.exclude(pk=but).values_list("name", flat=True)
    if name_key(name) in map(name_key, names):
        raise Refused(f"There is already a faction called {name}.")
