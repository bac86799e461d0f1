"""What the planner's pages say of each side's defences."""

from typing import Any

from django.urls import reverse

from battles.access import Viewer
from battles.forms import WaiverForm
from battles.services.sealing import commit_version
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.planner.library import library_of
from battles.theatres.fortifications.planner.problems import open_total
from battles.theatres.fortifications.play.bunkers import record_of, reveal_of
from battles.visibility import BattleView, SideView
from rulesdata.fortifications import checks
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import CONCEALED, FACTIONS, KINDS, TURRETS, Structure
from rulesdata.phrases import counted, listed


def secrets(view: BattleView, letter: str) -> dict[str, Any]:
    """`view` is that side's own."""
    markers = [each for each in view.details.structures_of(letter) if each.kind == CONCEALED]
    known = {each.marker: each for each in view.details.concealed}
    hidden = checks.concealed_points(known[each.id] for each in markers if each.id in known)
    total = open_total(view, letter) + hidden
    problems = [p for each in markers for p in checks.check_concealed(each, known.get(each.id))]
    what = "With its concealed bunkers, your side costs"
    return {
        "total": total,
        "problems": problems + checks.check_total(total, view.points_limit, what),
    }


def structure_url(viewer: Viewer, structure: Structure) -> str:
    route = "fortifications:marker" if structure.kind == CONCEALED else "fortifications:structure"
    return reverse(route, args=[viewer.key, structure.side], query={"id": structure.id})


def planner(viewer: Viewer, view: BattleView) -> dict[str, Any]:
    sides = sorted(view.sides, key=lambda side: side.letter not in viewer.letters)
    return {
        "panels": [_panel(viewer, view, side) for side in sides],
        "factions": FACTIONS,
        "kinds": KINDS,
        "library": library_of(viewer.player),
    }


def _panel(viewer: Viewer, view: BattleView, side: SideView) -> dict[str, Any]:
    brief: Brief = view.details
    letter, placed = side.letter, {piece.id for piece in view.pieces}
    own, problems = brief.structures_of(letter), view.theatre.army_problems(view, letter)
    is_mine, ids = letter in viewer.letters, {each.id for each in own}
    can_change = is_mine and not (view.in_play or view.is_closed)
    return {
        "side": side,
        "is_mine": is_mine,
        "can_change": can_change,
        "faction": brief.faction(letter),
        "faction_name": FACTIONS.get(brief.faction(letter)),
        "points": sum(map(checks.cost, own)),
        "total": open_total(view, letter),
        "has_markers": any(each.kind == CONCEALED for each in own),
        "problems": [each for each in problems if each.subject not in ids],
        "needs_waiver": can_change and view.unwaived(letter),
        "version": can_change and commit_version(viewer.battle, viewer.seat(letter).side),
        "waiver_form": WaiverForm(None, auto_id=f"{letter}-%s"),
        "rows": [
            {
                "structure": each,
                "is_marker": each.kind == CONCEALED,
                "is_revealed": bool(reveal_of(view.game, each, view.game.turn)),
                "is_placed": each.id in placed,
                "points": checks.cost(each),
                "facts": _facts(each, view),
                "problems": [problem for problem in problems if problem.subject == each.id],
                "url": structure_url(viewer, each),
            }
            for each in own
        ],
    }


def _facts(each: Structure, view: BattleView) -> list[str]:
    brief: Brief = view.details
    if each.kind == CONCEALED:
        record = record_of(brief, each) if view.secrets_are_open else None
        if known := reveal_of(view.game, each, view.game.turn) or record:
            return [counted(known.bunkers, "bunker"), *filter(None, [known.occupants])]
        return ["Only its owner knows what it stands for, until it is found"]
    counts = (
        (each.doors, "door"),
        (each.trapdoors, "trapdoor"),
        (each.open_slits, "Vision Slit"),
        (each.ports, "Firing Port"),
    )
    mount = pack().mounts.get(each.mount)
    armed = mount.name if mount else each.weapon
    joined = listed(other.title for other in brief.structures if other.id in each.joins)
    facts = (
        each.kind_name if each.name else "",
        f"Armour {each.datafax.armour}" if each.datafax.armour else "",
        *(counted(number, noun) for number, noun in counts if number),
        f"Turret: {armed}" if armed else TURRETS.get(each.turret, ""),
        each.roof_weapon and f"Roof: {each.roof_weapon}",
        "Troops on the roof" if each.roof_troops else "",
        "Teleport jammer" if each.jammer else "",
        joined and f"Joined to {joined}",
        "Paid for on the roster" if each.on_roster else "",
    )
    return [fact for fact in facts if fact] or ["No figures entered"]
