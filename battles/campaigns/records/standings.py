"""The standings as plain rows, for pages and print."""

from dataclasses import dataclass

from battles.campaigns.models import Campaign, Faction
from battles.campaigns.rules.standings import (
    FACTION_ORDER,
    MEMBER_ORDER,
    faction_standings,
    member_standings,
)
from battles.campaigns.rules.war import Record, War


@dataclass(frozen=True)
class PlayerRow:
    rank: int
    member: int
    name: str
    faction: Faction | None
    dropped: bool
    record: Record
    opponents_points: int


@dataclass(frozen=True)
class FactionRow:
    rank: int
    faction: Faction
    record: Record
    districts: int


@dataclass(frozen=True)
class Standings:
    players: list[PlayerRow]
    factions: list[FactionRow]
    has_districts: bool

    @property
    def player_rule(self) -> str:
        return _rule(MEMBER_ORDER)

    @property
    def faction_rule(self) -> str:
        return _rule(FACTION_ORDER if self.has_districts else FACTION_ORDER[1:])


def standings_of(campaign: Campaign, war: War) -> Standings:
    factions = {faction.pk: faction for faction in campaign.factions.all()}
    people = campaign.members.values_list("pk", "player__name", "faction", "dropped")
    members = {pk: (name, factions.get(side), dropped) for pk, name, side, dropped in people}
    players = [
        PlayerRow(each.rank, each.id, *members[each.id], each.record, each.figures[2])
        for each in member_standings(war)
        if each.id in members
    ]
    sides = [
        FactionRow(each.rank, factions[each.id], each.record, each.figures[0])
        for each in faction_standings(war)
        if each.id in factions
    ]
    players.sort(key=lambda row: (row.rank, row.name.casefold()))
    return Standings(players, sides, bool(war.districts))


def _rule(order: tuple[str, ...]) -> str:
    return f"Ranked by {', then '.join(order)}."
