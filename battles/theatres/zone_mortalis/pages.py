"""What the battle's front page and the Armies page show of Zone Mortalis."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import mark_safe

from battles.access import Viewer
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play.picture import picture_of
from battles.theatres.zone_mortalis.progress import step_lines
from battles.visibility import BattleView, SideView
from rulesdata.army import Unit
from rulesdata.zone_mortalis.army import Breaching, Survey, breaching, survey
from rulesdata.zone_mortalis.pack import figure, pack

ONE_DIE = (("die", "The D6"),)


@dataclass(frozen=True)
class Question:
    """A term that is still open, with the ways to settle it."""

    term: str
    roll: str
    choices: list[tuple[str, str]]
    dice: tuple[tuple[str, str], ...] = ONE_DIE
    is_needed: bool = True


@dataclass(frozen=True)
class UnitLine:
    unit: Unit
    fit: Survey
    charges: Breaching


def front_page(viewer: Viewer, view: BattleView) -> dict[str, Any]:
    brief: Brief = view.details
    next_thing, wanting = _next(viewer, view)
    return {
        "mission": pack().missions.get(brief.mission),
        "configuration": pack().configurations.get(brief.configuration),
        "steps": step_lines(view),
        "questions": {each.term: each for each in _questions(view)},
        "next": next_thing,
        "zone_chooser": brief.zone_chooser and view.side(brief.zone_chooser),
        "wanting": wanting,
        "sides": [(side, view.unwaived(side.letter)) for side in view.sides],
        **(_battlefield(view) if brief.mission else {}),
    }


def _next(viewer: Viewer, view: BattleView) -> tuple[str, SideView | None]:
    """The first thing that this viewer can do, and the side that it concerns."""
    brief: Brief = view.details
    if view.in_play:
        return "play", None
    if not brief.mission:
        return "mission", None
    for letter in viewer.letters:
        if not viewer.seat(letter).army_name:
            return "army", view.side(letter)
        if view.unwaived(letter):
            return "waiver", view.side(letter)
    # A reopened set-up goes back to its game, past any steps that were skipped.
    if not view.game.started and not (brief.pieces and brief.top_side):
        return "zones" if brief.pieces else "board", None
    if breaking := next((side for side in view.sides if view.unwaived(side.letter)), None):
        return "waiver", breaking
    return "play" if view.game.started else "deploy", None


def _questions(view: BattleView) -> list[Question]:
    brief: Brief = view.details
    if view.in_play or view.is_closed:
        return []
    if not brief.mission:
        missions = list(view.theatre.missions().items())
        return [Question("mission", "Roll for it", missions)]
    questions = []
    if not brief.is_map_chosen:
        maps = pack().configurations.values()
        others = [(each.slug, each.name) for each in maps if each.slug != brief.configuration]
        questions.append(Question("configuration", "Roll for it", others, is_needed=False))
    if not brief.top_side:
        a, b = view.sides
        choices = [(side.letter, f"Top zone: {side.name}") for side in view.sides]
        dice = (("die", f"{a.name}'s D6"), ("other_die", f"{b.name}'s D6"))
        questions.append(
            Question("top_side", "" if brief.zone_chooser else "Roll off", choices, dice)
        )
    return questions


def _battlefield(view: BattleView) -> dict[str, Any]:
    brief: Brief = view.details
    parts = picture_of(view.game, view.game.turn)
    mission, rules = pack().missions[brief.mission], pack().rules
    return {
        "secondaries": [(rules[each.slug], each.vp) for each in mission.secondaries],
        "special_rules": [rules[slug] for slug in mission.rules],
        "board": mark_safe(board_svg(*parts, top_side=brief.top_side)),
        "board_key": mark_safe(key_svg(*parts)),
    }


def army_panel(view: BattleView, letter: str) -> dict[str, Any]:
    brief: Brief = view.details
    side = view.side(letter)
    if side.army is None or side.brought is None:
        return {}
    charges = dict(brief.side(letter).breacher_charges)
    # As play has left them: Sections crumble, and a destroyed door is no longer a Doorway.
    game = view.game
    gone = {number for number, door in game.doors.items() if not door.left}
    doors = [door for door in doors_in(brief.pieces) if door.number not in gone]
    sections = game.sections(game.turn)
    lines = [
        UnitLine(priced, survey(unit, sections, doors), breaching(unit, charges))
        for priced, unit in zip(side.army.units, side.brought.units, strict=True)
    ]
    return {
        "lines": lines,
        "doors": len(doors),
        "charge_cost": figure("breacher-charges", "points"),
        "charge_points": sum(line.charges.points for line in lines),
        "has_breachers": any(line.charges.eligible or line.charges.carried for line in lines),
    }
