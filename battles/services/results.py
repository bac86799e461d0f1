"""One side reports how the battle ended; the other confirms or disputes that exact report."""

from typing import Any

from battles.models import Mode, Result
from battles.score import dump_score
from battles.services.acting import Act, Actor, acting
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale


def report_result(
    *, actor: Actor, replaces: str, winner: str, scores: tuple[int, int] | None, notes: str = ""
) -> None:
    """`replaces` is the id of the last report that the player saw, if any."""
    with acting(actor) as act:
        last = act.battle.results.last()
        if replaces != (last.public_id if last else ""):
            raise Stale("A result has just been reported. Read it before you send yours.")
        _report(act, winner, scores, notes=notes)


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
        _report(act, score.winner, score.totals, tracked=dump_score(score))


def _report(act: Act, winner: str, scores: tuple[int, int] | None, **more: Any) -> None:
    is_correction = act.battle.results.exclude(status=Result.Status.LAPSED).exists()
    is_alone = act.battle.mode == Mode.SOLO
    Result.objects.create(
        battle=act.battle,
        winner=winner,
        score_a=scores[0] if scores else None,
        score_b=scores[1] if scores else None,
        reported_by=act.side.letter,
        status=Result.Status.CONFIRMED if is_alone else Result.Status.REPORTED,
        **more,
    )
    outcomes = {"draw": "a draw", "abandoned": "an abandoned battle"}
    score = f", {scores[0]}–{scores[1]}" if scores else ""
    verb = "corrected the result to" if is_correction else "recorded" if is_alone else "reported"
    act.log("result", f"{verb} {outcomes.get(winner, f'a win for side {winner}')}{score}.")


def confirm_result(*, actor: Actor, result_id: str) -> None:
    with acting(actor) as act:
        result = _awaiting_answer(act, result_id)
        result.status = Result.Status.CONFIRMED
        result.save()
        act.log("confirmed", "confirmed the result.")


def dispute_result(*, actor: Actor, result_id: str, objection: str) -> None:
    with acting(actor) as act:
        result = _awaiting_answer(act, result_id)
        result.status, result.objection = Result.Status.DISPUTED, objection
        result.save()
        act.log("disputed", f"disputed the result: {objection}")


def _awaiting_answer(act: Act, result_id: str) -> Result:
    result = act.battle.results.last()
    if result is None or result.public_id != result_id:
        raise Stale("That report has been replaced. Read the new one.")
    if result.status == Result.Status.CONFIRMED:
        raise Stale("That result is confirmed. Report a correction if it is wrong.")
    if result.status == Result.Status.LAPSED:
        raise Stale("The log has changed since that report, so it must be made again.")
    if result.reported_by == act.side.letter:
        raise Refused("It is the other side that answers your report.")
    return result
