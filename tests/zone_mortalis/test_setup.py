"""Steps 1 to 5, through the pages."""

import datetime
from itertools import product

import pytest
from django.urls import reverse

from battles.models import Battle, Mode
from battles.theatres.base import theatres
from battles.theatres.zone_mortalis import demo
from hivewar_site.writes import Refused
from rosters import demo as roster_demo
from rulesdata.zone_mortalis.pack import pack
from tests.battles import tabletop as hive_war
from tests.battles.tabletop import Seat, field, join, text_of, watch_url
from tests.zone_mortalis.tabletop import TERMS, open_battle

OPEN = {"mission": "later", "top_side": "later"}


def settle(seat, term, **data):
    return seat.post("zone_mortalis:settle", term=term, **data)


def change(seat, **changes):
    seen = field(seat.get("zone_mortalis:terms"), "seen")
    return seat.post("zone_mortalis:terms", **{**TERMS, "seen": seen, **changes})


def rolls(seat):
    return [e.happening for e in seat.view.log if e.happening.text.startswith("rolled")]


def test_new_battle_offers_each_theatre_with_its_game_and_keeps_the_roster(owner):
    page = owner.get(reverse("battles:new"), {"roster": "mine"})
    for theatre in theatres().values():
        address = f"{reverse(f'{theatre.namespace}:new')}?roster=mine"
        assert f'href="{address}"' in page.content.decode()
        assert f"{theatre.game} {theatre.name}" in text_of(page)
        assert owner.get(address).status_code == 200


@pytest.mark.parametrize("slug", theatres())
def test_a_theatre_opens_a_battle_from_plain_values(slug, owner):
    theatre, day = theatres()[slug], datetime.date(2031, 5, 4)
    mission = ["", *theatre.missions()][-1]
    switched = {"hive-war": {"later_assets": True}, "zone-mortalis": {"influx_die": "d3"}}
    switches = switched.get(slug, {})
    values = {"mission": mission, "points_limit": 750, "name": "Round 2", "date": day}
    battle = theatre.create_battle(host=owner.player, mode=Mode.SOLO, switches=switches, **values)
    assert {key: getattr(battle, key) for key in values} == values
    assert battle.switches == theatre.terms.blank.switches.model_dump() | switches
    assert "Round 2" in text_of(Seat(owner, battle, "A").get())
    with pytest.raises(Refused, match="no mission"):
        theatre.create_battle(host=owner.player, mode=Mode.SOLO, mission="picnic")


def test_the_apps_rolls_are_logged_and_decide_the_terms(owner):
    a = open_battle(owner, mission="roll", configuration="roll", top_side="roll", points_limit="")
    mission, layout, zones = (note.dice for note in rolls(a))
    brief = a.view.details
    assert brief.mission == pack().mission_for(*mission).slug
    assert brief.configuration == pack().configuration_for(*layout).slug
    assert brief.top_side == ("A" if zones[-2] > zones[-1] else "B")
    assert (brief.points_limit, a.view.table) == (1500, (48, 48))


def test_the_next_card_leads_through_the_steps_with_dice_from_the_table(owner):
    a = open_battle(owner, **OPEN)
    assert a.get().context["next"] == "mission"
    settle(a, "mission", typed="mission", die=3)
    assert a.get().context["next"] == "army"
    a.post("bring", "A", army_name="Boarders")
    assert a.get().context["next"] == "board"
    settle(a, "configuration", typed="configuration", die=6)
    tie = settle(a, "top_side", typed="top_side", die=4, other_die=4)
    assert (tie.status_code, "That is a tie" in text_of(tie)) == (422, True)
    settle(a, "top_side", typed="top_side", die=2, other_die=5)
    brief = a.view.details
    assert (brief.mission, brief.top_side) == ("terminal-control", "B")
    assert brief.configuration == pack().configuration_for(6).slug
    assert [note.dice for note in rolls(a)] == [(3,), (6,), (2, 5)]
    assert all("at the table" in note.text for note in rolls(a))
    assert [line.step.number for line in a.get().context["steps"] if line.is_done] == [1, 5]


