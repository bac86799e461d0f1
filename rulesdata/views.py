"""The reference pages. They are public, and read nothing but the packs."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from hivewar_site.web import respond
from rulesdata.reference.entries import Entry, Reference
from rulesdata.reference.search import MAX_QUERY
from rulesdata.reference.shelf import references, search_index

SHOWN = 40


@require_safe
def index(request: HttpRequest, theatre: str = "") -> HttpResponse:
    """With no theatre named it searches them all, and lists the first."""
    shown = _reference(theatre or next(iter(references())))
    query = request.GET.get("q", "").replace("\0", "").strip()[:MAX_QUERY]
    results = search_index(theatre).search(query)
    context = {
        "references": references().values(),
        "reference": shown,
        "pack": shown.pack,
        "theatre": theatre,
        "query": query,
        "max_query": MAX_QUERY,
        "results": results,
        "hits": results.hits[:SHOWN],
    }
    return respond(request, "rulesdata/index.html", context)


@require_safe
def section(request: HttpRequest, theatre: str, slug: str) -> HttpResponse:
    reference = _reference(theatre)
    found = reference.sections.get(slug)
    if found is None:
        raise Http404("There is no such section.")
    pack = reference.pack
    entries = [(each, pack.rulings_about(each.record.slug)) for each in found.entries]
    context = {"pack": pack, "section": found, "entries": entries}
    return render(request, "rulesdata/section.html", context)


@require_safe
def entry(request: HttpRequest, theatre: str, slug: str) -> HttpResponse:
    reference = _reference(theatre)
    found = reference.entries.get(slug)
    if found is None:
        raise Http404("There is no such rule.")
    previous, following = reference.neighbours(found)
    context = {
        "pack": reference.pack,
        "entry": found,
        "section": reference.sections[found.section],
        "panel": _panel(request, theatre, found),
        "rulings": reference.pack.rulings_about(slug),
        "related": reference.related(found),
        "linking": reference.linking_to(found),
        "previous": previous,
        "following": following,
    }
    return render(request, "rulesdata/entry.html", context)


@require_safe
def rulings(request: HttpRequest, theatre: str) -> HttpResponse:
    reference = _reference(theatre)
    every = reference.pack.rulings.values()
    topics = {
        topic: [(each, reference.affected_by(each)) for each in every if each.topic == topic]
        for topic in dict.fromkeys(each.topic for each in every)
    }
    context = {
        "pack": reference.pack,
        "topics": topics,
        "switched": [each for each in every if each.switch],
    }
    return render(request, "rulesdata/rulings.html", context)


def _reference(theatre: str) -> Reference:
    if theatre not in references():
        raise Http404("There are no such rules.")
    return references()[theatre]


def _panel(request: HttpRequest, theatre: str, entry: Entry) -> str:
    """What the battles app adds to a section's entries, such as a mission's map."""
    with suppress(TemplateDoesNotExist):
        name = f"battles/reference/{theatre}-{entry.section}.html"
        return render_to_string(name, {"record": entry.record}, request)
    return ""
