"""Makes a fixture's battle, and writes onto it all that it needs to know of the campaign."""

from dataclasses import replace

from battles.belonging import Belonging, belonging_of
from battles.campaigns.ledger import war_of, war_over
from battles.campaigns.models import Campaign, District, Entrant, Fixture
from battles.campaigns.opening.bonuses import bonuses_in
from battles.campaigns.opening.grounds import level_of, site_of
from battles.campaigns.rules.war import War, faction_of
from battles.campaigns.writing import Turn
from battles.models import LETTERS, Battle, FrozenArmy, Result
from battles.services.acting import Act
from battles.services.arranged import arrange_battle, bring_rosters, lay_pieces
from battles.theatres.base import Theatre, theatres
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.writes import Refused

CONFIRM_AFTER = 48
"""The hours that an opponent has to answer a report."""


def battle_for(turn: Turn, fixture: Fixture, *, set_up: bool, mapped: bool = True) -> Battle:
    """The fixture's one battle, made if need be.

    Without `set_up` it gets only what a typed result needs: no armies and no bonuses, and a map
    only where a result could tick ruins. `mapped=False` leaves that out too, for work in bulk.
    """
    entrants = list(fixture.entrants.select_related("member__player", "stand_in"))
    if not turn.is_organiser and not any(
        turn.player in (each.member.player, each.stand_in) for each in entrants
    ):
        raise Refused("Only its players or an organiser can open this table.")
    # The caller's copy may be older than the lock.
    fixture.refresh_from_db(fields=["battle"])
    battle = _locked(fixture)
    if battle and not (set_up and _awaits_set_up(battle)):
        return battle
    _require_playable(fixture, set_up)
    theatre = theatres()[battle.theatre if battle else fixture.theatre]
    district, war = fixture.district, None
    if district:
        district.campaign = turn.campaign
        war = war_of(turn.campaign) if set_up else war_over(district)
    if battle is None:
        fixture.battle = battle = _arrange(turn.campaign, fixture, theatre, entrants)
        fixture.save(update_fields=["battle"])
        level = level_of(district, war) if district and war else None
        fixed = theatre.campaigning.prepare(battle, attacker=fixture.attacker, level=level)
        _tell(battle, fixed=[*belonging_of(battle).fixed, *fixed])
    if district and war and district.theatre == theatre.slug and (set_up or mapped):
        _lay_map(battle, district, war, set_up=set_up)
    if set_up:
        _set_up(battle, entrants, district, war)
        if seat := battle.seats.filter(player=turn.player).first():
            Act(battle, seat.side, seat, turn.player).log("opened", "opened the battle.")
    battle.version += 1
    battle.save()
    return battle


def release(turn: Turn, fixture: Fixture) -> None:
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
    wanted = _label(campaign)
    battles = locking(Battle.objects.filter(pk__in=campaign.fixtures.values("battle")))
    stale = [b for b in battles if any(b.part_of.get(key) != wanted[key] for key in wanted)]
    for battle in stale:
        _tell(battle, **wanted)
        battle.version += 1
    Battle.objects.bulk_update(stale, ["part_of", "version"], batch_size=200)


def _label(campaign: Campaign) -> dict[str, object]:
    return {
        "name": campaign.name,
        "url": campaign.get_absolute_url(),
        "is_private": campaign.visibility == Campaign.Visibility.PRIVATE,
        "has_ended": campaign.ended,
    }


def _tell(battle: Battle, **values: object) -> None:
    battle.part_of = replace(belonging_of(battle), **values).dump()  # type: ignore[arg-type]


def _locked(fixture: Fixture) -> Battle | None:
    if fixture.battle_id is None:
        return None
    return locking(Battle.objects.filter(pk=fixture.battle_id)).get()


def _awaits_set_up(battle: Battle) -> bool:
    if belonging_of(battle).is_set_up or battle.revealed or battle.in_play:
        return False
    return not battle.results.filter(status=Result.Status.CONFIRMED).exists()


def _require_playable(fixture: Fixture, set_up: bool) -> None:
    if fixture.kind == Fixture.Kind.BYE:
        raise Refused("A bye has no battle.")
    if fixture.state == Fixture.State.OFFERED:
        raise Refused("That challenge has not been accepted yet.")
    if fixture.state == Fixture.State.CANCELLED or (
        set_up and fixture.state == Fixture.State.FORFEITED
    ):
        raise Refused(f"That table was {fixture.state}, so it has no battle to play.")
    if fixture.theatre not in theatres():
        raise Refused("That table has no theatre yet. An organiser can choose one.")


def _arrange(
    campaign: Campaign, fixture: Fixture, theatre: Theatre, entrants: list[Entrant]
) -> Battle:
    players = {
        letter: [_at_the_table(each) for each in entrants if each.letter == letter]
        for letter in LETTERS
    }
    if not all(players.values()):
        raise Refused("That table needs a player on each side.")
    if len({_at_the_table(each).pk for each in entrants}) < len(entrants):
        raise Refused("One player has two places at that table. Choose another stand-in.")
    if fixture.mission and fixture.mission not in theatre.missions():
        raise Refused(f"{theatre.name} has no mission “{fixture.mission}”.")
    binding = {"mission": fixture.mission, "points_limit": fixture.round.points_limit}
    fixed = ["switches", *(term for term, value in binding.items() if value)]
    battle = arrange_battle(
        theatre,
        players,
        Belonging(fixed=fixed),
        confirm_after=CONFIRM_AFTER,
        switches=campaign.switches.get(theatre.slug, {}),
        name=f"The battle for {fixture.district}" if fixture.district else "",
        date=fixture.date or fixture.round.starts,
        **binding,
    )
    _tell(battle, **_label(campaign))
    return battle


def _at_the_table(entrant: Entrant) -> Player:
    return entrant.stand_in or entrant.member.player


def _lay_map(battle: Battle, district: District, war: War, *, set_up: bool) -> None:
    hooks = theatres()[battle.theatre].campaigning
    can_tick = hooks.has_collapses and district.campaign.districts_remember
    if (set_up or can_tick) and not battle.pieces.exists():
        site = site_of(district, war)
        battle.table_width, battle.table_depth = site.table
        lay_pieces(battle, hooks.lay_out(site, battle))
        _tell(battle, inherits_map=True)


def _set_up(
    battle: Battle, entrants: list[Entrant], district: District | None, war: War | None
) -> None:
    _tell(battle, is_set_up=True)
    if district and war:
        hooks = theatres()[battle.theatre].campaigning
        factions = {
            letter: faction_of(
                tuple(
                    (each.member_id, each.faction_id) for each in entrants if each.letter == letter
                )
            )
            for letter in LETTERS
        }
        _tell(battle, bonuses=bonuses_in(district, war, hooks, factions))
        hooks.grant(battle)
    players = [_at_the_table(each) for each in entrants]
    # A stand-in brings their own army, which is known if they are a member too.
    members = entrants[0].member.campaign.members.filter(player__in=players)
    rosters = {each.player_id: each.roster for each in members.select_related("roster")}
    bring_rosters(battle, {key: own for key, own in rosters.items() if own and own.owner_id == key})
