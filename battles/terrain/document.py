"""A table of terrain in its stored form. It has no place for markers, picks or secrets."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any

from battles.table.pieces import Piece

FORMAT = 1
FIELDS = ("kind", "x", "y", "width", "depth", "angle", "levels", "number", "name", "rating")


class UnknownFormat(ValueError):
    """Its text is shown to the player."""


@dataclass(frozen=True)
class Tabletop:
    table: tuple[int, int]
    pieces: tuple[Piece, ...]

    @classmethod
    def load(cls, document: dict[str, Any]) -> "Tabletop":
        if document.get("format") != FORMAT:
            raise UnknownFormat("This layout was saved by another version of the site.")
        width, depth = document["table"]
        return cls((width, depth), tuple(Piece("", **piece) for piece in document["pieces"]))

    def dump(self) -> dict[str, Any]:
        pieces = [{name: getattr(piece, name) for name in FIELDS} for piece in self.pieces]
        return {"format": FORMAT, "table": list(self.table), "pieces": pieces}

    @property
    def fingerprint(self) -> str:
        """Changes with any edit to a piece."""
        return hashlib.sha256(json.dumps(self.dump()["pieces"]).encode()).hexdigest()

    def fitted_to(self, table: tuple[int, int]) -> "Tabletop":
        """Centred on another table, long side to long side, less the pieces that fall off it."""
        if table == self.table:
            return self
        is_turned = (table[0] - table[1]) * (self.table[0] - self.table[1]) < 0
        moved = []
        for piece in self.pieces:
            x, y, angle = piece.x - self.table[0] / 2, piece.y - self.table[1] / 2, piece.angle
            if is_turned:
                x, y, angle = -y, x, (angle + 90) % 360
            x, y = round(x + table[0] / 2, 4), round(y + table[1] / 2, 4)
            if 0 < x < table[0] and 0 < y < table[1]:
                moved.append(replace(piece, x=x, y=y, angle=angle))
        return Tabletop(table, tuple(moved))


def size_in_words(table: tuple[int, int]) -> str:
    return f'{table[0]}" × {table[1]}"'
