"""A battle that is arranged for its players, who keep the seats that they are given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from battles.belonging import Belonging
from battles.models import Battle, FrozenArmy, Mode, Seat, Side, TerrainPiece
from battles.services.acting import Actor, acting
from battles.services.pieces import new_row
from battles.table.pieces import Piece
from battles.theatres.base import Theatre, theatres
from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale
from rosters.models import Roster
from rulesdata.army import dump_army


@dataclass(frozen=True)
class Draft:
    """A battle that is not saved yet."""

    battle: Battle
    players: Mapping[str, Sequence[Player]]


def draft_battle(
    theatre: Theatre,
    players: Mapping[str, Sequence[Player]],
    part_of: Belonging,
    *,
    confirm_after: int | None,
    switches: Mapping[str, Any],
    **given: Any,
) -> Draft:
    """`players` go by side's letter. `given` are shared terms; an empty one is as usual."""
    terms = replace(theatre.terms.blank, **{key: value for key, value in given.items() if value})
    battle = Battle(
        theatre=theatre.slug,
        host=players["A"][0],
        name=terms.name[:80],
        mission=terms.mission,
        points_limit=terms.points_limit,
        date=terms.date,
        table_width=terms.table[0],
        table_depth=terms.table[1],
        switches=terms.switches.model_validate(switches).model_dump(),
        confirm_after=confirm_after,
        part_of=part_of.dump(),
    )
    return Draft(battle, players)


def arrange_battles(drafts: Sequence[Draft]) -> None:
    """Saves them with their sides and seats, a kind of row at a time."""
    battles = Battle.objects.bulk_create(draft.battle for draft in drafts)
    sides = [
        (Side(battle=draft.battle, letter=letter), players)
        for draft in drafts
        for letter, players in draft.players.items()
    ]
    Side.objects.bulk_create(side for side, _ in sides)
    Seat.objects.bulk_create(
        Seat(battle=side.battle, side=side, player=each, invite_token=new_token())
        for side, players in sides
        for each in players
    )
    for slug in {battle.theatre for battle in battles}:
        theatres()[slug].terms.add_rows(*(each for each in battles if each.theatre == slug))


def lay_pieces(battle: Battle, pieces: Iterable[Piece]) -> None:
    TerrainPiece.objects.bulk_create(new_row(battle, piece) for piece in pieces)


def bring_rosters(battle: Battle, rosters: Mapping[int, Roster]) -> None:
    """By player's id, for the seats that have no army yet."""
    for seat in battle.seats.filter(player__in=rosters, army_name=""):
        roster = rosters[seat.player_id or 0]
        seat.roster, seat.army_name = roster, roster.army.name[:200]
        seat.frozen = FrozenArmy.objects.create(document=dump_army(roster.army))
        seat.save()


def seats_to_lend(battle: Battle, player: Player) -> list[Seat]:
    """Those of absent, name-only players that this player may keep or invite somebody to.

    An opposing seat opens that side's secrets, so it is lent only while nobody else is on it.
    """
    seats = list(battle.seats.select_related("side", "player"))
    vacant = [seat for seat in seats if seat.is_open]
    mine = {seat.side_id for seat in seats if seat.is_held_by(player)}
    manned = {seat.side_id for seat in seats if seat not in vacant}
    return [
        seat for seat in vacant if mine and (seat.side_id in mine or seat.side_id not in manned)
    ]


def keep_seat(*, actor: Actor, invite_token: str) -> None:
    """Play a name-only player's seat on the actor's own device."""
    with acting(actor) as act:
        lent = seats_to_lend(act.battle, act.player)
        seat = next((each for each in lent if each.invite_token == invite_token), None)
        if seat is None:
            raise Stale("Somebody has just taken that seat.")
        seat.keeper = act.player
        seat.save()
        if seat.side_id != act.side.pk:
            act.battle.mode, act.battle.host = Mode.SHARED, act.player
        act.log("kept", f"shares their device with {seat.player}.")


def return_seat(*, actor: Actor, seat_id: int) -> None:
    """A keeper gives a seat back, so that it can be invited to afresh."""
    with acting(actor) as act:
        act.require_sealed()
        seat = act.battle.seats.filter(pk=seat_id, keeper=act.player).first()
        if seat is None or not act.battle.part_of:
            raise Stale("You do not keep that seat.")
        if seat.side.committed:
            raise Refused("That side has committed. Take that back on the Picks page first.")
        stop_keeping(act.battle, seat)
        act.log("returned", f"stopped playing {seat.player}'s seat on their device.")


def stop_keeping(battle: Battle, seat: Seat) -> None:
    """The caller holds the battle's lock, and saves it."""
    keeper, seat.keeper, seat.invite_token = seat.keeper, None, new_token()
    if seat.roster and seat.roster.owner_id != seat.player_id:
        seat.roster = None
    seat.save()
    held = {each.side_id for each in battle.seats.all() if keeper and each.is_held_by(keeper)}
    if keeper == battle.host and len(held) < 2:
        battle.mode = Mode.LINKED
