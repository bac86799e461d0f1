"""A side's own page: its assets and stratagems, and the commitment."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from battles.access import Viewer, secret_page
from battles.forms import CommitForm
from battles.play.game import enemy
from battles.services import sealing
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.markers.checklist import checklist
from battles.theatres.hive_war.services import picks as services
from battles.theatres.hive_war.services.terms import allow_role_assets
from battles.theatres.hive_war.summary import side_problems, summarise, undecided
from battles.views.pages import attempt, cleaned, page_context, show
from battles.visibility import view_of
from hivewar_site.writes import Refused
from rosters.loadouts.editor import build_editor, edited
from rulesdata.hive_war.army_check import check_army
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.phrases import listed
from rulesdata.problems import breaches


@require_http_methods(["GET", "POST"])
@secret_page
def picks(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    if request.method == "GET":
        return _page(request, viewer, letter)
    actor = viewer.acting_as(letter)

    def change() -> None:
        if "allow_role_assets" in request.POST:
            allow_role_assets(actor=actor)
        elif "use_prepared" in request.POST:
            services.use_prepared_loadout(actor=actor)
        else:
            services.change_picks(
                actor=actor,
                change=lambda loadout, terms, army: edited(loadout, request.POST, terms, army),
            )

    return _act(request, viewer, letter, change)


@require_POST
@secret_page
def commit(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    def seal() -> str:
        sealing.commit(actor=viewer.acting_as(letter), **cleaned(CommitForm(request.POST)))
        waiting = viewer.battle.sides.filter(letter=enemy(letter), committed=False).exists()
        if waiting and enemy(letter) in viewer.letters:
            next_page = "battles:hand-over" if viewer.shares_device else "hive_war:picks"
            return viewer.url(next_page, enemy(letter))
        return viewer.url("battles:battle")

    return attempt(request, seal, lambda refusal: _page(request, viewer, letter, refusal))


@require_POST
@secret_page
def withdraw(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    return _act(request, viewer, letter, lambda: sealing.withdraw(actor=viewer.acting_as(letter)))


def _act(
    request: HttpRequest, viewer: Viewer, letter: str, act: Callable[[], None]
) -> HttpResponse:
    def write() -> str:
        act()
        return viewer.url("hive_war:picks", letter)

    return attempt(request, write, lambda refusal: _page(request, viewer, letter, refusal))


def _page(
    request: HttpRequest, viewer: Viewer, letter: str, refusal: Refused | None = None
) -> HttpResponse:
    view, seat = view_of(viewer.battle, [letter]), viewer.seat(letter)
    brief: Brief = view.details
    side = brief.side(letter)
    terms, here = brief.terms(side), viewer.url("hive_war:picks", letter)
    locked = side.committed or view.in_play or view.is_closed
    missing, problems = undecided(brief), side_problems(brief, side)
    context: dict[str, Any] = page_context(viewer, view, "picks", here) | {
        "side": view.side(letter),
        "opponent": view.side(enemy(letter)),
        "summary": summarise(brief, side),
        "locked": locked,
        "opposing_stratagems": ", ".join(
            choice_of(pick.slug).name for pick in brief.side(enemy(letter)).stratagems or ()
        ),
        "undecided": listed(missing) if missing else "",
        "editor": build_editor(
            side.loadout, terms, side.army, action_url=here, locked=locked, role_switch=True
        ),
        "army_problems": check_army(side.army, terms),
        "breaches": breaches(problems),
        "has_unspent": any(problem.code.endswith("-unspent") for problem in problems),
        "commit_version": sealing.commit_version(viewer.battle, seat.side),
        "to_place": listed(item.siting.name for item in checklist(brief, side) if not item.is_done),
    }
    if seat.roster and not locked:
        prepared = services.matching_loadout(brief, side, seat.roster)
        chosen = side.loadout.paid_assets + side.loadout.stratagems
        if prepared and prepared.picks and _slugs(prepared.picks) != _slugs(chosen):
            context["prepared"] = listed(choice_of(pick.slug).name for pick in prepared.picks)
    return show(request, "battles/hive_war/picks.html", context, refusal)


def _slugs(picks: tuple[Pick, ...]) -> list[str]:
    return sorted(pick.slug for pick in picks)
