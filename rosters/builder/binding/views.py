"""A roster's army data: the sets that it can move to, and the preview of each."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once
from rosters.access import owner_required
from rosters.armydata.library import game_data
from rosters.armydata.models import DataSet
from rosters.builder.binding import updates
from rosters.builder.page import act
from rosters.models import Roster
from rosters.source.document import MAX_POINTS
from rulesdata.army import format_points


class LimitForm(forms.Form):
    points_limit = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_POINTS,
        help_text="The roster has none, and some of the game's rules are a share of it.",
    )

    @property
    def limit(self) -> int | None:
        return self.cleaned_data["points_limit"] if self.is_valid() else None


@require_safe
@owner_required
def sets(request: HttpRequest, roster: Roster) -> HttpResponse:
    source = roster.current.source
    context = {"roster": roster, "sets": updates.sets_for(source), "digest": source.data_set}
    return render(request, "rosters/binding/sets.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_required
@limited(allowances.IMPORTS, reads=True)
def move(request: HttpRequest, roster: Roster, digest: str) -> HttpResponse:
    known = {each.digest: each for each in updates.sets_for(roster.current.source)}
    if (target := known.get(digest)) is None:
        raise Http404
    form = LimitForm(request.POST if request.method == "POST" else None)
    refusal = None
    if form.is_valid():
        try:
            game_data(digest)  # Loading is slow, so it comes before the lock.
            return write_once(request, lambda: _accept(request, roster, target, form.limit))
        except Refused as error:
            refusal = error
    source, preview = roster.current.source, None
    if source.data_set == digest:
        return redirect(roster)
    try:
        preview = updates.preview(roster, target, form.limit)
    except Refused as error:
        refusal = error
    context = {
        "roster": roster,
        "present": known.get(source.data_set),
        "target": target,
        "preview": preview,
        "form": form,
        "refusal": refusal,
    }
    status = refusal.status if refusal else 422 if form.errors else 200
    return render(request, "rosters/binding/preview.html", context, status=status)


def _accept(request: HttpRequest, roster: Roster, target: DataSet, limit: int | None) -> str:
    version = request.POST.get("version", "")
    updates.accept(roster=roster, data_set=target, version=version, points_limit=limit)
    messages.success(request, f"On this army data, it costs {format_points(roster.points)} points.")
    return roster.get_absolute_url()


@require_POST
@owner_required
def limit(request: HttpRequest, roster: Roster) -> HttpResponse:
    def write() -> str:
        if not (points := LimitForm(request.POST).limit):
            raise Refused(f"A points limit is a whole number from 1 to {MAX_POINTS:,}.")
        updates.set_limit(roster=roster, points_limit=points)
        return roster.get_absolute_url()

    return act(request, roster, write)
