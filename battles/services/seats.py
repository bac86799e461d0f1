"""Opening a battle, and who sits where."""

from django.db import transaction

from battles.models import Battle, FrozenArmy, Mode, Seat, Side
from battles.play.game import LETTERS, enemy
from battles.services.acting import Act, Actor, acting
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale

UNNAMED_OPPONENT = "Opponent"


@transaction.atomic
def open_battle(
    *, host: Player, theatre: str, table: tuple[int, int], mode: str, opponent_name: str = ""
) -> Actor:
    """A battle with the host on side A. The theatre goes on to set its terms."""
    battle = Battle.objects.create(
        theatre=theatre, host=host, mode=mode, table_width=table[0], table_depth=table[1]
    )
    a, b = (Side.objects.create(battle=battle, letter=letter) for letter in LETTERS)
    seat = Seat.objects.create(battle=battle, side=a, player=host)
    _offer(Seat(battle=battle, side=b), battle, opponent_name)
    Act(battle, seat.side, seat, host).log("opened", "opened the battle.")
    return Actor(battle.pk, host, seat.pk)


@transaction.atomic
def claim_seat(*, invite_token: str, player: Player) -> Battle:
    invited = Seat.objects.filter(invite_token=invite_token).select_related("side")
    found = invited.first()
    if found is None:
        raise Stale("This invitation has been withdrawn. Ask for a new one.")
    battle = locking(Battle.objects.filter(pk=found.side.battle_id)).first()
    seat = invited.first()
    if battle is None or seat is None or not seat.is_open:
        raise Stale("This invitation has been used. Ask for a new one.")
    if any(each.is_held_by(player) for each in battle.seats.all()):
        raise Refused("You already play in this battle. Send the invitation to your opponent.")
    if seat.player_id:
        # The seat, and so the result, stays in the name that it was arranged for.
        seat.keeper = player
    else:
        seat.player = player
    seat.save()
    battle.unseated.remove(player)
    Act(battle, seat.side, seat, player).log("joined", f"joined as side {seat.side.letter}.")
    return battle


def reissue_seat(*, actor: Actor, mode: str, name: str = "") -> None:
    """The host offers the opposing seat afresh. Whoever had it leaves no secret behind."""
    with acting(actor) as act:
        _require_standing_alone(act.battle)
        act.require_unfinished()
        if act.player.pk != act.battle.host_id:
            raise Refused("Only the player who opened the battle can reissue a seat.")
        seat = Seat.objects.filter(battle=act.battle, side__letter=enemy(act.side.letter))[0]
        _require_no_way_round_consent(act, seat, mode)
        _vacate(seat, act.battle)
        act.battle.mode = mode
        _offer(seat, act.battle, name)
        act.log(
            "reissued",
            f"reissued side {seat.side.letter}'s seat ({Mode(mode).label.lower()})."
            + _cleared(act.battle),
        )


def leave_seat(*, actor: Actor) -> None:
    with acting(actor) as act:
        _require_standing_alone(act.battle)
        act.require_unfinished()
        if act.player.pk == act.battle.host_id:
            raise Refused("The player who opened a battle cannot leave it.")
        act.log("left", f"gave up their seat.{_cleared(act.battle)}")
        _vacate(act.seat, act.battle)
        _offer(act.seat, act.battle, "")


def delete_battle(*, actor: Actor) -> None:
    with acting(actor) as act:
        _require_standing_alone(act.battle)
        seats = list(Seat.objects.filter(battle=act.battle))
        is_joined = any(seat.player_id and not seat.is_held_by(act.player) for seat in seats)
        if is_joined or _is_contested(act.battle):
            raise Refused("Another player has joined, so the battle is theirs too.")
        act.battle.delete()
        FrozenArmy.objects.filter(pk__in=[seat.frozen_id for seat in seats]).delete()


def _require_standing_alone(battle: Battle) -> None:
    if battle.part_of:
        raise Refused("The campaign arranged this battle, so only an organiser changes who plays.")


def _cleared(battle: Battle) -> str:
    return " Its unrevealed secrets were cleared." if theatres()[battle.theatre].has_secrets else ""


def _require_no_way_round_consent(act: Act, seat: Seat, mode: str) -> None:
    """Once another player has a stake, the host can replace a guest's lost link and no more."""
    if not _is_contested(act.battle):
        return
    if seat.player and seat.player.user_id:
        raise Refused(f"The battle is under way, so only {seat.player} can give up that seat.")
    if mode != Mode.LINKED:
        raise Refused("The battle is under way, so the seat can only be given a new invitation.")


def _is_contested(battle: Battle) -> bool:
    has_had_opponent = battle.mode == Mode.LINKED and battle.events.filter(kind="joined").exists()
    return has_had_opponent and (battle.revealed or battle.deployed or battle.results.exists())


def _vacate(seat: Seat, battle: Battle) -> None:
    if seat.player and not seat.keeper_id:
        battle.unseated.add(seat.player)
    # The frozen copy stays, but the roster behind it, with its loadouts, is its owner's.
    seat.player = seat.keeper = seat.roster = None
    side = seat.side
    side.battle = battle
    theatres()[battle.theatre].clear_secrets(side)
    if not battle.revealed:
        side.committed, side.waiver, side.waived = False, "", []
    side.version += 1
    side.save()
    battle.terms_version += 1
    battle.save()


def _offer(seat: Seat, battle: Battle, name: str) -> None:
    if battle.mode == Mode.LINKED:
        seat.invite_token = new_token()
    else:
        seat.invite_token = ""
        seat.player = Player.objects.create(name=name or UNNAMED_OPPONENT)
        seat.keeper = battle.host
    seat.save()