def test_when_both_players_roll_the_first_roll_stands(owner, opponent):
    a = open_battle(owner, **OPEN)
    b = join(a, opponent)
    assert [settle(seat, "mission").status_code for seat in (a, b)] == [302, 302]
    assert len(rolls(a)) == 1
    assert settle(b, "mission", typed="mission", die=1).status_code == 409


@pytest.mark.parametrize(
    ("term", "data"),
    [
        ("mission", {"typed": "1", "die": 7}),
        ("mission", {"choice": "roll"}),
        ("top_side", {"typed": "1", "die": 3}),
        ("points_limit", {"choice": "A"}),
    ],
)
def test_a_bad_answer_settles_nothing(owner, term, data):
    a = open_battle(owner, **OPEN)
    before = a.view
    assert settle(a, term, **data).status_code == 422
    assert a.view == before


def test_every_mission_works_on_every_map(a):
    for mission, layout in product(pack().missions.values(), pack().configurations.values()):
        assert change(a, mission=mission.slug, configuration=layout.slug).status_code == 302
        brief = a.view.details
        assert [each.number for each in brief.sections if each.zone == "top"] == list(layout.top)
        assert brief.markers == mission.marker_points
        assert f"{layout.name}, a reconstruction" in text_of(a.get())


def test_the_map_follows_the_mission_until_one_is_chosen(a):
    change(a, mission="signal-influx", influx_die="d3", terminal_scoring="owner")
    brief = a.view.details
    assert brief.configuration == pack().missions["signal-influx"].configuration
    assert brief.switches.model_dump() == {"influx_die": "d3", "terminal_scoring": "owner"}
    assert "set the mission to Signal Influx, the ruling" in a.view.log[-1].happening.text


def test_play_fixes_the_terms_until_both_agree_to_reopen(a, b):
    a.play("start")
    assert change(a, mission="sector-sweep").status_code == 422
    assert change(a, name="Renamed").status_code == 302
    a.post("reopen", reason="Wrong mission")
    b.post("answer", agree="", seen=field(b.get(), "seen"))
    assert change(a, mission="sector-sweep").status_code == 302


def test_nothing_speaks_of_picks_or_secrets_or_hands_the_device_over(owner, anonymous):
    a = open_battle(owner, mode="shared")
    a.post("bring", "A", army_name="Boarders")
    pages = [a.get(), a.get("armies"), a.get("zone_mortalis:terms"), anonymous.get(watch_url(a))]
    a.play("start")
    pages += [a.get(), a.get("armies"), owner.get(reverse("zone_mortalis:new"))]
    for page in pages:
        words = text_of(page).lower()
        assert not [each for each in ("pick", "secret", "commit", "hand-over") if each in words]
    assert a.get("hand-over", "B").url == a.url("battle")
    assert a.get("own-sheet", "B", "briefing", format="html").status_code == 200


def test_lists_and_the_record_tell_the_theatres_apart(owner):
    seats = open_battle(owner, mode="solo"), hive_war.open_battle(owner, mode="solo")
    rows = owner.get(reverse("battles:list"), {"theatre": "zone-mortalis"}).context["rows"]
    assert [row.facts for row in rows] == [
        ("Zone Mortalis", "Configuration Secundus", "1,500 points")
    ]
    for seat in seats:
        seat.report("A")
    record = text_of(owner.get(reverse("battles:record")))
    assert all(each in record for each in ("Zone Mortalis", "Configuration Secundus", "Rubble"))


def test_the_demo_has_a_battle_in_set_up_and_one_in_play(owner):
    roster_demo.load(owner.player)
    demo.load(owner.player)
    demo.load(owner.player)
    waiting, playing = (Seat(owner, battle, "A") for battle in Battle.objects.order_by("pk"))
    assert waiting.get().context["next"] == "zones"
    view = playing.view
    assert (view.game.turn, view.game.flagged) == (2, {})
    assert view.pieces
    assert [line.step.number for line in playing.get().context["steps"] if line.is_current] == [8]
