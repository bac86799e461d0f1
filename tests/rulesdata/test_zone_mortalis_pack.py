from itertools import product

import pytest

from rulesdata.hive_war.pack import pack as hive_war
from rulesdata.loader import pack_folder
from rulesdata.text import plain
from rulesdata.zone_mortalis.army import CANNOT_CONTROL
from rulesdata.zone_mortalis.control import Models, interfaced, tactical_strength
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import influx_point, marker_points, sections_of
from rulesdata.zone_mortalis.switches import Switches

TERMINALS = {
    "0": ("A1", "B1"),
    "A1": ("A2", "0"),
    "A2": ("A3", "A1"),
    "A3": ("A3", "A2"),
    "B1": ("0", "B2"),
    "B2": ("B1", "B3"),
    "B3": ("B2", "B3"),
}


def rows(slug):
    return [tuple(map(plain, row)) for row in pack().tables[slug].rows]


def test_it_is_whole():
    assert pack().version == "1.1"
    assert [each.number for each in pack().steps.values()] == list(range(1, 10))
    assert len(pack().rulings) == 32
    assert len(pack().rules["control"].points) == 4
    assert len(pack().rules["barricades"].points) == 3
    assert len(rows("terrain-table")) == 6


def test_a_d6_picks_the_mission_and_the_map():
    missions = ["sector-sweep", "terminal-control", "signal-influx"]
    maps = ["primus", "secundus", "tertius"]
    for roll, place in zip(range(1, 7), (0, 0, 1, 1, 2, 2), strict=True):
        assert pack().mission_for(roll).slug == missions[place]
        assert pack().configuration_for(roll).slug == maps[place]
        assert pack().mission_for(roll).configuration == maps[place]
    assert rows("mission-table")[1] == ("3–4", "Terminal Control")
    assert rows("map-table")[2] == ("5–6", "Configuration Tertius")


def test_missions():
    assert [
        (each.markers, each.marker_value, each.failing_conduits, each.interfacing, each.crumbling)
        for each in pack().missions.values()
    ] == [(4, 2, True, False, False), (5, 0, False, True, False), (3, 2, False, False, True)]
    for mission in pack().missions.values():
        assert mission.turns == 5
        assert {each.slug: each.vp for each in mission.secondaries} == {
            "slay-the-warlord": 2, "first-strike": 2, "last-man-standing": 1,
        }  # fmt: skip
        assert {"impenetrable-area", "reserves", "seize-the-initiative"} < set(mission.rules)
    corners = set(product((12, 36), repeat=2))
    assert set(marker_points("sector-sweep")) == corners
    assert set(marker_points("terminal-control")) == corners | {(24, 24)}
    assert marker_points("signal-influx") == ()


@pytest.mark.parametrize(
    ("slug", "tags", "zones", "rules"),
    [
        ("primus", ".... abba abba ....", "tttt .... .... bbbb", ".... d88d d88d ...."),
        ("secundus", ".... abba abba ....", "tttt .... .... bbbb", ".... 8668 8668 ...."),
        ("tertius", "abba bbbb bbbb abba", "t... .... .... ...b", "8668 6666 6666 8668"),
    ],
)
def test_configurations(slug, tags, zones, rules):
    sections = sections_of(slug)

    def grid(mark):
        marks = "".join(str(mark(each) or ".")[0] for each in sections)
        return " ".join(marks[at : at + 4] for at in range(0, 16, 4))

    assert grid(lambda each: each.tag) == tags
    assert grid(lambda each: each.zone) == zones
    assert grid(lambda each: "d" if each.dark else each.confined) == rules
    assert (sections[6].number, sections[6].x, sections[6].y) == (7, 24, 12)


def test_influx_dice_count_grid_lines():
    assert [influx_point(h, 3, "d5") for h in range(1, 6)] == [(x, 24) for x in range(0, 49, 12)]
    assert [influx_point(1, v, "d3") for v in range(1, 4)] == [(12, 12), (12, 24), (12, 36)]


