"""`{% load rules %}`: prints a pack's text, with its links or without."""

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rulesdata.text import Span, plain, spans

register = template.Library()


@register.filter
def rule_text(text: str) -> SafeString:
    return mark_safe("".join(_html(span) for span in spans(str(text))))


@register.filter
def rule_plain(text: str) -> str:
    return plain(str(text))


def _html(span: Span) -> str:
    if not span.slug:
        return escape(span.words)
    url = reverse("rules:entry", args=(span.theatre, span.slug))
    return format_html('<a href="{}">{}</a>', url, span.words)
