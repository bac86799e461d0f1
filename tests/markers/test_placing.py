import pytest

from battles.models import Event
from battles.theatres.hive_war.brief import Target
from battles.theatres.hive_war.markers import services
from battles.theatres.hive_war.models import Marker
from tests.battles.tabletop import field, open_battle, text_of
from tests.markers.tables import lay_city


def spots(seat, letter=None):
    return [(m.x, m.y) for m in seat.view.details.side(letter or seat.letter).markers]


def notes(seat):
    return [(entry.happening.text, entry.happening.dice) for entry in seat.view.log]


def test_an_open_marker_is_placed_moved_and_lifted_in_everyones_sight(a, b):
    lay_city(a)
    [pick] = a.pick("ammo-cache")
    assert a.place(pick, 10, 10).status_code == 302
    assert 'must be over 6" from its own zone' in text_of(a.markers_page())
    a.place(pick, 38, 24, seen=1)
    assert '34" from the right, 24" from the top' in text_of(b.markers_page())
    conflict = a.place(pick, 39, 25, seen=1)
    assert (conflict.status_code, field(conflict, "x"), field(conflict, "seen")) == (409, "39", "2")
    a.place(pick, "", "", seen=2, lift="")
    assert spots(b, "A") == []


def test_a_level_and_a_facing_are_suggested_or_chosen(a):
    lay_city(a)
    nest, gun = a.pick("snipers-nest", "automated-turret")
    a.place(nest, 32, 24)
    a.place(gun, 10, 24)
    assert [(m.level, m.facing) for m in a.side.markers] == [(2, 0), (0, 90)]
    a.place(gun, 32, 24, seen=1, facing=200, level=1)
    assert (a.side.markers[1].level, a.side.markers[1].facing) == (1, 200)


def test_nonsense_is_refused(a):
    lay_city(a)
    cache, depot, traps = a.pick("ammo-cache", "fuel-depot", "booby-traps")
    for x, more in (("nan", {}), ("1e999", {}), (-1, {}), (72.1, {}), (5, {"level": 10**30})):
        assert a.place(cache, x, 5, **more).status_code == 422
    assert a.place(cache, 5, 5, index=2).status_code == 422
    assert a.place(depot, 5, 5).status_code == 422
    assert "Roll for how many first" in text_of(a.place(traps, 5, 5))
    assert {a.roll(traps, 4).status_code, a.roll(cache).status_code} == {422}
    assert a.markers_page(pick="\0", index="²").status_code == 200
    assert (a.side.markers, a.side.targets) == ((), ())


def test_the_page_moves_on_to_the_next_trap(a):
    lay_city(a)
    [traps] = a.pick("booby-traps")
    a.roll(traps, 1)
    assert a.client.get(a.place(traps, 5, 5).url).context["held"].index == 2
    assert a.client.get(a.place(traps, 6, 5, seen=1).url).context["held"].index == 1
    assert a.place(traps, 9, 9, index=4).status_code == 422


def test_a_roll_is_logged_with_its_die_and_cannot_be_made_again(a, b, monkeypatch):
    dice = iter((1, 3))
    monkeypatch.setattr(services, "throw", lambda faces: next(dice))
    [rats] = a.pick("sewer-rats")
    a.roll(rats)
    a.roll(rats)
    assert a.roll(rats, 3).status_code == 409
    assert a.roll(rats, 3, corrects="true").status_code == 422
    a.place(rats, 36, 5)
    a.edit(edit="remove", pick=rats)
    assert not Marker.objects.exists()
    [again] = a.pick("sewer-rats")
    a.roll(again)
    assert a.side.targets == (Target(again, rolled=1),)
    assert notes(a)[-1] == ("had the app roll for Sewer Rats: 3 markers.", (1,))
    assert "Sewer" not in str(notes(b))


def test_a_roll_outlasts_reopening_and_a_correction_is_seen(a, b):
    [traps] = a.pick("booby-traps")
    a.commit()
    b.commit()
    a.roll(traps, 3)
    a.place(traps, 5, 5, index=5)
    a.roll(traps, 2, corrects="true")
    assert notes(b)[-1] == ("changed their roll for Booby Traps.", ())
    assert a.side.markers == ()
    a.post("reopen", reason="Oops")
    b.post("reopen", reason="Yes")
    a.edit(edit="remove", pick=traps)
    [again] = a.pick("booby-traps")
    assert a.side.targets == (Target(again, rolled=2),)


def test_the_charges_ruin_is_secret_until_their_marker_is_placed(a, b):
    lay_city(a)
    [pick] = a.pick("structural-charges")
    a.aim(pick, "1", "under the altar")
    assert a.place(pick, 32, 24).status_code == 422
    assert b.view.details.side("A").targets == ()
    assert "makes ruin 1 public" in text_of(a.markers_page())
    a.post("hive_war:show-ruin", "A", pick=pick, seen=1)
    assert b.view.details.side("A").targets == (Target(pick, (1,), shown=True),)
    assert spots(b, "A") == [(34.4, 26.4)]
    a.aim(pick, "2", seen=1)
    assert spots(b, "A") == [(12.4, 12.4)]
    assert notes(b)[-1] == ("moved Structural Charges to ruin 2.", ())


def test_play_freezes_open_markers_but_one_may_still_be_placed(a, b):
    lay_city(a)
    early, late, sector = a.pick("ammo-cache", "vantage-point", "collapsed-sector")
    a.place(early, 38, 24)
    a.aim(sector, "1")
    a.play("start")
    assert a.place(early, 39, 24, seen=1).status_code == 422
    assert a.place(early, "", "", seen=1, lift="").status_code == 422
    assert a.aim(sector, "2", seen=1).status_code == 422
    assert a.place(late, 32, 24).status_code == 302
    assert notes(b)[-1][0] == "placed a marker for Vantage Point after play began."
    assert spots(b, "A") == [(38, 24), (32, 24)]


def test_a_reissued_seat_loses_its_traps_and_their_roll(a, b):
    cache, traps = b.pick("ammo-cache", "booby-traps")
    b.roll(traps, 2)
    b.place(traps, 40, 5)
    b.place(cache, 38, 24)
    a.post("reissue", mode="linked")
    assert list(Marker.objects.values_list("pick", flat=True)) == [cache]
    assert b.side.targets == ()
    assert not Event.objects.filter(audience="B").exists()


@pytest.mark.parametrize(
    ("mode", "is_open"), [("linked", False), ("solo", False), ("shared", True)]
)
def test_the_markers_tab_leads_to_ones_own_page_unless_the_device_is_shared(owner, mode, is_open):
    a = open_battle(owner, mode=mode)
    a.take_device()
    assert a.url("hive_war:open-markers") in a.get("hive_war:map").content.decode()
    response = a.get("hive_war:open-markers")
    assert response.get("Location") == (None if is_open else a.url("hive_war:markers", "A"))
    assert a.markers_page().status_code == (302 if is_open else 200)
