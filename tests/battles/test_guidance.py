"""What the pages tell a player to do next."""

from tests.battles.tabletop import join, open_battle, text_of
from tests.reports.helpers import confirm


def test_an_invitation_names_the_mission_once(a, owner, anonymous):
    for host in (a, open_battle(owner, name="Night Raid")):
        words = text_of(anonymous.get(host.invitation())).split("challenges you")[1]
        assert words.count("Street by Street") == 1
        assert "Density Rubble" in words


def test_the_sides_say_which_is_yours_and_an_open_seat_is_not_choosing(a):
    assert "B Open seat No army yet" in text_of(a.get())
    words = text_of(join(a).get())
    assert "B Guest You Choosing" in words
    assert words.count("You Choosing") == 1


def test_the_picks_page_lists_only_what_is_still_to_place(a):
    demolition, _ = a.pick("demolition", "fuel-depot")
    a.aim(demolition, ruins="2")
    assert "To place or aim: Fuel Depot." in text_of(a.picks_page())
    assert a.post("hive_war:generate").status_code == 302
    assert "In hand: Fuel Depot . Choose 1 ruin." in text_of(a.markers_page())


def test_each_stage_leads_to_the_next(a, b, revealed):
    markers = f'href="{b.url("hive_war:open-markers")}"'
    assert f"{markers}>Place your markers" in b.get().content.decode()
    assert f"{markers}>Markers on the map" in b.get("hive_war:play").content.decode()
    a.report("A")
    confirm(b)
    assert f'href="{b.url("story")}"' in b.get().content.decode()
    assert "Change terms" not in text_of(b.get())
    assert "To place or aim" not in text_of(b.picks_page())
