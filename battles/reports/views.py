"""A battle's report, its notes and photos, and a player's record."""

from collections.abc import Callable, Iterator
from typing import IO, Any, cast

from django.contrib import messages
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import Truncator
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.reports import images, services
from battles.reports.album import Album, NotesView, album_of, read
from battles.reports.forms import CaptionForm, NotesForm
from battles.reports.models import Photo
from battles.reports.record import record_of
from battles.reports.report import report_of, report_sheet
from battles.views.pages import attempt, cleaned, page_context, seen_number, show
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import player_required
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.outages import DISK, outage_behind
from hivewar_site.pdf.document import one_line
from hivewar_site.pdf.views import paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_sheets
from hivewar_site.writes import Refused


@require_GET
@player_required
def record(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "battles/reports/record.html", {"record": record_of(player)})


@require_GET
@battle_page
def story(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle)
    context = page_context(viewer, view, "result") | {"report": report_of(view, album_of(viewer))}
    return show(request, "battles/reports/story.html", context)


@require_GET
@battle_page
@prints_sheets
def story_sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # A browser that prints for itself fetches the photos: its policy allows no embedded ones.
    found = album_of(viewer, embed=request.GET.get("format") != "html")
    return sheet_response(request, report_sheet(view_of(viewer.battle), found, paper_of(request)))


@require_GET
@battle_page
def album(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The page, or with `?photo=` one of its pictures."""
    if "photo" not in request.GET:
        return _album_page(request, viewer)
    photo_id = one_line(request.GET["photo"])
    photo = get_object_or_404(Photo, seat__battle=viewer.battle, public_id=photo_id)
    if (data := read(photo, large="large" in request.GET)) is None:
        raise Http404
    return HttpResponse(data, headers={"Content-Type": "image/jpeg", "X-Robots-Tag": "noindex"})


@require_POST
@seat_page
def notes(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor = viewer.acting_as(letter)

    def save() -> None:
        text = cleaned(NotesForm(request.POST))["text"]
        services.save_notes(actor=actor, seen=seen_number(request), text=text)
        messages.success(request, "Your notes are saved.")

    return _act(request, viewer, letter, save)


@require_POST
@seat_page
@limited(allowances.PHOTOS)
def add_photos(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor = viewer.acting_as(letter)
    pictures: list[images.Developed] = []
    added: list[Photo] = []
    # Decoding is slow, so it is done before the write lock is taken. A refusal waits for the
    # write, where a retry of an upload that did arrive is answered like the first.
    try:
        services.require_room(seat_id=actor.seat_id, more=len(request.FILES.getlist("photos")))
        pictures, refusal = list(_developed(request)), None
    except Refused as error:
        refusal = error

    def add() -> None:
        if refusal:
            raise refusal
        caption = cleaned(CaptionForm(request.POST))["caption"]
        added.extend(services.add_photos(actor=actor, pictures=pictures, caption=caption))

    try:
        return _act(request, viewer, letter, add)
    except DatabaseError as error:
        # A database that was lost instead may yet turn out to have committed.
        if outage_behind(error) is DISK:
            services.discard_unsaved(added)
        raise


@require_POST
@seat_page
def change_photo(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor, photo_id = viewer.acting_as(letter), one_line(request.POST.get("photo", ""))

    def change() -> None:
        if "remove" in request.POST:
            services.remove_photo(actor=actor, photo_id=photo_id)
        else:
            caption, seen = cleaned(CaptionForm(request.POST))["caption"], request.POST.get("seen")
            services.change_caption(
                actor=actor, photo_id=photo_id, seen=seen or "", caption=caption
            )

    return _act(request, viewer, letter, change)


def _developed(request: HttpRequest) -> Iterator[images.Developed]:
    if not (files := request.FILES.getlist("photos")):
        raise Refused("Choose a photo first.")
    for file in files:
        try:
            yield images.develop(cast(IO[bytes], file))
        except images.BadPhoto as fault:
            name = Truncator(one_line(file.name or "")).chars(40)
            raise Refused(f"Nothing was added: “{name}” {fault}") from None


def _act(
    request: HttpRequest, viewer: Viewer, letter: str, act: Callable[[], None]
) -> HttpResponse:
    def write() -> str:
        act()
        return viewer.url("battles:album")

    return attempt(request, write, lambda refusal: _album_page(request, viewer, letter, refusal))


def _album_page(
    request: HttpRequest, viewer: Viewer, sender: str = "", refusal: Refused | None = None
) -> HttpResponse:
    put_secrets_away(request)
    view, found = view_of(viewer.battle), album_of(viewer)
    context = page_context(viewer, view, "result", viewer.url("battles:album")) | {
        "album": found,
        "desks": [
            {"side": view.side(letter), **_forms(request, found, letter, letter == sender)}
            for letter in viewer.letters
        ],
        "most_photos": services.MOST_PHOTOS,
        "megabytes": images.MOST_BYTES // 2**20,
    }
    return show(request, "battles/reports/album.html", context, refusal)


def _forms(request: HttpRequest, found: Album, letter: str, is_sender: bool) -> dict[str, Any]:
    """A side's forms, holding what it has just typed if that was refused."""
    sent = request.POST.dict() if is_sender else {}
    saved = next((each for each in found.notes if each.letter == letter), NotesView(letter, "", ""))
    ids = f"%s-{letter}"
    return {
        "saved": saved,
        "notes": NotesForm(
            sent if "text" in sent else None, initial={"text": saved.text}, auto_id=ids
        ),
        "caption": CaptionForm(
            sent if "caption" in sent and "photo" not in sent else None, auto_id=ids
        ),
    }
