"""What the board's pages ask for."""

from collections.abc import Iterable
from typing import Any

from django import forms

from battles.maps.forms import PointsForm
from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import length_of
from rulesdata.zone_mortalis.sections import NUMBERS

HIGHEST_RATING = 99


class Rating(forms.IntegerField):
    """A door's Doorway (X): empty on the page, and 0 in store, until the players agree one."""

    def __init__(self) -> None:
        super().__init__(label="Doorway (X)", min_value=0, max_value=HIGHEST_RATING, required=False)

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)

    def prepare_value(self, value: Any) -> Any:
        return value or None


class DoorsForm(forms.Form):
    span = forms.TypedChoiceField(label="Doors", coerce=float, empty_value=None, required=False)
    rating = Rating()

    def __init__(self, data: Any, *, doors: Iterable[Piece]) -> None:
        super().__init__(data, auto_id="doors-%s")
        spans = sorted({length_of(door) for door in doors})
        choices = [("", "All"), *((f"{span:g}", f'{span:g}" wide') for span in spans)]
        self.fields["span"].choices = choices  # type: ignore[attr-defined]


class ConduitsForm(forms.Form):
    sections = forms.TypedMultipleChoiceField(
        label="Sections", choices=[(n, n) for n in NUMBERS], coerce=int, required=False
    )


class MeasureForm(PointsForm):
    def __init__(self, data: Any, *, table: Size, doors: Iterable[int]) -> None:
        """`doors` are those that the player may imagine closed."""
        super().__init__(data, table=table)
        self.doors = {number: f"closed_{number}" for number in doors}
        for number, name in self.doors.items():
            widget = forms.CheckboxInput({"data-local": True})
            self.fields[name] = forms.BooleanField(label=str(number), required=False, widget=widget)
        self.full_clean()

    @property
    def closed(self) -> set[int]:
        return {number for number, name in self.doors.items() if self.cleaned_data[name]}

    @property
    def ticks(self) -> list[forms.BoundField]:
        return [self[name] for name in self.doors.values()]