@pytest.mark.parametrize("roll", [(0, 1, "d5"), (1, 6, "d5"), (4, 1, "d3")])
def test_a_face_that_the_die_lacks_is_refused(roll):
    with pytest.raises(ValueError, match="shows 1 to"):
        influx_point(*roll)


@pytest.mark.parametrize(
    ("groups", "strength"),
    [
        ([Models(5, line=1)], 5),
        ([Models(5, line=2, bulky=2)], 20),
        ([Models(3, line=2)], 6),
        ([Models(4, line=1), Models(2, line=1, bulky=3)], 12),
        ([Models(10)], 0),
    ],
)
def test_tactical_strength(groups, strength):
    assert tactical_strength(groups) == strength


@pytest.mark.parametrize(("state", "side"), list(product(TERMINALS, "AB")))
def test_every_cell_of_the_interfacing_table(state, side):
    def parsed(text):
        return int(text[-1]), text[:-1] or None

    assert interfaced(*parsed(state), side) == parsed(TERMINALS[state][side == "B"])


def test_the_reference_prints_the_same_interfacing_table():
    def worded(state):
        return {"0": "Neutral", "A": f"Yours at {state[-1]}", "B": f"Theirs at {state[-1]}"}[
            state[0]
        ]

    expected = [tuple(map(worded, (state, *after))) for state, after in TERMINALS.items()]
    assert rows("interfacing-table") == expected


def test_profiles_and_figures():
    assert rows("crushed-profile") == [("8", "4", "2")]
    assert rows("breacher-charges-profile") == [("10", "–", "D6")]
    for slug, words in {
        "doorways": "Armour 12 all round and 3 Hull Points",
        "corridors": 'over 9"',
        "barricades": "5+ Cover Save",
        "abyssal-darkness": 'at most 6"',
        "blind-panic": 'within 2"',
        "tactical-strength": 'within 3"',
        "sudden-death": "gains 3 VP",
    }.items():
        assert words in pack().rules[slug].text


def test_core_rules_are_labelled_and_agree_with_hive_wars():
    core = [rule for rule in pack().rules.values() if rule.source == "community"]
    assert len(core) == 5
    for rule in core:
        other = hive_war().rules[rule.slug]
        assert (rule.figures, rule.source) == (other.figures, other.source)
        # Hive War adds a sentence to Reserves.
        assert plain(other.text).partition(" Hive War also ")[0] == plain(rule.text)


def test_each_switch_has_a_ruling_that_follows_it():
    switched = {each.switch for each in pack().rulings.values() if each.switch}
    assert switched == set(Switches.model_fields)
    other = Switches(influx_die="d3", terminal_scoring="owner")
    assert "a D5 is" in pack().briefs("shifting-markers", Switches())[0]
    assert "D3s" in pack().briefs("shifting-markers", other)[0]
    assert "and owns it" in pack().briefs("terminal-control", other)[-1]


def test_reminders_follow_the_phase_and_the_mission():
    def rules(phase, mission):
        return {each.rule for each in pack().reminders_in(phase, mission)}

    assert {"corridors", "blind-panic"} <= rules("movement", "sector-sweep")
    assert rules("end", "sector-sweep") == {"control"}
    assert rules("end", "terminal-control") == {"control", "interfacing"}


def test_reminders_take_every_figure_from_their_rule():
    written = (pack_folder("zone-mortalis") / "7-reminders.toml").read_text(encoding="utf-8")
    assert not any(map(str.isdigit, written))
    assert 'over 9"' in pack().reminders["long-moves"].text
    assert "Strength 10, Damage D6" in pack().reminders["breaching"].text


def test_the_reminder_on_control_names_the_types_that_never_can():
    assert all(name in pack().reminders["holding"].text for name in CANNOT_CONTROL)
