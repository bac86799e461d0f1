"""The pages of a player's library of datafaxes."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.theatres.fortifications.planner import library
from battles.theatres.fortifications.planner.forms import DatafaxForm
from battles.views.pages import attempt, cleaned
from hivewar_site.accounts.players import current_player
from hivewar_site.writes import Refused
from rulesdata.fortifications.documents import stamp
from rulesdata.fortifications.structures import KINDS, blank_datafax


@require_http_methods(["GET", "POST"])
@never_cache
def datafaxes(request: HttpRequest) -> HttpResponse:
    """The list; with `id`, one to change; with `kind`, a new one."""
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.get_full_path())
    saved, key, kind = (
        library.library_of(player),
        request.GET.get("id", ""),
        request.GET.get("kind"),
    )
    if (key and key not in saved) or (kind and kind not in KINDS):
        raise Http404
    datafax = saved[key] if key else blank_datafax(kind) if kind else None
    form = datafax and DatafaxForm(request.POST or None, datafax=datafax)

    def write() -> str:
        if "delete" in request.POST:
            library.discard(player, request.POST["delete"])
        elif form:
            cleaned(form)
            library.keep(player, form.datafax(), key=key, seen=request.POST.get("seen", ""))
        return reverse("fortifications:datafaxes")

    def page(refusal: Refused | None = None) -> HttpResponse:
        context = {
            "rows": [(each_key, each, KINDS[each.kind]) for each_key, each in saved.items()],
            "kinds": KINDS,
            "datafax_form": form,
            "kind_name": datafax and KINDS[datafax.kind],
            "saved_id": key,
            "seen": stamp(datafax),
            "refusal": refusal,
        }
        status = refusal.status if refusal else 200
        return render(
            request, "battles/fortifications/planner/library.html", context, status=status
        )

    return attempt(request, write, page) if request.method == "POST" else page()
