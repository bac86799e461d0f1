"""The Print sheets form. It is sent by GET, so a link to a PDF holds every choice."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from django.utils.html import format_html

from hivewar_site.pdf.sheet import Paper, Sheet

Choices = list[tuple[str, str]]
POINTS_LIMITS = range(1, 100_001)
POINTS_RULE = f"A points limit is a whole number from 1 to {POINTS_LIMITS[-1]:,}."


def option(name: str, detail: str) -> str:
    return format_html("<strong>{}</strong><small>{}</small>", name, detail)


def or_undecided(choices: Iterable[tuple[str, str]]) -> Choices:
    return [("", "Not decided"), *choices]


UNDECIDED = ("", option("Not decided", "Write it in later"))


class PrintForm(forms.Form):
    """A theatre adds its own fields, and lays them all out in `fields_template`."""

    fields_template: ClassVar[str]

    points = forms.IntegerField(
        label="Points limit",
        required=False,
        min_value=POINTS_LIMITS[0],
        max_value=POINTS_LIMITS[-1],
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), POINTS_RULE),
    )
    paper = forms.ChoiceField(choices=[("a4", "A4"), ("letter", "US Letter")], required=False)

    @classmethod
    def usual(cls) -> dict[str, Any]:
        """The choices that the page opens with."""
        raise NotImplementedError

    def sheet(self, paper: Paper) -> Sheet:
        """What a valid form prints."""
        raise NotImplementedError
