"""A table of terrain, or one piece, as stored. It has no place for markers, picks or secrets."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from battles.table.pieces import Piece
from hivewar_site.stored import reading, require_format

FORMAT = 1
FIELDS = ("kind", "x", "y", "width", "depth", "angle", "levels", "number", "name", "rating")


_PIECES = TypeAdapter(tuple[Piece, ...])
# Far beyond any table, and short of what a drawing would choke on.
_FARTHEST = 1_000


@dataclass(frozen=True)
class Tabletop:
    table: tuple[int, int]
    pieces: tuple[Piece, ...]

    @classmethod
    def load(cls, document: dict[str, Any]) -> "Tabletop":
        with reading("layout"):
            require_format("layout", document["format"], FORMAT)
            width, depth = map(int, document["table"])
            pieces = _PIECES.validate_python([{**piece, "id": ""} for piece in document["pieces"]])
            _require_in_range(pieces, width, depth)
            return cls((width, depth), pieces)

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


def dump_piece(piece: Piece) -> dict[str, Any]:
    return {"format": FORMAT, "piece": asdict(piece)}


def load_piece(document: dict[str, Any]) -> Piece:
    with reading("piece"):
        require_format("piece", document["format"], FORMAT)
        [piece] = _PIECES.validate_python([document["piece"]])
        _require_in_range((piece,))
        return piece


def _require_in_range(pieces: tuple[Piece, ...], *table: int) -> None:
    sizes = [*table, *(size for each in pieces for size in (each.width, each.depth))]
    rest = [n for each in pieces for n in (each.x, each.y, each.angle, each.levels)]
    if min(sizes) <= 0 or not all(abs(figure) <= _FARTHEST for figure in sizes + rest):
        raise ValueError("A figure is out of range.")


def size_in_words(table: tuple[int, int]) -> str:
    return f'{table[0]}" × {table[1]}"'
