"""What a table is fought for, and on what ground."""

from dataclasses import dataclass, replace

from battles.campaigns.ledger import facts_of, war_over
from battles.campaigns.models import Faction
from battles.campaigns.opening.grounds import ground_of, level_of
from battles.campaigns.results.tables import Table
from battles.campaigns.rules.war import faction_of, fold
from battles.play.game import LETTERS
from battles.ruins import Ruins, ruins_of
from battles.table.pieces import Piece
from battles.theatres.base import theatres
from battles.visibility import PIECE_COLUMNS, view_of


@dataclass(frozen=True)
class Stakes:
    holder: Faction | None = None
    """Of its district, before this battle."""
    level: str = ""
    moves_district: bool = False
    """A game within one faction does not."""


def stakes_of(table: Table) -> Stakes:
    fixture, campaign = table.fixture, table.fixture.campaign
    if (district := fixture.district) is None:
        return Stakes()
    facts, place = facts_of(campaign), (fixture.round.number, fixture.created_at, fixture.pk)
    war = fold(replace(facts, events=tuple(each for each in facts.events if each.place < place)))
    a, b = (
        faction_of(tuple((e.member_id, e.faction_id) for e in table.entrants if e.letter == letter))
        for letter in LETTERS
    )
    return Stakes(
        campaign.factions.filter(pk=war.districts[district.pk].holder or 0).first(),
        theatres()[district.theatre].campaigning.level_name(level_of(district, war)),
        moves_district=a != b,
    )


def ruins_at(table: Table) -> Ruins:
    """On its battle's own map; or, until it has a battle, on the map that it would be given."""
    fixture, district = table.fixture, table.fixture.district
    if battle := fixture.battle:
        pieces = [Piece(*row) for row in battle.pieces.values_list(*PIECE_COLUMNS)]
        return ruins_of(
            theatres()[battle.theatre], pieces, (battle.table_width, battle.table_depth)
        )
    if district and district.theatre == fixture.theatre and fixture.campaign.districts_remember:
        theatre = theatres()[district.theatre]
        if theatre.campaigning.has_collapses:
            ground = ground_of(district, war_over(district))
            return ruins_of(theatre, ground.pieces, ground.table)
    return Ruins()


def fallen_at(table: Table) -> list[str]:
    """What a new result starts from: the last word, or else whatever fell in the tracker."""
    if said := table.latest_claim:
        return list(said.fallen)
    battle = table.fixture.battle
    if battle is None or not battle.in_play:
        return []
    view = view_of(battle)
    return list(view.theatre.score(view).fallen)
