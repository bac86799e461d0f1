"""Putting a limit on a view:

    @limited(allowances.IMPORTS)                    # its POSTs
    @limited(allowances.DOWNLOADS, reads=True)      # its GETs too

Put it inside the view's check of access, so that a stranger spends nothing.
A view that answers with a sheet takes `hivewar_site.pdf.waiting.prints_sheets` instead.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from hivewar_site.limits.allowances import Allowance
from hivewar_site.limits.askers import asker_of, fingerprint
from hivewar_site.limits.tallies import Charge

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

# Under htmx's timeout. A GET waits less, as a refresh brings it back with no thread held.
POST_WAITS_SECONDS = 20.0
GET_WAITS_SECONDS = 2.0


def limited(allowance: Allowance, *, reads: bool = False) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method != "POST" and not reads:
                return view(request, *args, **kwargs)
            with admitted(request, allowance):
                return view(request, *args, **kwargs)

        return marked(cast(View, guarded), allowance)

    return decorate


def marked(view: View, allowance: Allowance) -> View:
    """So that the URL table can be searched for its limited routes."""
    vars(view)["allowance"] = allowance
    return view


@contextmanager
def admitted(
    request: HttpRequest, allowance: Allowance, *, is_repeat: bool = False
) -> Iterator[None]:
    """Raises `PastLimit`, which the middleware answers. Enter it before any transaction."""
    charge = None
    if settings.RATE_LIMITS:
        asker = asker_of(request)
        charge = Charge(allowance, asker, fingerprint(request, asker), is_repeat)
        charge.check()
    patience = POST_WAITS_SECONDS if request.method == "POST" else GET_WAITS_SECONDS
    with allowance.gate.passed(patience=patience) if allowance.gate else nullcontext():
        if charge:
            charge.spend()
        yield
