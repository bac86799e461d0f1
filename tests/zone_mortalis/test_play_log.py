"""Zone Mortalis through the service that takes every tap, and the report that follows."""

import pytest

from battles.reports.album import Album
from battles.reports.report import report_sheet
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.report.story import story_of
from hivewar_site.writes import Refused
from tests.battles.tabletop import text_of
from tests.corpus.games import by_service
from tests.zone_mortalis.games import Table
from tests.zone_mortalis.tabletop import open_battle

BOX = (420, 290)


def started(client, mission):
    seat = open_battle(client, mode="solo", mission=mission)
    send = by_service(seat)
    send("start", {})
    return seat, lambda kind, **fields: send(kind, {"turn": 1, **fields})


def test_the_app_throws_many_dice_as_one_entry_and_only_once(owner):
    _, tap = started(owner, "signal-influx")
    size = len(tap("roll-off", about="deployment").entries)
    for kind in ("crumble", "influx") * 2:
        view = tap(kind)
    assert len(view.entries) == size + 2
    assert len(view.game.crumbled) == 14
    assert len(set(view.game.signals[1])) == 3
    with pytest.raises(Refused, match="A D5 cannot show 6"):
        tap("influx", dice=[6, 1, 2, 2, 3, 3])
    with pytest.raises(Refused, match="share an intersection"):
        tap("influx", dice=[2, 2, 2, 2, 3, 3])


def test_two_phones_count_once_and_an_undo_scores_again(owner):
    _, tap = started(owner, "terminal-control")
    check = {"side": "A", "marker": 1, "result": "passed"}
    view = tap("interface", **check)
    tap("control", side="A", marker=1)
    assert tap("interface", **check).entries[-1].id == view.entries[-1].id
    assert view.theatre.score(view).totals == (1, 0)
    view = tap("undo", entry=view.entries[-1].id)
    assert view.theatre.score(view).totals == (0, 0)


def test_a_second_check_at_a_door_can_only_correct_the_first(owner):
    _, tap = started(owner, "sector-sweep")
    door = {"side": "A", "door": 1}
    tap("door-check", **door, to="closed", passed=False)
    view = tap("door-check", **door, to="closed", passed=True)
    assert (view.game.doors[1].state, view.entries[-1].replaces) == ("closed", view.entries[-2].id)
    with pytest.raises(Refused, match="takes only one"):
        tap("door-check", **door, to="open", passed=True)
    assert tap("door-check", side="B", door=1, to="open", passed=True).game.doors[1].state == "open"
    assert tap("door-set", **door, to="closed").game.doors[1].state == "open"


def test_the_report_explains_the_score_and_speaks_of_no_secrets(owner):
    seat, tap = started(owner, "terminal-control")
    tap("interface", side="A", marker=5, result="passed")
    view = tap("end-turn", wiped_out="B")
    for words in (text_of(seat.get("story")), report_sheet(view, Album()).body):
        assert "Side A controlled marker 5, and Interfaced with 5." in words
        assert "Sudden Death: the enemy has no models left" in words
        assert "Markers controlled" in words
        assert "The secrets" not in words


def test_a_battle_with_nothing_decided_has_a_report(owner):
    assert "Not yet begun" in text_of(open_battle(owner, mission="later").get("story"))


def test_scenes_tell_what_changed_and_like_turns_share_one():
    table = Table("signal-influx", pieces=generate("example"))
    table.do("crumble", sections=[2, 3, 6], dice=[3, 3, 1]).do("influx", dice=[2, 2, 3, 3, 4, 4])
    table.do("door-set", side="A", door=1, to="closed").do("door-damage", side="B", door=1, left=0)
    story = story_of(table.hold("B", 2).end(3).game, BOX)
    assert [scene.title for scene in story.scenes] == ["The board as set up", "Turn 1", "Turns 2–4"]
    assert story.scenes[0].changes[-2:] == (
        "Sections 2 and 3 crumbled to Confined Space (3).",
        "Section 6 went dark.",
    )
    assert story.scenes[1].changes == (
        "Door 1 closed.",
        "Attacks destroyed door 1.",
        "Side B controlled marker 2.",
    )
    assert len({scene.svg for scene in story.scenes}) == 3
    name, cells = story.board.rows[1]
    assert (name, [cell.words for cell in cells]) == ("1 · B", ["–", "+2", "–"])
    assert len(story.board.rows) == 7
