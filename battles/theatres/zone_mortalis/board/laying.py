"""Walls and doors, laid end to end along each run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from battles.table.geometry import HAIR
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import DOOR
from battles.theatres.zone_mortalis.board.runs import JAMB, WIDE, Run, Way
from battles.theatres.zone_mortalis.board.stock import Shelf, Stock, length


def placed(piece: Owned, x: float, y: float, axis: int) -> Piece:
    """Centred on the point, with its longer side along the axis."""
    angle = 90 * (axis != (piece.depth > piece.width))
    x, y = round(x, 3), round(y, 3)
    return Piece("", piece.kind, x, y, piece.width, piece.depth, angle, name=piece.name)


@dataclass
class _Row:
    """A run as it is being laid."""

    run: Run
    stock: Stock
    end: float
    laid: list[tuple[Owned, float]]

    @property
    def ends_in_door(self) -> bool:
        return bool(self.laid) and self.laid[-1][0].kind == DOOR

    def extend(self, pieces: Sequence[Owned]) -> None:
        self.stock.take(pieces)
        for piece in pieces:
            self.laid.append((piece, self.end + piece.sides[1] / 2))
            self.end += piece.sides[1]

    def hang(self, door: Owned, way: Way) -> None:
        """Walls up to the way, then the door. Without the right walls, the way is passed over."""
        latest = way.high - door.sides[1]
        walls = self.stock.walls(way.low - self.end, latest - self.end)
        if self.end + length(walls) < way.low - HAIR:
            if self.ends_in_door:
                self.close(way.low - JAMB)
                walls = self.stock.walls(way.low - self.end, latest - self.end)
            # What the walls lack is left as a gap behind them.
            self.end = max(self.end, way.low - length(walls)) if walls else self.end
        if walls:
            self.extend([*walls, door])

    def pieces(self) -> Iterator[Piece]:
        run = self.run
        for piece, along in self.laid:
            x, y = (run.line, along) if run.axis else (along, run.line)
            yield placed(piece, x, y, run.axis)

    def leave_open(self, way: Way) -> None:
        self.close(max(way.low, way.high - WIDE))
        self.end = max(self.end, way.high)

    def close(self, at: float) -> None:
        """Walls as far as they will go. A door with none to follow it is taken down again."""
        self.extend(self.stock.walls(at - self.end, at - self.end))
        if self.ends_in_door:
            self.stock.put_back(self.laid.pop()[0])


def lay(runs: Sequence[Run], stock: Stock) -> Iterator[Piece]:
    """Runs with doors first, and of those the longest, while there is most to choose from."""
    for run in sorted(runs, key=lambda r: (not any(w.is_used for w in r.ways), r.low - r.high)):
        row = _Row(run, stock, run.low, [])
        for way in run.ways:
            if way.is_used:
                door = stock.door(way.is_wide, way.high - way.low) if way.has_door else None
                if door:
                    row.hang(door, way)
                else:
                    row.leave_open(way)
        row.close(run.high)
        yield from row.pieces()


def lay_sparingly(runs: Sequence[Run], shelf: Shelf, band: int) -> Iterator[Piece]:
    """For a shelf with too few short walls to bring doors to their planned places."""
    for run in sorted(runs, key=lambda run: run.low - run.high):
        row = _Row(run, shelf, run.low, [])
        junctions = [other.line for other in runs if run.is_met_by(other, band)]
        while wall := shelf.shortest_wall(run.high - row.end):
            row.extend([wall])
            ahead = (at - band / 2 for at in junctions if at + band / 2 > row.end)
            door = shelf.door(shelf.has_more_wide_doors(), min(ahead, default=run.high) - row.end)
            if door and shelf.shortest_wall(run.high - row.end - door.sides[1]):
                row.extend([door])
        yield from row.pieces()
