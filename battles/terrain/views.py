"""A player's own terrain and layouts, and a layout's shared page."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from battles.models import Battle, Result
from battles.table.svg import snug_box
from battles.terrain import services
from battles.terrain.catalogue import catalogue_of, kinds
from battles.terrain.document import Tabletop, size_in_words
from battles.terrain.forms import NameForm, TerrainForm
from battles.terrain.models import Layout
from battles.theatres.base import theatres
from battles.views.pages import attempt, cleaned, seen_number
from battles.visibility import title_of
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import player_required
from hivewar_site.address import absolute_url
from hivewar_site.stored import UnreadableDocument
from hivewar_site.writes import Refused

PAGE = 12
THUMBNAIL = (240, 170)
PICTURE_SIDE = 440
reads_and_writes = require_http_methods(["GET", "HEAD", "POST"])


def _page(
    request: HttpRequest, name: str, context: dict[str, Any], refusal: Refused | None = None
) -> HttpResponse:
    context = {**context, "refusal": refusal}
    status = refusal.status if refusal else 200
    return render(request, f"battles/terrain/{name}.html", context, status=status)


@reads_and_writes
@player_required
def shelf(request: HttpRequest, player: Player) -> HttpResponse:
    form = TerrainForm(request.POST if request.method == "POST" else None)

    def page(refusal: Refused | None = None) -> HttpResponse:
        lines, names = list(player.terrain.all()), kinds()
        groups = [
            (name, alike, sum(line.count for line in alike))
            for kind, name in names.items()
            if (alike := [line for line in lines if line.kind == kind])
        ]
        return _page(request, "shelf", {"form": form, "groups": groups}, refusal)

    def add() -> str:
        line = services.add_terrain(owner=player, **cleaned(form))
        messages.success(request, f"Added {line.count} × {line.name}.")
        return request.path

    return attempt(request, add, page) if form.is_bound else page()


@reads_and_writes
@player_required
def piece(request: HttpRequest, player: Player, public_id: str) -> HttpResponse:
    def page(refusal: Refused | None = None) -> HttpResponse:
        line = get_object_or_404(player.terrain, public_id=public_id)
        form = TerrainForm(request.POST or None, initial=model_to_dict(line))
        return _page(request, "piece", {"form": form, "line": line}, refusal)

    def write() -> str:
        # Looked up here, so that a second tap on Remove is answered like the first.
        line = get_object_or_404(player.terrain, public_id=public_id)
        if request.POST.get("action") == "remove":
            services.remove_terrain(line=line)
            messages.success(request, f"Removed {line.name}.")
        else:
            details = cleaned(TerrainForm(request.POST))
            services.change_terrain(line=line, seen=seen_number(request), **details)
        return reverse("terrain:shelf")

    return attempt(request, write, page) if request.method == "POST" else page()


def _drawn(layout: Layout, *, is_thumbnail: bool = False) -> dict[str, Any]:
    try:
        tabletop = Tabletop.load(layout.document)
    except UnreadableDocument as error:
        return {"layout": layout, "fault": str(error)}
    catalogue, pieces = catalogue_of(layout.theatre), tabletop.pieces
    box = THUMBNAIL if is_thumbnail else snug_box(tabletop.table, PICTURE_SIDE)
    counts = Counter(piece.kind for piece in pieces)
    picture = catalogue.layout_svg(tabletop.table, pieces, f"A plan of {layout.name}", box)
    return {
        "layout": layout,
        "theatre": theatres()[layout.theatre].name,
        "picture": mark_safe(picture),
        "key": "" if is_thumbnail else mark_safe(catalogue.key_svg(pieces, box[0])),
        "counts": [(name, counts[kind]) for kind, name in catalogue.KINDS.items() if counts[kind]],
        "numbered": sorted((piece for piece in pieces if piece.number), key=lambda p: p.number),
    }


@require_safe
@player_required
def layouts(request: HttpRequest, player: Player) -> HttpResponse:
    page = Paginator(player.layouts.all(), PAGE).get_page(request.GET.get("page"))
    cards = [_drawn(layout, is_thumbnail=True) for layout in page]
    return _page(request, "layouts", {"page": page, "cards": cards})


def _battles_for(player: Player, layout: Layout) -> list[dict[str, str]]:
    """The player's latest battles that can still take a new map."""
    battles = (
        Battle.objects.filter(Q(seats__player=player) | Q(seats__keeper=player))
        .filter(theatre=layout.theatre, in_play=False)
        .exclude(results__status=Result.Status.CONFIRMED)
        .distinct()
        .order_by("-pk")
    )
    route = f"{theatres()[layout.theatre].namespace}:use-layout"
    return [
        {
            "title": title_of(battle),
            "page": battle.get_absolute_url(),
            "url": reverse(route, args=[battle.public_id]),
            "other_size": "" if table == layout.table else size_in_words(table),
        }
        for battle in battles[:PAGE]
        for table in [(battle.table_width, battle.table_depth)]
    ]


@reads_and_writes
@player_required
def layout(request: HttpRequest, player: Player, public_id: str) -> HttpResponse:
    action = request.POST.get("action")

    def page(refusal: Refused | None = None) -> HttpResponse:
        own = get_object_or_404(player.layouts, public_id=public_id)
        token = own.share_token
        context = {
            "form": NameForm(request.POST if action == "rename" else None, initial={"name": own}),
            "link": token and absolute_url(reverse("terrain:shared", args=[token])),
            "battles": _battles_for(player, own),
        }
        return _page(request, "layout", {**_drawn(own), **context}, refusal)

    def write() -> str:
        own = get_object_or_404(player.layouts, public_id=public_id)
        if action == "delete":
            services.delete_layout(layout=own)
            messages.success(request, f"Deleted {own.name}.")
            return reverse("terrain:layouts")
        if action == "rename":
            services.rename_layout(layout=own, **cleaned(NameForm(request.POST)))
        elif action in ("share", "unshare"):
            services.share_layout(layout=own, is_shared=action == "share")
        else:
            raise Refused("That is not something that can be done to a layout.")
        return request.path

    return attempt(request, write, page) if request.method == "POST" else page()


@never_cache
@reads_and_writes
def shared(request: HttpRequest, token: str) -> HttpResponse:
    """Anyone with the link may look; a copy needs a player to own it."""
    source = get_object_or_404(Layout, share_token=token)

    def page(refusal: Refused | None = None) -> HttpResponse:
        return _page(request, "shared", _drawn(source), refusal)

    @player_required
    def copy(request: HttpRequest, player: Player) -> HttpResponse:
        def write() -> str:
            own = services.copy_layout(layout=source, owner=player)
            messages.success(request, "Copied to your layouts.")
            return own.get_absolute_url()

        return attempt(request, write, page)

    return copy(request) if request.method == "POST" else page()
