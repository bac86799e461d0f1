"""A player's places in campaigns, what they wrote there, and those that they organise."""

from collections.abc import Iterator
from typing import Any

from battles.campaigns.files.exports import as_json
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Deed, Entrant, UnitRecord
from battles.campaigns.rules.standings import member_standings
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import BATCH, Archive, Item, fields_of


def export(player: Player, archive: Archive) -> dict[str, Any]:
    organised = player.organised_campaigns.order_by("pk").iterator(BATCH)
    deeds = Deed.objects.filter(by=player).select_related("campaign").defer("campaign__hive")
    records = UnitRecord.objects.filter(roster__owner=player).select_related("roster", "battle")
    return {
        "memberships": _memberships(player),
        "stand_ins": _stand_ins(player),
        "organised_campaigns": (
            {
                "id": each.public_id,
                "name": each.name,
                "file": archive.add(f"campaigns/{position}.json", as_json(each)),
            }
            for position, each in enumerate(organised, 1)
        ),
        "chronicle": (
            {"campaign": deed.campaign.public_id, "round": deed.round_number}
            | fields_of(deed, "kind title text amount created_at")
            for deed in deeds.iterator()
        ),
        "unit_records": (
            {"roster": row.roster.public_id, "battle": row.battle.public_id, "unit": row.unit_id}
            | fields_of(row, "fate honour")
            for row in records.order_by("pk").iterator()
        ),
    }


def _memberships(player: Player) -> Iterator[Item]:
    places = player.memberships.select_related("campaign", "faction", "roster")
    for member in places.iterator(BATCH):
        standings = member_standings(war_of(member.campaign))
        own = next(each for each in standings if each.id == member.pk)
        entries = member.entries.select_related("fixture__round", "fixture__battle")
        absences = member.campaign.rounds.filter(absent=member).values_list("number", flat=True)
        yield {
            "campaign": member.campaign.public_id,
            "campaign_name": member.campaign.name,
            "faction": member.faction.name if member.faction else None,
            "roster": member.roster.public_id if member.roster else None,
            **fields_of(member, "dropped wants_email joined_at"),
            "standing": {"rank": own.rank}
            | fields_of(own.record, "points won drawn lost byes awarded"),
            "absent_from_rounds": list(absences),
            "tables": [_table(each) for each in entries.order_by("fixture")],
        }


def _stand_ins(player: Player) -> Iterator[Item]:
    entries = Entrant.objects.filter(stand_in=player).select_related(
        "fixture__campaign", "fixture__round", "fixture__battle"
    )
    for each in entries.order_by("fixture").iterator(BATCH):
        yield {"campaign": each.fixture.campaign.public_id} | _table(each)


def _table(entrant: Entrant) -> Item:
    fixture = entrant.fixture
    return fields_of(fixture, "table kind state date") | {
        "round": fixture.round.number,
        "side": entrant.letter,
        "battle": fixture.battle.public_id if fixture.battle else None,
    }
