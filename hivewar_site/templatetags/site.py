"""Tags that every template can use without loading them."""

from decimal import Decimal

import segno
from django import template
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from hivewar_site.tokens import new_token

register = template.Library()


@register.simple_tag(takes_context=True)
def write_fields(context: Context) -> SafeString:
    """The CSRF token and the key that `write_once` reads. Every POST form carries them."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="write_key" value="{}">',
        context.get("csrf_token", ""),
        new_token(),
    )


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """An inline SVG that scales to its container; dark on white in either theme."""
    code = segno.make(url, error="m", micro=False)
    return mark_safe(
        code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title="QR code")
    )


@register.filter
def points(value: Decimal | int | None) -> str:
    """2998.0 as "2,998", and 12.5 as "12.5"."""
    return "" if value is None else f"{Decimal(value).normalize():,f}"
