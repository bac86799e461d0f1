import pytest

from tests.battles.tabletop import field, open_battle, text_of
from tests.battles.test_secrets import in_each_world
from tests.markers.tables import lay_city


def ask(seat, **data):
    return seat.post("hive_war:ask-to-move", seat.letter, **data)


def answer(seat, choice):
    request = field(seat.markers_page(), "request")
    return seat.post("hive_war:answer-move", request=request, **{choice: ""})


@pytest.fixture
def deployed(a, b):
    """The id of side A's Demolition, aimed at ruin 1 before the armies went down."""
    [pick] = a.pick("demolition")
    a.aim(pick, "1")
    a.commit()
    b.commit()
    a.play("step", step=9)
    return pick


def test_what_is_sealed_or_secret_leaves_no_trace(a, b):
    lay_city(a)
    charges, traps, rats = a.pick("structural-charges", "booby-traps", "sewer-rats")
    b.place(b.pick("sewer-access-point")[0], 36, 5)

    def scheme():
        a.aim(charges, "1", "under the altar")
        for pick in (traps, rats):
            a.roll(pick, 2)
            assert a.place(pick, 36, 6).status_code == 302

    idle, scheming = in_each_world(b, lambda: None, scheme)
    assert idle == scheming


def test_a_move_by_consent_says_neither_what_nor_where(a, b):
    lay_city(a)
    traps, depot = a.pick("booby-traps", "fuel-depot")
    a.commit()
    b.commit()
    a.play("step", step=9)
    ask(a)
    answer(b, "agree")

    def trap():
        a.roll(traps)
        for index in (1, 2, 3):
            assert a.place(traps, 30, 10 * index, index).status_code == 302

    one, another = in_each_world(b, trap, lambda: a.aim(depot, "2"))
    assert one == another


def test_a_secret_moves_only_while_consent_lasts(a, b, deployed):
    assert a.aim(deployed, "2", seen=1).status_code == 422
    before = a.view.details, b.markers_page().context["viewer"].battle.terms_version
    ask(a)
    assert b.markers_page().context["viewer"].battle.terms_version > before[1]
    answer(a, "agree")
    assert a.aim(deployed, "2", seen=1).status_code == 422
    assert a.view.details == before[0]
    answer(b, "agree")
    assert a.aim(deployed, "1", seen=1).status_code == 302
    assert a.aim(deployed, "2", seen=1).status_code == 302
    answer(a, "decline")
    assert a.aim(deployed, "3", seen=2).status_code == 422
    assert a.side.targets[0].ruins == (2,)
    assert "set or moved one secret, as agreed" in text_of(b.get("log"))


@pytest.mark.parametrize("ending", ["owner", "opponent", "turn"])
def test_one_consent_covers_all_of_one_picks_traps_and_no_other_pick(a, b, ending):
    lay_city(a)
    traps, depot = a.pick("booby-traps", "fuel-depot")
    a.commit()
    b.commit()
    a.play("start")
    a.roll(traps, 3)
    ask(a)
    answer(b, "agree")
    for index in range(1, 6):
        assert a.place(traps, 30, 5 * index, index).status_code == 302
    assert len(a.side.markers) == 5
    assert "used for another pick" in text_of(a.aim(depot, "2"))
    assert "Save target" not in text_of(a.markers_page(pick=depot))
    assert "used that consent" not in text_of(b.get("log"))
    if ending == "turn":
        b.play("end-turn", turn=1)
    else:
        answer(a if ending == "owner" else b, "decline")
    assert a.place(traps, 31, 5, seen=1).status_code == 422
    ask(a)
    answer(b, "agree")
    assert a.aim(depot, "2").status_code == 302


def test_a_declined_request_allows_nothing_and_cannot_be_answered_again(a, b, deployed):
    ask(a)
    request = field(b.markers_page(), "request")
    answer(b, "decline")
    b.post("hive_war:answer-move", request=request, agree="")
    assert "has been answered" in text_of(b.get())
    assert a.aim(deployed, "2", seen=1).status_code == 422


def test_consent_ends_when_the_set_up_is_reopened(a, b, deployed):
    ask(a)
    answer(b, "agree")
    a.post("reopen", reason="Oops")
    b.post("reopen", reason="Yes")
    a.play("start", ruins=5)
    assert a.aim(deployed, "2", seen=1).status_code == 422


def test_on_one_device_both_tick(owner):
    a = open_battle(owner, mode="shared")
    a.take_device()
    [pick] = a.pick("demolition")
    a.play("start", ruins=5)
    a.take_device()
    assert ask(a, ticked=["A"]).status_code == 422
    assert a.aim(pick, "2").status_code == 422
    ask(a, ticked=["A", "B"])
    assert a.aim(pick, "2").status_code == 302


def test_a_battle_run_alone_needs_no_consent(owner):
    a = open_battle(owner, mode="solo")
    [pick] = a.pick("demolition")
    a.play("start", ruins=5)
    assert a.aim(pick, "2").status_code == 302
