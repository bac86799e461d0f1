"""What becomes of a deleted player's battles. Those that others are in must stay playable."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.log_store import PLAY
from battles.models import Battle, Event, FrozenArmy, Result, Seat, Side
from battles.personal.selectors import battles_naming, listed_for
from battles.services.acting import Act
from battles.services.arranged import stop_keeping
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted, others_than
from hivewar_site.locks import locking

NAMING_NOTES = ("joined", "kept", "returned")
"""The kinds of log entry whose words hold a player's name."""


def _alone(player: Player) -> QuerySet[Battle]:
    """A campaign's battles share its fate, so none of them is here."""
    return battles_naming(player).filter(part_of={}).exclude(listed_for(others_than(player)))


def forecast(player: Player) -> Iterator[Prospect]:
    yield from counted(
        "goes", _alone(player).count(), "battle", "battles", " that nobody else is in"
    )
    shared = battles_naming(player).filter(listed_for(others_than(player)), part_of={})
    rest = " that others are in, with the armies as fielded, the log, scores and results"
    yield from counted("stays", shared.count(), "battle", "battles", rest)
    unfinished = shared.exclude(results__status=Result.Status.CONFIRMED).count()
    rest = (
        " unfinished. Your unrevealed secrets are erased. Your opponent can give your seat to "
        "someone else, or report a result, which then needs no answer"
    )
    yield from counted("changes", unfinished, "shared battle is", "shared battles are", rest)


def erase(leaving: Leaving) -> None:
    player = leaving.player
    locked = list(locking(battles_naming(player)))
    alone = set(_alone(player).values_list("pk", flat=True))
    delete_battles(leaving, Battle.objects.filter(pk__in=alone))
    present = set(others_than(player).values_list("pk", flat=True))
    for battle in locked:
        if battle.pk not in alone:
            _withdraw(leaving, battle, present)
    Battle.unseated.through.objects.filter(player=player).delete()


def delete_battles(leaving: Leaving, battles: QuerySet[Battle]) -> None:
    seats = list(Seat.objects.filter(battle__in=battles).values_list("player", "frozen"))
    actors = Event.objects.filter(battle__in=battles).order_by().values_list("actor", flat=True)
    leaving.bystanders |= {key for key, _ in seats if key} | set(actors.distinct())
    battles.delete()
    FrozenArmy.objects.filter(pk__in=[frozen for _, frozen in seats]).only("pk").delete()


def _withdraw(leaving: Leaving, battle: Battle, present: set[int]) -> None:
    player = leaving.player
    seats = list(battle.seats.select_related("side", "player"))
    held = [seat for seat in seats if seat.is_held_by(player)]
    manned = [s for s in seats if s not in held and present & {s.player_id, s.keeper_id}]
    confirmed = list(battle.results.filter(status=Result.Status.CONFIRMED))
    # A partner in a doubles game shares the side's secrets, and plays on with them.
    deserted = {seat.side for seat in held} - {seat.side for seat in manned}

    if not any(result.reported_by for result in confirmed):
        for side in deserted:
            _erase_secrets(battle, side)
    for seat in held:
        if seat.keeper_id and battle.part_of:
            stop_keeping(battle, seat)
        else:
            seat.keeper, seat.invite_token = None, ""
            seat.save()
    if battle.host_id == player.pk and not battle.part_of:
        _pass_on(battle, manned)
    _rename_in_log(leaving, battle, seats)
    if deserted and not confirmed:
        _stop_waiting(battle, {side.letter for side in deserted})
        if own := next((seat for seat in held if seat.player_id == player.pk), None):
            Act(battle, own.side, own, player).log("departed", "left the site.")
    # The second makes every process read the log, and so its names, afresh.
    battle.version += 1
    battle.terms_version += 1
    battle.save()


def _erase_secrets(battle: Battle, side: Side) -> None:
    side.battle = battle
    battle.events.filter(~Q(kind__startswith=PLAY), audience=side.letter).delete()
    theatre = theatres()[battle.theatre]
    theatre.clear_secrets(side)
    if theatre.seals_picks and not battle.revealed:
        side.committed, side.waiver, side.waived = False, "", []
    side.version += 1
    side.save()


def _pass_on(battle: Battle, manned: list[Seat]) -> None:
    """Only a host can offer a seat afresh. Invitations that the old one sent out are void."""
    battle.example = ""
    if manned:
        battle.host_id = manned[0].keeper_id or manned[0].player_id or battle.host_id
    else:
        battle.seats.update(invite_token="")


def _stop_waiting(battle: Battle, letters: set[str]) -> None:
    if battle.reopen_asked_by in letters:
        battle.reopen_asked_by = battle.reopen_reason = ""
    last = battle.results.last()
    is_unanswered = last and last.status == Result.Status.REPORTED
    # In a campaign it confirms itself in good time, and an organiser can step in.
    if last and is_unanswered and last.reported_by not in letters and not battle.confirm_after:
        last.status, last.confirms_at = Result.Status.CONFIRMED, timezone.now()
        last.save()


def _rename_in_log(leaving: Leaving, battle: Battle, seats: list[Seat]) -> None:
    rename = leaving.renamer(seat.player.name for seat in seats if seat.player)
    for event in battle.events.filter(kind__in=NAMING_NOTES):
        if (text := rename(event.data["text"])) != event.data["text"]:
            event.data["text"] = text
            event.save(update_fields=["data"])
