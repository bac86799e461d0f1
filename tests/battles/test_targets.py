import pytest

from tests.battles.tabletop import field, open_battle, text_of


def test_a_target_is_named_after_the_reveal_without_consent_and_stays_private(a, b):
    [pick] = a.pick("medicae-station")
    a.commit()
    b.commit()
    assert a.aim(pick, "4", "the chapel").status_code == 302
    assert 'value="the chapel"' in a.markers_page().content.decode()
    assert b.view.details.side("A").targets == ()


def test_an_open_target_shows_to_the_opponent(a, b):
    [pick] = a.pick("collapsed-sector")
    a.aim(pick, "2")
    assert "Collapsed Sector (ruin 2)" in text_of(b.get())


@pytest.mark.parametrize(
    ("slugs", "code"),
    [
        (("medicae-station", "fuel-depot"), "key-buildings-share"),
        (("structural-charges", "structural-charges"), "charges-share"),
        (("collapsed-sector", "collapsed-sector"), "sectors-share"),
        (("medicae-station", "demolition"), None),
    ],
)
def test_what_may_not_share_a_ruin(owner, slugs, code):
    a = open_battle(owner, mission="desperate-defence", attacker="B", density="inferno")
    for pick in a.pick(*slugs):
        a.aim(pick, "3")
    codes = [each.code for item in a.markers_page().context["items"] for each in item.problems]
    assert codes == ([code] if code else [])


@pytest.mark.parametrize("ruins", ["the big one", "0", "100", "1, 2", "²"])
def test_a_bad_ruin_number_is_refused_and_the_note_kept(a, ruins):
    [pick] = a.pick("demolition")
    response = a.aim(pick, ruins, "by the gate")
    assert response.status_code == 422
    assert 'value="by the gate"' in response.content.decode()
    assert a.side.targets == ()


def test_a_bombardment_takes_up_to_three_ruins(a):
    [pick] = a.pick("preliminary-bombardment")
    assert a.aim(pick, "1 2 3 4").status_code == 422
    a.aim(pick, "5, 2; 3")
    assert a.side.targets[0].ruins == (2, 3, 5)


def test_a_stale_target_keeps_what_was_typed(a):
    [pick] = a.pick("demolition")
    a.aim(pick, "1")
    conflict = a.aim(pick, "2", "mine")
    assert conflict.status_code == 409
    assert 'value="mine"' in conflict.content.decode()
    a.aim(pick, "2", "mine", seen=field(conflict, "seen"))
    assert a.side.targets[0].ruins == (2,)


def test_a_removed_pick_takes_its_target_along(a):
    [pick] = a.pick("demolition")
    a.aim(pick, "1")
    a.edit(edit="remove", pick=pick)
    assert a.side.targets == ()
    assert a.aim(pick, "1").status_code == 409
