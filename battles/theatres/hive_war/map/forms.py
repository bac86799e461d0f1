"""What the map's pages ask for."""

from dataclasses import asdict
from typing import Any

from django import forms

from battles.services.pieces import LAST_NUMBER
from battles.table.geometry import Point, Size
from battles.table.pieces import Piece
from battles.theatres.hive_war.sight import Shot
from battles.theatres.hive_war.terrain import BUILDING, KINDS, RUIN
from rosters.forms import WordsField

THINNEST = 0.25
MOST_LEVELS = 12


class Figure(forms.FloatField):
    """Kept to a hundredth, and shown without a needless ".0"."""

    def clean(self, value: Any) -> float | None:
        number = super().clean(value)
        return None if number is None else round(float(number), 2) + 0.0

    def prepare_value(self, value: Any) -> Any:
        return f"{round(value, 2):g}" if isinstance(value, float) else value


class PieceForm(forms.Form):
    """Sizes and places that break a rule are taken: only what cannot be drawn is refused."""

    def __init__(self, data: Any, *, table: Size, piece: Piece) -> None:
        # Ids name the piece, so that what was typed for one is never carried over to another.
        super().__init__(data, initial=asdict(piece), auto_id=f"piece-{piece.id}-%s")
        self.piece, longest = piece, max(table)
        self.fields = {
            "name": WordsField(label="Name", max_length=60),
            "x": Figure(label="From left", min_value=0, max_value=table[0]),
            "y": Figure(label="From top", min_value=0, max_value=table[1]),
            "angle": Figure(label="Angle", min_value=-360, max_value=360),
            "width": Figure(label="Width", min_value=THINNEST, max_value=longest),
            "depth": Figure(label="Depth", min_value=THINNEST, max_value=longest),
        }
        if piece.kind in (RUIN, BUILDING):
            self.fields["levels"] = forms.IntegerField(
                label="Upper levels", min_value=0, max_value=MOST_LEVELS
            )
        if piece.kind == RUIN:
            self.fields["number"] = forms.IntegerField(
                label="Number", min_value=1, max_value=LAST_NUMBER
            )
            self.order_fields(["name", "number"])

    def changes(self) -> dict[str, Any]:
        return self.cleaned_data | {"angle": self.cleaned_data["angle"] % 360}


class KindForm(forms.Form):
    kind = forms.ChoiceField(label="Kind", choices=list(KINDS.items()))


class ZonesForm(forms.Form):
    swapped = forms.BooleanField(label="Swap ends", required=False)
    depth = forms.IntegerField(
        label="Agreed depth in inches",
        help_text="Leave it empty for the map's own.",
        required=False,
    )

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, auto_id="zones-%s", **kwargs)


class MeasureForm(forms.Form):
    night = forms.BooleanField(label="Night Fighting", required=False)
    fortified = forms.BooleanField(label="The target's ruin is Fortified", required=False)
    ordnance = forms.BooleanField(label="Ordnance with Blast", required=False)
    vantage = forms.BooleanField(label="Firing down from a Vantage Point", required=False)
    vehicle = forms.BooleanField(label="The target is a Vehicle", required=False)

    def __init__(self, data: Any, *, table: Size) -> None:
        super().__init__(data, auto_id="measure-%s")
        for end, who in (("from", "Firer"), ("to", "Target")):
            for axis, edge, most in zip("xy", ("left", "top"), table, strict=True):
                self.fields[f"{end}_{axis}"] = Figure(
                    label=f"{who}, from {edge}", min_value=0, max_value=most, required=False
                )
        for field in self.fields.values():
            # These are saved nowhere, so using one need not hold up a poll.
            if isinstance(field, forms.BooleanField):
                field.widget.attrs["data-local"] = True
        self.is_valid()

    def point(self, end: str) -> Point | None:
        x, y = (self.cleaned_data.get(f"{end}_{axis}") for axis in "xy")
        return None if x is None or y is None else (x, y)

    def shot(self, *, is_fortified: bool) -> Shot:
        ticks = self.cleaned_data
        fortified = is_fortified or ticks["fortified"]
        return Shot(fortified, ticks["ordnance"], ticks["vantage"], ticks["vehicle"])
