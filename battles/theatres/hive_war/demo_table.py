"""The table of an example battle: its city, its markers and its turns."""

from collections.abc import Sequence

from battles.examples import tap
from battles.maps.laying import generate_for_battle
from battles.models import Battle
from battles.play.game import LETTERS
from battles.services.acting import Actor
from battles.services.play import record
from battles.theatres.hive_war.markers import services
from battles.theatres.hive_war.scatter import scattered
from battles.visibility import view_of

HOLDERS = {"A": "A", "B": "B", "X": "contested", "-": "empty"}


def lay_out(actors: Sequence[Actor], seed: str) -> None:
    """A city, and every target and marker somewhere that its rule allows."""
    generate_for_battle(actor=actors[0], seed=seed)
    planned = scattered(view_of(Battle.objects.get(pk=actors[0].battle_id), LETTERS).details, seed)
    for actor, side in zip(actors, planned.sides, strict=True):
        for target in side.targets:
            if target.rolled:
                services.roll_count(actor=actor, pick_id=target.pick, die=target.rolled)
            if target.ruins:
                services.aim_pick(actor=actor, pick_id=target.pick, ruins=list(target.ruins))
        # A marker that stands on its pick's ruin would give that ruin away.
        on_ruins = {target.pick for target in side.targets if target.ruins}
        for each in (marker for marker in side.markers if marker.pick not in on_ruins):
            services.place_marker(
                actor=actor, pick_id=each.pick, index=each.index, x=each.x, y=each.y
            )


def play_turns(actor: Actor, turns: Sequence[str]) -> None:
    """Each turn is a letter for every ruin, then any other taps as `kind:field=value,…`."""
    record(actor=actor, kind="start", fields={})
    for turn, line in enumerate(turns, start=1):
        holders, *taps = line.split()
        for ruin, letter in enumerate(holders, start=1):
            fields = {"turn": turn, "ruin": ruin, "holder": HOLDERS[letter]}
            record(actor=actor, kind="occupy", fields=fields)
        for written in taps:
            tap(actor, turn, written)
