"""Committing, the reveal, and the consent that it takes to change anything afterwards."""

from battles.models import Battle, Side
from battles.services.acting import Act, Actor, acting
from battles.theatres.base import theatres
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale
from rulesdata.problems import breaches


def commit_version(battle: Battle, side: Side) -> str:
    """What a side must have seen to commit: the terms, and its own army and picks."""
    return f"{battle.terms_version}-{side.version}"


def commit(*, actor: Actor, seen: str, waiver: str = "") -> None:
    with acting(actor) as act:
        act.require_unfinished()
        battle, side = act.battle, act.side
        if side.committed:
            return
        if seen != commit_version(battle, side):
            raise Stale("The terms or your picks have just changed. Look them over, then commit.")
        theatre = theatres()[battle.theatre]
        broken = breaches(theatre.problems_at_commit(view_of(battle, [side.letter]), side.letter))
        if broken and not waiver:
            raise Refused(
                "Your choices break a rule. Mend them, or write a waiver for your opponent to read."
            )
        side.committed = True
        side.waiver = waiver if broken else ""
        side.waived = [problem.message for problem in broken]
        act.changed_own_side()
        act.log("committed", "committed.")
        if not battle.sides.filter(committed=False).exists():
            battle.revealed = True
            act.log("revealed", theatre.describe_reveal(view_of(battle)))


def withdraw(*, actor: Actor) -> None:
    with acting(actor) as act:
        act.require_sealed()
        if act.side.committed:
            act.side.committed, act.side.waiver, act.side.waived = False, "", []
            act.changed_own_side()
            act.log("withdrew", "took back their commitment.")


def uncommit_both(act: Act) -> bool:
    """Nobody stays bound to terms that they did not see. True if anyone had committed."""
    return bool(
        act.battle.sides.filter(committed=True).update(committed=False, waiver="", waived=[])
    )


def ask_to_reopen(*, actor: Actor, reason: str, consented: bool = False) -> None:
    """`consented` is for one device that holds both sides, where asking is done aloud."""
    with acting(actor) as act:
        act.require_unfinished()
        battle = act.battle
        if not battle.revealed and not battle.in_play:
            raise Stale("The set-up is open already.")
        if consented:
            _reopen(act, "reopened the set-up with both sides' consent.")
        elif battle.reopen_asked_by not in ("", act.side.letter):
            _reopen(act, "also asked to reopen the set-up, so it is open.")
        else:
            battle.reopen_asked_by, battle.reopen_reason = act.side.letter, reason
            battle.terms_version += 1
            act.log("reopen-asked", f"asked to reopen the set-up: {reason}")


def answer_reopening(*, actor: Actor, seen: int, agree: bool) -> None:
    with acting(actor) as act:
        act.require_unfinished()
        battle = act.battle
        if not battle.reopen_asked_by or seen != battle.terms_version:
            raise Stale("That request has changed or been answered.")
        is_asker = battle.reopen_asked_by == act.side.letter
        if agree and is_asker:
            raise Refused("It is the other side that must agree.")
        if agree:
            _reopen(act, "agreed to reopen the set-up.")
            return
        battle.reopen_asked_by = battle.reopen_reason = ""
        battle.terms_version += 1
        act.log(
            "reopen-refused", f"{'withdrew' if is_asker else 'declined'} the request to reopen."
        )


def _reopen(act: Act, text: str) -> None:
    battle = act.battle
    battle.revealed, battle.reopen_asked_by, battle.reopen_reason = False, "", ""
    battle.in_play = battle.deployed = False
    battle.terms_version += 1
    uncommit_both(act)
    seals = theatres()[battle.theatre].seals_picks
    act.log("reopened", f"{text} Both sides commit again." if seals else text)
