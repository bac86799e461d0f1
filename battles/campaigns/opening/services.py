"""Makes a fixture's battle, and writes onto it all that it needs to know of the campaign."""

from battles.belonging import belonging_of
from battles.campaigns.ledger import war_of, war_over
from battles.campaigns.models import Campaign, District, Entrant, Fixture
from battles.campaigns.opening.bonuses import bonuses_in
from battles.campaigns.opening.drafts import (
    at_the_table,
    can_tick_ruins,
    draft_of,
    label_of,
    prepare,
    require_playable,
    tell_battle,
)
from battles.campaigns.opening.grounds import level_of, site_of
from battles.campaigns.rules.war import War, faction_of
from battles.campaigns.writing import Writer
from battles.models import Battle, FrozenArmy, Result
from battles.play.game import LETTERS
from battles.services.acting import Act
from battles.services.arranged import arrange_battles, bring_rosters, lay_pieces
from battles.theatres.base import theatres
from battles.visibility import view_of
from hivewar_site.locks import locking
from hivewar_site.writes import Refused


def battle_for(writer: Writer, fixture: Fixture, *, set_up: bool, mapped: bool = True) -> Battle:
    """The fixture's one battle, made if need be.

    Without `set_up` it gets only what a typed result needs: no armies and no bonuses, and a map
    only where a result could tick ruins. `mapped=False` leaves that out too, for work in bulk.
    """
    entrants = list(fixture.entrants.select_related("member__player", "stand_in"))
    if not writer.is_organiser and not any(
        writer.player in (each.member.player, each.stand_in) for each in entrants
    ):
        raise Refused("Only its players or an organiser can open this table.")
    # The caller's copy may be older than the lock.
    fixture.refresh_from_db(fields=["battle"])
    battle = _locked(fixture)
    if battle and not (set_up and _awaits_set_up(battle)):
        return battle
    require_playable(fixture, set_up)
    theatre = theatres()[battle.theatre if battle else fixture.theatre]
    district, war = fixture.district, None
    if district:
        district.campaign = writer.campaign
        war = war_of(writer.campaign) if set_up else war_over(district)
    if battle is None:
        draft = draft_of(writer.campaign, fixture, entrants)
        arrange_battles([draft])
        fixture.battle = battle = draft.battle
        fixture.save(update_fields=["battle"])
        prepare(battle, fixture, level_of(district, war) if district and war else None)
    if district and war and district.theatre == theatre.slug and (set_up or mapped):
        _lay_map(battle, district, war, set_up=set_up)
    if set_up:
        _set_up(battle, entrants, district, war)
        if seat := battle.seats.filter(player=writer.player).first():
            Act(battle, seat.side, seat, writer.player).log("opened", "opened the battle.")
    battle.version += 1
    battle.save()
    return battle


def release(writer: Writer, fixture: Fixture) -> None:
    """Let go of a battle that has no result and has not begun, so that its table can change."""
    fixture.refresh_from_db(fields=["battle"])
    battle = _locked(fixture)
    if battle is None:
        return
    if battle.results.exclude(status=Result.Status.LAPSED).exists():
        raise Refused(f"Table {fixture.table} has a result, so it stays as it was played.")
    if battle.in_play or view_of(battle).game.started:
        raise Refused(f"The battle at table {fixture.table} has begun, so it stays as it is.")
    frozen = list(battle.seats.values_list("frozen", flat=True))
    fixture.battle = None
    fixture.save(update_fields=["battle"])
    battle.delete()
    FrozenArmy.objects.filter(pk__in=frozen).delete()


def relabel(campaign: Campaign) -> None:
    """After a change of its name or visibility, or its end, of which each battle has a copy."""
    wanted = label_of(campaign)
    battles = locking(Battle.objects.filter(pk__in=campaign.fixtures.values("battle")))
    stale = [b for b in battles if any(b.part_of.get(key) != wanted[key] for key in wanted)]
    for battle in stale:
        tell_battle(battle, **wanted)
        battle.version += 1
    Battle.objects.bulk_update(stale, ["part_of", "version"], batch_size=200)


def _locked(fixture: Fixture) -> Battle | None:
    if fixture.battle_id is None:
        return None
    return locking(Battle.objects.filter(pk=fixture.battle_id)).get()


def _awaits_set_up(battle: Battle) -> bool:
    if belonging_of(battle).is_set_up or battle.revealed or battle.in_play:
        return False
    return not battle.results.filter(status=Result.Status.CONFIRMED).exists()


def _lay_map(battle: Battle, district: District, war: War, *, set_up: bool) -> None:
    hooks = theatres()[battle.theatre].campaigning
    if (set_up or can_tick_ruins(district)) and not battle.pieces.exists():
        site = site_of(district, war)
        battle.table_width, battle.table_depth = site.table
        lay_pieces(battle, hooks.lay_out(site, battle))
        tell_battle(battle, inherits_map=True)


def _set_up(
    battle: Battle, entrants: list[Entrant], district: District | None, war: War | None
) -> None:
    tell_battle(battle, is_set_up=True)
    if district and war:
        hooks = theatres()[battle.theatre].campaigning
        factions: dict[str, int | None] = {
            letter: faction_of(
                tuple(
                    (each.member_id, each.faction_id) for each in entrants if each.letter == letter
                )
            )
            for letter in LETTERS
        }
        tell_battle(battle, bonuses=bonuses_in(district, war, hooks, factions))
        hooks.grant(battle)
    players = [at_the_table(each) for each in entrants]
    # A stand-in brings their own army, which is known if they are a member too.
    members = entrants[0].member.campaign.members.filter(player__in=players)
    rosters = {each.player_id: each.roster for each in members.select_related("roster")}
    bring_rosters(battle, {key: own for key, own in rosters.items() if own and own.owner_id == key})
