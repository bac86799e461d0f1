from typing import Any

from django import template
from django.template.context import Context

from battles.theatres.hive_war.sheets.forms import PrintForm
from hivewar_site.pdf.views import paper_of

register = template.Library()


@register.inclusion_tag("battles/print_form.html", takes_context=True)
def print_form(context: Context, form: PrintForm | None = None) -> dict[str, Any]:
    """The Print sheets form: as it was sent, or else with the usual choices made."""
    return {"form": form or PrintForm.usual(paper_of(context["request"]))}
