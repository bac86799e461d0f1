"""Where a battle stands in the nine steps."""

from dataclasses import dataclass

from battles.theatres.zone_mortalis.board.kinds import WALL, doors_in
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play.game import Game
from battles.theatres.zone_mortalis.play.opening import DEPLOYMENT_STEP, StepDone
from battles.visibility import BattleView
from rulesdata.phrases import counted
from rulesdata.schema import Step
from rulesdata.zone_mortalis.pack import pack


@dataclass(frozen=True)
class StepLine:
    step: Step
    outcome: str
    """What was settled; empty while the step is open, or if play passed it by."""
    is_done: bool
    is_current: bool


def step_lines(view: BattleView) -> list[StepLine]:
    steps, outcomes = list(pack().steps.values()), _outcomes(view)
    # Players may do a step at the table and tell the app nothing.
    passed = len(steps) - 1 if view.result else _last_step_played(view.game)
    done = [bool(outcomes[step.slug]) or step.number <= passed for step in steps]
    current = done.index(False) if False in done else None
    return [
        StepLine(step, outcomes[step.slug], done[at], at == current)
        for at, step in enumerate(steps)
    ]


def _last_step_played(game: Game) -> int:
    if game.started or game.deployed:
        return DEPLOYMENT_STEP
    return max((each.step for each in game.every(StepDone)), default=0)


def _outcomes(view: BattleView) -> dict[str, str]:
    brief: Brief = view.details
    mission = pack().missions.get(brief.mission)
    layout = pack().configurations.get(brief.configuration)
    armies = [side.army_name for side in view.sides]
    walls = sum(piece.kind == WALL for piece in brief.pieces)
    board = f"{counted(walls, 'wall')} and {counted(len(doors_in(brief.pieces)), 'door')}"
    markers = ""
    if mission and (brief.pieces or view.in_play):
        where = "rolled each Battle Turn" if mission.rolled_markers else "as on the board"
        markers = f"{counted(mission.markers, 'marker')}, {where}"
    zones = ""
    if layout and brief.top_side:
        zones = f"{layout.name}; {view.side(brief.top_side).name} has the top zone"
    played = f"Ended in Battle Turn {view.game.turn}" if view.in_play and view.game.ending else ""
    return {
        "select-mission": mission.name if mission else "",
        "select-armies": " against ".join(armies) if all(armies) else "",
        "prepare-battlefield": board if brief.pieces else "",
        "deploy-objectives": markers,
        "select-map": zones,
        "declare-reserves": "",
        "deploy-armies": f"{view.side(view.game.first).name} plays first" if view.in_play else "",
        "play-mission": played,
        "decide-victor": _verdict(view),
    }


def _verdict(view: BattleView) -> str:
    if not view.is_closed or not view.result:
        return ""
    if view.result.winner:
        return f"{view.result.winner.name} won"
    return view.result.headline
