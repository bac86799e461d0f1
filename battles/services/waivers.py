"""Where sides do not commit, an army that breaks a rule takes a waiver before play begins."""

from battles.play.game import LETTERS
from battles.services.acting import Act, Actor, acting
from battles.services.sealing import commit_version
from battles.theatres.base import theatres
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale


def waive(*, actor: Actor, seen: str, note: str) -> None:
    with acting(actor) as act:
        if theatres()[act.battle.theatre].seals_picks:
            raise Refused("In this battle a waiver is written when a side commits its picks.")
        act.require_before_play()
        broken = view_of(act.battle).breaches(act.side.letter)
        if not broken or seen != commit_version(act.battle, act.side):
            raise Stale("The terms or the army have just changed. Look them over again.")
        act.side.waiver, act.side.waived = note, broken
        act.changed_own_side()
        act.log("waiver", f"wrote a waiver for their army: {note}")


def drop_lapsed_waivers(act: Act) -> None:
    """The last thing in a change to an army or its terms. A waiver ends with its breaches."""
    waived = act.battle.sides.exclude(waiver="")
    if theatres()[act.battle.theatre].seals_picks or not waived.exists():
        return
    view = view_of(act.battle)
    for letter in LETTERS:
        side = view.side(letter)
        left = [sentence for sentence in view.breaches(letter) if sentence in side.waived]
        waived.filter(letter=letter).update(waived=left, waiver=side.waiver if left else "")
