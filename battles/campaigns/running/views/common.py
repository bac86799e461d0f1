from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from hivewar_site.writes import Refused, write_once

INVALID = "Nothing was saved. Mend what is marked below."


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def submit(
    request: HttpRequest,
    form: forms.Form,
    write: Callable[[dict[str, Any]], str],
    page: Callable[[Refused | None], HttpResponse],
) -> HttpResponse:
    """Writes a form that was sent and is valid. Otherwise `page` shows it, as it was typed."""
    if not form.is_bound:
        return page(None)
    if not form.is_valid():
        return page(Refused(INVALID))
    try:
        return write_once(request, lambda: write(form.cleaned_data))
    except Refused as refusal:
        return page(refusal)


def posted_number(request: HttpRequest, name: str) -> int:
    """0, which names no row, for anything but a number."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 10 else 0
