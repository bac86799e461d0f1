"""One side reports how the battle ended; the other confirms or disputes that exact report."""

from battles.models import Mode, Result
from battles.services.acting import Act, Actor, acting
from hivewar_site.writes import Refused, Stale


def report_result(
    *, actor: Actor, replaces: str, winner: str, scores: tuple[int, int] | None, notes: str = ""
) -> None:
    """`replaces` is the id of the last report that the player saw, if any."""
    with acting(actor) as act:
        last = act.battle.results.last()
        if replaces != (last.public_id if last else ""):
            raise Stale("A result has just been reported. Read it before you send yours.")
        is_alone = act.battle.mode == Mode.SOLO
        Result.objects.create(
            battle=act.battle,
            winner=winner,
            score_a=scores[0] if scores else None,
            score_b=scores[1] if scores else None,
            notes=notes,
            reported_by=act.side.letter,
            status=Result.Status.CONFIRMED if is_alone else Result.Status.REPORTED,
        )
        outcome = "a draw" if winner == "draw" else f"a win for side {winner}"
        score = f", {scores[0]}–{scores[1]}" if scores else ""
        verb = "corrected the result to" if last else "recorded" if is_alone else "reported"
        act.log("result", f"{verb} {outcome}{score}.")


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
    if result.reported_by == act.side.letter:
        raise Refused("It is the other side that answers your report.")
    return result
