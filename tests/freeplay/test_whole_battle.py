import pytest

from battles.theatres.base import theatres
from battles.visibility import view_of
from tests.battles.tabletop import field, join, text_of
from tests.freeplay.tabletop import FREE, open_battle


@pytest.mark.parametrize("theatre", FREE)
def test_from_a_new_battle_to_a_confirmed_result(owner, opponent, theatre):
    own = theatres()[theatre]
    a = open_battle(owner, theatre, turns="2")
    b = join(a, opponent)
    for route in ("terms", "map", "play"):
        assert a.get(f"{own.namespace}:{route}").status_code == 200
    assert own.game in text_of(a.get())
    assert "Hold the bridge 3 VP Hill 203" in text_of(a.get())
    shared = view_of(a.battle)
    assert "Hill 203" in own.sheet("pack", shared=shared, own=None, paper="a4").body

    a.play("start")
    a.play("vp", turn=1, side="A", reason="Hold the bridge", vp=3)
    a.play("end-turn", turn=1)
    b.play("vp", turn=2, side="B", reason="A daring raid", vp=4)
    assert "Opponent wins" in text_of(b.play("end-turn", turn=2))
    a.post("report-tracked", seen=field(a.get(f"{own.namespace}:play"), "seen"))
    b.post("answer-result", result=b.view.result.id)

    assert a.view.is_closed
    assert a.view.result.scores == (3, 4)
    assert "A daring raid" in text_of(a.get("story"))
