"""Two versions of a roster, side by side."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rosters.access import owner_required
from rosters.models import Revision, Roster
from rosters.selectors import history_of
from rosters.source.compare import compare


@require_safe
@owner_required
def compare_versions(request: HttpRequest, roster: Roster) -> HttpResponse:
    after = _version(roster, request.GET.get("after") or str(roster.current.number))
    before = _version(roster, request.GET.get("before") or str(max(after.number - 1, 1)))
    context = {
        "roster": roster,
        "tab": "history",
        "versions": history_of(roster).defer("changes"),
        "before": before,
        "after": after,
        "comparison": compare(before.army, after.army),
    }
    return render(request, "rosters/compare.html", context)


def _version(roster: Roster, number: str) -> Revision:
    if not number.isdecimal() or len(number) > 9:
        raise Http404
    return get_object_or_404(roster.revisions.defer("source_document"), number=int(number))
