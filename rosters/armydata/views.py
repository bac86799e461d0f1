"""The site admin's page of army data."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from hivewar_site.accounts.models import User
from hivewar_site.accounts.views.admin import admin_required
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.web import respond
from hivewar_site.writes import Refused, write_once
from rosters.armydata import job, library, services
from rosters.armydata.games import GAMES, game_named
from rosters.armydata.models import DataSet
from rosters.files.limits import MEGABYTE


@require_safe
@admin_required
def overview(request: HttpRequest, admin: User) -> HttpResponse:
    return _page(request)


@require_POST
@admin_required
@limited(allowances.INSTALLS)
def download(request: HttpRequest, admin: User, slug: str) -> HttpResponse:
    if (game := game_named(slug)) is None:
        raise Http404

    def write() -> str:
        job.start_download(game)
        return reverse("armydata:overview")

    return write_once(request, write)


@require_POST
@admin_required
@limited(allowances.INSTALLS)
def upload(request: HttpRequest, admin: User) -> HttpResponse:
    def write() -> str:
        if (file := request.FILES.get("file")) is None:
            raise Refused("Choose a zip first.")
        job.start_upload(file)
        return reverse("armydata:overview")

    try:
        return write_once(request, write)
    except Refused as refusal:
        return _page(request, refusal)


@require_POST
@admin_required
def remove(request: HttpRequest, admin: User, digest: str) -> HttpResponse:
    def write() -> str:
        if data_set := DataSet.objects.filter(digest=digest).first():
            services.remove(data_set)
            job.forget_successes()
            messages.success(request, f"Removed {data_set}.")
        return reverse("armydata:overview")

    try:
        return write_once(request, write)
    except Refused as refusal:
        return _page(request, refusal)


def _page(request: HttpRequest, refusal: Refused | None = None) -> HttpResponse:
    # Jobs first: one that ends between the two reads is then polled once more.
    jobs = job.recent()
    sets = library.installed()
    newest = {each.game_id: each for each in reversed(sets)}
    used = services.digests_in_use()
    context = {
        "games": [(game, newest.get(game.game_id), jobs.get(game.slug)) for game in GAMES],
        "upload_job": jobs.get(job.UPLOAD),
        "is_busy": not all(each.finished for each in jobs.values()),
        "sets": [
            {
                "set": each,
                "is_older": newest[each.game_id] != each,
                "is_used": each.digest in used,
                "is_built_in": library.is_built_in(each),
            }
            for each in sets
        ],
        "largest": settings.LARGEST_REQUEST,
        "largest_megabytes": settings.LARGEST_REQUEST // MEGABYTE,
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    return respond(request, "armydata/overview.html", context, status=status)
