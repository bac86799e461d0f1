"""Both sides' frozen armies, and bringing one."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.forms import ArmyNameForm, RosterChoiceForm, WaiverForm
from battles.models import Seat, thaw
from battles.services import armies as services
from battles.services import waivers
from battles.services.sealing import commit_version
from battles.views.pages import attempt, cleaned, page_context, show
from battles.visibility import view_of
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once
from rosters.builder.binding.imports import read_upload
from rosters.forms import ImportForm
from rosters.services import Upload

IMPORTED = 'Imported. <a href="{}">The roster and its import report</a> are in your rosters.'


@require_GET
@battle_page
def armies(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _page(request, viewer)


@require_GET
@battle_page
def army(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle)
    if view.side(letter).army is None:
        return redirect(viewer.url("battles:armies"))
    context = page_context(viewer, view, "armies") | {"side": view.side(letter)}
    return show(request, "battles/army.html", context)


@require_POST
@seat_page
@limited(allowances.IMPORTS)
def bring(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor = viewer.acting_as(letter)
    for seat in _seats_on(viewer, letter):
        if str(seat.pk) == request.POST.get("seat"):
            actor = replace(actor, seat_id=seat.pk)

    def write(upload: Upload | None) -> str:
        if upload:
            roster = services.import_army(actor=actor, upload=upload)
            messages.success(request, format_html(IMPORTED, roster.get_absolute_url()))
        elif "army_name" in request.POST:
            services.name_army(actor=actor, name=cleaned(ArmyNameForm(request.POST))["army_name"])
        elif chosen := cleaned(RosterChoiceForm(request.POST, player=actor.player))["roster"]:
            services.take_roster(actor=actor, roster=chosen)
        else:
            raise Refused("Choose one of your rosters.")
        return viewer.url("battles:armies")

    try:
        upload = _upload(request)
        return write_once(request, lambda: write(upload))
    except Refused as refusal:
        return _page(request, viewer, refusal, letter)


@require_POST
@seat_page
def waive(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor = viewer.acting_as(letter)

    def write() -> None:
        note = cleaned(WaiverForm(request.POST))["note"]
        waivers.waive(actor=actor, seen=request.POST.get("seen", ""), note=note)

    return act_on_armies(request, viewer, letter, write)


def act_on_armies(
    request: HttpRequest, viewer: Viewer, letter: str, act: Callable[[], None]
) -> HttpResponse:
    def write() -> str:
        act()
        return viewer.url("battles:armies")

    return attempt(request, write, lambda refusal: _page(request, viewer, refusal, letter))


def _seats_on(viewer: Viewer, letter: str) -> list[Seat]:
    """Two, for whoever keeps a partner's seat in doubles."""
    return [seat for seat in viewer.seats if seat.side.letter == letter]


def _upload(request: HttpRequest) -> Upload | None:
    """Read before the write begins, so that a large file holds no lock."""
    if "army_name" in request.POST or "roster" in request.POST:
        return None
    file = cleaned(ImportForm(request.POST, request.FILES))["file"]
    return read_upload(filename=file.name, data=file.read())


def _page(
    request: HttpRequest, viewer: Viewer, refusal: Refused | None = None, sent_for: str = ""
) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle)
    panels = []
    for side in sorted(view.sides, key=lambda side: side.letter not in viewer.letters):
        panel = {"side": side, "problems": view.theatre.army_problems(view, side.letter)}
        panel |= view.theatre.army_context(view, side.letter)
        if viewer.player and side.letter in viewer.letters:
            seat = viewer.seat(side.letter)
            roster, auto_id = seat.roster, f"{side.letter}-%s"
            is_sent = side.letter == sent_for
            panel |= {
                "is_mine": True,
                "can_change": not (side.committed or view.in_play or view.is_closed),
                "is_sent": is_sent and request.path.endswith("/bring/"),
                "version": commit_version(viewer.battle, seat.side),
                "needs_waiver": not view.theatre.seals_picks and view.unwaived(side.letter),
                "waiver_form": WaiverForm(
                    request.POST if is_sent and "note" in request.POST else None, auto_id=auto_id
                ),
                "roster": roster,
                "is_outdated": roster and seat.frozen_id and roster.army != thaw(seat.frozen_id),
                "seats": (held := _seats_on(viewer, side.letter)),
                "has_brought": all(each.army_name for each in held),
                "roster_form": RosterChoiceForm(None, player=viewer.player, auto_id=auto_id),
                "name_form": ArmyNameForm(
                    request.POST if is_sent and "army_name" in request.POST else None,
                    auto_id=auto_id,
                ),
            }
        panels.append(panel)
    context = page_context(viewer, view, "armies", viewer.url("battles:armies"))
    return show(request, view.theatre.armies_template, context | {"panels": panels}, refusal)
