"""One side reports how the battle ended; the other confirms or disputes that exact report.

A battle with `confirm_after` counts for more than its players: a report that nobody answers
confirms itself, nobody answers for a seat that they only keep, and a referee has the last word.
"""

import datetime
from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from battles.belonging import belonging_of
from battles.models import Battle, Mode, Result
from battles.score import dump_score
from battles.services.acting import Act, Actor, acting
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.outages import unless_disk_is_full
from hivewar_site.writes import Refused, Stale

report_changed = Signal()
"""Sent with `result`, inside the write, when a side's report is made, confirmed or disputed."""


def report_result(
    *,
    actor: Actor,
    replaces: str,
    winner: str,
    scores: tuple[int, int] | None,
    notes: str = "",
    fallen: Collection[str] = (),
) -> None:
    """`replaces` is the id of the last report that the player saw, if any."""
    with acting(actor) as act:
        last = act.battle.results.last()
        if last and last.referee_id:
            raise Refused("An organiser has given the result, and only an organiser can change it.")
        if replaces != (last.public_id if last else ""):
            raise Stale("A result has just been reported. Read it before you send yours.")
        _report(act, winner, scores, notes=notes, fallen=list(fallen))


def report_tracked_result(*, actor: Actor, seen: int) -> None:
    """The tracker's own verdict, as of the `seen` entries of the log that everyone can read."""
    with acting(actor) as act:
        act.require_unfinished()
        view = view_of(act.battle)
        if view.result and view.result.is_tracked and view.result.status == Result.Status.REPORTED:
            return
        score = view.theatre.score(view)
        if seen != len(view.entries) or not score.winner:
            raise Stale("The log has just changed. Look at the score again before you report it.")
        _report(
            act, score.winner, score.totals, tracked=dump_score(score), fallen=list(score.fallen)
        )


def needs_no_answer(battle: Battle) -> bool:
    """In a battle run alone; and once the opponent is deleted, unless they had agreed a result."""
    if battle.confirm_after:
        return False
    agreed = battle.results.filter(status=Result.Status.CONFIRMED, confirms_at=None)
    return battle.mode == Mode.SOLO or (
        battle.seats.filter(player__is_deleted=True).exists() and not agreed.exists()
    )


def _report(act: Act, winner: str, scores: tuple[int, int] | None, **more: Any) -> None:
    if belonging_of(act.battle).has_ended:
        raise Refused("Its campaign has ended, so this battle takes no new report.")
    is_correction = act.battle.results.exclude(status=Result.Status.LAPSED).exists()
    hours = act.battle.confirm_after
    is_alone = needs_no_answer(act.battle)
    confirms_at = timezone.now() + datetime.timedelta(hours=hours or 0)
    confirms_itself = hours or (is_alone and act.battle.mode != Mode.SOLO)
    result = _add(
        act.battle,
        winner,
        scores,
        reported_by=(hours and _own_letter(act)) or act.side.letter,
        status=Result.Status.CONFIRMED if is_alone else Result.Status.REPORTED,
        confirms_at=confirms_at if confirms_itself else None,
        **more,
    )
    outcomes = {"draw": "a draw", "abandoned": "an abandoned battle"}
    score = f", {scores[0]}–{scores[1]}" if scores else ""
    verb = "corrected the result to" if is_correction else "recorded" if is_alone else "reported"
    act.log("result", f"{verb} {outcomes.get(winner, f'a win for side {winner}')}{score}.")
    report_changed.send(Result, result=result)


def _add(battle: Battle, winner: str, scores: tuple[int, int] | None, **more: Any) -> Result:
    # A report that has been replaced must not confirm itself later.
    battle.results.filter(status=Result.Status.REPORTED).update(confirms_at=None)
    a, b = scores or (None, None)
    return Result.objects.create(battle=battle, winner=winner, score_a=a, score_b=b, **more)


def confirm_result(*, actor: Actor, result_id: str) -> None:
    with acting(actor) as act:
        result = _awaiting_answer(act, result_id)
        result.status, result.confirms_at = Result.Status.CONFIRMED, None
        result.save()
        act.log("confirmed", "confirmed the result.")
        report_changed.send(Result, result=result)


def dispute_result(*, actor: Actor, result_id: str, objection: str) -> None:
    with acting(actor) as act:
        result = _awaiting_answer(act, result_id)
        result.status, result.objection = Result.Status.DISPUTED, objection
        result.confirms_at = None
        result.save()
        act.log("disputed", f"disputed the result: {objection}")
        report_changed.send(Result, result=result)


def _awaiting_answer(act: Act, result_id: str) -> Result:
    result = act.battle.results.last()
    if result is None or result.public_id != result_id:
        raise Stale("That report has been replaced. Read the new one.")
    if result.status == Result.Status.CONFIRMED:
        raise Stale("That result is confirmed. Report a correction if it is wrong.")
    if result.status == Result.Status.LAPSED:
        raise Stale("The log has changed since that report, so it must be made again.")
    letter = _own_letter(act) if act.battle.confirm_after else act.side.letter
    if letter is None:
        raise Refused("You play this seat for somebody else, so ask an organiser to answer for it.")
    if letter == result.reported_by:
        raise Refused("It is the other side that answers your report.")
    return result


def _own_letter(act: Act) -> str | None:
    """The side on which the player sits in person, whichever seats they keep."""
    seats = act.battle.seats.filter(player=act.player)
    return seats.values_list("side__letter", flat=True).first()


def rule_results(referee: Player, results: Sequence[Result]) -> None:
    """Saves them, one to a battle, under the caller's lock on each.

    They stand at once. Each closes its battle, and opens none of its secrets.
    """
    battles = [result.battle.pk for result in results]
    Battle.objects.filter(pk__in=battles).update(version=F("version") + 1)
    waiting = Result.objects.filter(battle__in=battles, status=Result.Status.REPORTED)
    waiting.update(confirms_at=None)
    for result in results:
        result.referee, result.status = referee, Result.Status.CONFIRMED
    Result.objects.bulk_create(results)


def confirm_overdue() -> bool:
    """Confirms each report whose time has run out, and says whether there were any.

    Pages call it before they read, so no clock has to run. With none due it is one query.
    """
    due = Result.objects.filter(status=Result.Status.REPORTED, confirms_at__lte=timezone.now())
    found = list(due.order_by("confirms_at").values_list("pk", "battle"))
    for key, battle_id in found:
        with unless_disk_is_full("Confirming an overdue result"), transaction.atomic():
            locking(Battle.objects.filter(pk=battle_id)).first()
            if due.filter(pk=key).update(status=Result.Status.CONFIRMED):
                _changed(battle_id)
                report_changed.send(Result, result=Result.objects.get(pk=key))
    return bool(found)


def _changed(battle_id: int) -> None:
    Battle.objects.filter(pk=battle_id).update(version=F("version") + 1)
