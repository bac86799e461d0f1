"""Where a piece stands, in figures that a tape measure can follow."""

from battles.table.geometry import Point, Size
from battles.table.pieces import Piece
from battles.table.svg import number

HOW_TO_READ = (
    "Inches to each centre from the Left, Right, Top or Bottom edge. "
    "Sizes are across × down, before turning clockwise."
)


def size_of(piece: Piece) -> str:
    """A quarter turn is given as the size that it comes to."""
    sides = (piece.depth, piece.width) if piece.angle % 180 == 90 else (piece.width, piece.depth)
    return "×".join(map(number, sides))


def angle_of(piece: Piece) -> str:
    turn = (piece.angle + 180) % 360 - 180
    return f"{number(turn)}°".replace("-", "−") if piece.angle % 90 else ""


def from_edges(point: Point, table: Size) -> str:
    """From the two nearest edges, which a tape can reach."""
    (x, y), (width, depth) = point, table
    across = ("L", x) if x <= width / 2 else ("R", width - x)
    down = ("T", y) if y <= depth / 2 else ("B", depth - y)
    return " ".join(f"{edge}{number(inches)}" for edge, inches in (across, down))
