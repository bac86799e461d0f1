from typing import Any

from django import template
from django.template.context import Context

from battles.sheets.forms import PrintForm
from battles.sheets.printer import printer_of, usual_theatre
from battles.theatres.base import Theatre, theatres
from hivewar_site.pdf.views import paper_of

register = template.Library()


@register.inclusion_tag("battles/print_form.html", takes_context=True)
def print_form(
    context: Context, theatre: Theatre | None = None, form: PrintForm | None = None
) -> dict[str, Any]:
    """The Print sheets form: as it was sent, or else with the usual choices made."""
    theatre = theatre or usual_theatre()
    if form is None:
        blank = printer_of(theatre).form
        form = blank(initial=blank.usual() | {"paper": paper_of(context["request"])})
    return {"form": form, "theatre": theatre, "theatres": theatres().values()}
