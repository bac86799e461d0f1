"""What the map's pages ask for."""

from copy import deepcopy
from dataclasses import asdict
from typing import Any

from django import forms

from battles.maps.editor import MapEditor
from battles.services.pieces import LAST_NUMBER
from battles.table.geometry import Point, Size
from battles.table.pieces import Piece
from battles.terrain.forms import MOST_LEVELS, THINNEST
from rosters.forms import WordsField


class Figure(forms.FloatField):
    """Kept to a hundredth, and shown without a needless ".0"."""

    def clean(self, value: Any) -> float | None:
        number = super().clean(value)
        return None if number is None else round(float(number), 2) + 0.0

    def prepare_value(self, value: Any) -> Any:
        return f"{round(value, 2):g}" if isinstance(value, float) else value


class PlaceForm(forms.Form):
    def __init__(self, data: Any, *, table: Size, piece: Piece) -> None:
        # Ids name the piece, so that what was typed for one is never carried over to another.
        super().__init__(data, initial=asdict(piece), auto_id=f"piece-{piece.id}-%s")
        self.fields = {
            "x": Figure(label="From left", min_value=0, max_value=table[0]),
            "y": Figure(label="From top", min_value=0, max_value=table[1]),
        }


class PieceForm(PlaceForm):
    """Sizes and places that break a rule are taken: only what cannot be drawn is refused."""

    def __init__(self, data: Any, *, editor: MapEditor, table: Size, piece: Piece) -> None:
        super().__init__(data, table=table, piece=piece)
        kind, step = editor.kinds[piece.kind], 90 if editor.snap.is_square else None
        self.fields |= {
            "name": WordsField(label="Name", max_length=60),
            "angle": Figure(label="Angle", min_value=-360, max_value=360, step_size=step),
            "width": Figure(label="Width", min_value=THINNEST, max_value=max(table)),
            "depth": Figure(label="Depth", min_value=THINNEST, max_value=max(table)),
            **deepcopy(dict(kind.fields)),
        }
        self.fields["angle"].error_messages["step_size"] = "Pieces stand at 0, 90, 180 or 270."
        if kind.levels is not None:
            self.fields["levels"] = forms.IntegerField(
                label="Upper levels", min_value=0, max_value=MOST_LEVELS
            )
        if kind.is_numbered:
            self.fields["number"] = forms.IntegerField(
                label="Number", min_value=1, max_value=LAST_NUMBER
            )
        self.order_fields(["name", "number"])

    def clean_angle(self) -> float:
        return float(self.cleaned_data["angle"] % 360)


class GenerateForm(forms.Form):
    seed = WordsField(label="Seed", max_length=40)
    owned = forms.BooleanField(required=False)


class PointsForm(forms.Form):
    """The two ends of a measurement. A theatre adds its own ticks."""

    ends = ("Start", "End")

    def __init__(self, data: Any, *, table: Size) -> None:
        super().__init__(data, auto_id="measure-%s")
        for end, who in zip(("from", "to"), self.ends, strict=True):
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

    @property
    def query(self) -> dict[str, str]:
        return {name: self.data[name] for name in self.fields if self.data.get(name)}
