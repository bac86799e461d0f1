"""A roster as a file for another app, or as text to paste into a forum or a chat."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from rosters.access import owner_required, shared_roster
from rosters.files import export as formats
from rosters.models import Revision, Roster
from rulesdata.army import Army

# Phones add an extension of their own to a file whose type they know, such as a zip or XML.
_OPAQUE = "application/octet-stream"
_KINDS: dict[str, tuple[str, Callable[[Revision], bytes | str]]] = {
    "rosz": (_OPAQUE, lambda now: formats.write_rosz(formats.as_saved(now.source))),
    "ros": (_OPAQUE, lambda now: formats.write_ros(formats.as_saved(now.source))),
    "json": ("application/json", lambda now: formats.write_json(formats.as_saved(now.source))),
    "txt": ("text/plain; charset=utf-8", lambda now: formats.write_text(now.army)),
    "md": ("text/markdown; charset=utf-8", lambda now: formats.write_markdown(now.army)),
}


@require_safe
@owner_required
def export(request: HttpRequest, roster: Roster) -> HttpResponse:
    context = {"roster": roster, "tab": "export", **_offer(roster.army)}
    return render(request, "rosters/export.html", context)


@require_safe
def shared_export(request: HttpRequest, token: str) -> HttpResponse:
    context = {"token": token, **_offer(shared_roster(token).army)}
    return render(request, "rosters/shared_export.html", context)


@require_safe
@owner_required
@limited(allowances.EXPORTS, reads=True)
def download(request: HttpRequest, roster: Roster, kind: str) -> HttpResponse:
    return _file(roster, kind)


@require_safe
@limited(allowances.EXPORTS, reads=True)
def shared_download(request: HttpRequest, token: str, kind: str) -> HttpResponse:
    return _file(shared_roster(token), kind)


def _offer(army: Army) -> dict[str, object]:
    return {
        "army": army,
        "text": formats.write_text(army),
        "markdown": formats.write_markdown(army),
        "has_own_edits": any(
            unit.origin == "typed" or unit.listed_points is not None for unit in army.units
        ),
    }


def _file(roster: Roster, kind: str) -> HttpResponse:
    if kind not in _KINDS:
        raise Http404
    content_type, write = _KINDS[kind]
    name = content_disposition_header(True, f"{formats.file_stem(roster.name)}.{kind}")
    return HttpResponse(write(roster.current), content_type, headers={"Content-Disposition": name})
