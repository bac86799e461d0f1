"""Whatever was tapped, undoing it gives back the game as it was."""

import random
from dataclasses import replace

import pytest

from battles.services.acting import Actor
from battles.services.play import record
from battles.theatres.hive_war.play.replay import REFEREE
from hivewar_site.writes import Refused
from rulesdata.hive_war.pack import pack
from tests.battles.random_play import random_tap, ready_battle


def state(view):
    game = view.game
    facts = {subject: entry.id for subject, entry in game.facts.items()}
    return replace(game, brief=None, facts=facts), view.theatre.score(view)


@pytest.mark.parametrize("mission", pack().missions)
def test_undo_restores_the_earlier_state(owner, opponent, roster_of, mission):
    dice = random.Random(mission)
    a, _ = ready_battle(owner, opponent, roster_of, mission, dice)
    actor = Actor(a.battle.pk, owner.player, a.battle.seats.first().pk)
    view, trail = a.view, []
    for _ in range(120):
        kind, fields = random_tap(view, dice)
        try:
            after = record(actor=actor, kind=kind, fields=fields)
        except Refused:
            continue
        afresh = REFEREE.replay(after.details, after.entries)
        assert (after.game, after.game.combatants) == (afresh, afresh.combatants)
        if len(after.entries) > len(view.entries):
            trail.append((after.entries[-1].id, state(view), state(after)))
        view = after
    assert len(trail) > 15
    for entry, before, _ in reversed(trail):
        assert state(record(actor=actor, kind="undo", fields={"entry": entry})) == before
    for entry, _, after in trail:
        restored = record(actor=actor, kind="undo", fields={"entry": entry, "undone": False})
        assert state(restored) == after
