"""Adding, renaming and removing a campaign's factions."""

from battles.campaigns.models import Campaign, Entrant, Faction
from battles.campaigns.running.terms import OVERTAKEN
from battles.campaigns.writing import Writer
from hivewar_site.accounts.names import name_key
from hivewar_site.writes import Refused, Stale


def add_faction(writer: Writer, name: str) -> None:
    _require_new_name(writer.campaign, name)
    taken = set(writer.campaign.factions.values_list("position", flat=True))
    writer.campaign.factions.create(name=name, position=min(set(range(len(taken) + 1)) - taken))
    writer.note(f"added the {name} faction.")


def rename_faction(writer: Writer, pk: int, name: str, seen: str) -> None:
    faction = _faction(writer, pk)
    if faction.name == name:
        return
    if faction.name != seen:
        raise Stale(OVERTAKEN)
    _require_new_name(writer.campaign, name, but=pk)
    writer.note(f"renamed the {faction} faction to {name}.")
    faction.name = name
    faction.save()


def factions_in_use(campaign: Campaign) -> set[int | None]:
    entrants = Entrant.objects.filter(fixture__campaign=campaign)
    return {
        key
        for rows in (campaign.members, campaign.deeds, entrants)
        for key in rows.order_by().values_list("faction", flat=True).distinct()
    }


def remove_faction(writer: Writer, pk: int) -> None:
    """Any districts that it started with become nobody's."""
    faction = _faction(writer, pk)
    if pk in factions_in_use(writer.campaign):
        raise Refused(f"{faction} has players or a part in the records, so it stays.")
    writer.note(f"removed the {faction} faction.")
    faction.delete()


def _faction(writer: Writer, pk: int) -> Faction:
    faction = writer.campaign.factions.filter(pk=pk).first()
    if faction is None:
        raise Stale("That faction has been removed.")
    return faction


def _require_new_name(campaign: Campaign, name: str, but: int = 0) -> None:
    names = campaign.factions.exclude(pk=but).values_list("name", flat=True)
    if name_key(name) in map(name_key, names):
        raise Refused(f"There is already a faction called {name}.")
