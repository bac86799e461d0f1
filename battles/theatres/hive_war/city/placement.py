"""Step 5's rules, checked against a map. Nothing here stops a save."""

from collections.abc import Iterator, Sequence
from itertools import product

from battles.table.geometry import Polygon, Size, contains
from battles.table.pieces import Piece, distance, gap
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.boxes import Box, Grid
from battles.theatres.hive_war.deployment import zones_of
from battles.theatres.hive_war.terrain import KINDS, OBSTACLES, RUBBLE, RUIN, STREET, ruins_in
from battles.theatres.hive_war.terrain import size_of as ruin_size
from rulesdata.hive_war.pack import pack
from rulesdata.problems import Problem, Severity

TOLERANCE = 0.05
"""Finer than a tape measure reads, and enough for the rounding of a turned piece."""
MAY_TOUCH_A_STREET = (STREET, RUBBLE, *OBSTACLES)


def figure(name: str) -> int:
    """One of step 5's distances: centre, ruin_gap, chain or terrain_gap."""
    return pack().steps["place-terrain"].figures[name]


def zone_needing_a_ruin(brief: Brief) -> tuple[Polygon, ...]:
    """The Defender's zone, in a mission that is scored by the ruins in it."""
    awards = pack().missions[brief.mission].awards if brief.mission else ()
    if not any(award.slug == "ruin-taken" for award in awards):
        return ()
    return next(zone.shapes for zone in zones_of(brief) if zone.role == "defender")


def has_vital_ground(brief: Brief) -> bool:
    return bool(brief.mission and pack().missions[brief.mission].vital_ground_gap)


def check_city(brief: Brief) -> list[Problem]:
    """Ruins count as placed in the order of their numbers. A bare table has no problems."""
    if not brief.pieces:
        return []
    ruins = ruins_in(brief.pieces)
    # With no density chosen, only as many are chained as every density asks for.
    densities = [d for d in pack().densities.values() if brief.density in (None, d.slug)]
    chained = min(density.ruins_min for density in densities)
    order = [*_first_ruins(brief.table, ruins), *_chain(brief.table, ruins[:chained])]
    if brief.inherits_map:
        order = [
            each for each in order if each.code == "far-from-centre" and has_vital_ground(brief)
        ]
    return [
        *_count(brief, ruins),
        *order,
        *_spacing(brief.pieces),
        *_each_piece(brief.table, brief.pieces),
        *_mission(brief, ruins),
    ]


def _called(piece: Piece) -> str:
    if piece.kind == RUIN:
        return f"ruin {piece.number}"
    kind = KINDS.get(piece.kind, piece.kind).lower()
    if piece.name and piece.name.lower() != kind:
        return piece.name
    # The sentences need a singular subject, and an owned piece may be named after its kind.
    return f"the {'row of ' * kind.endswith('s')}{kind}"


def _inches(length: float) -> str:
    return f'{round(length, 1):g}"'


def _breach(code: str, sentence: str, piece: Piece | None = None) -> Problem:
    message = sentence[0].upper() + sentence[1:]
    return Problem(code, Severity.BREACH, message, piece.id if piece else "")


def _count(brief: Brief, ruins: Sequence[Piece]) -> Iterator[Problem]:
    if not brief.density:
        return
    density, count = pack().densities[brief.density], len(ruins)
    if count < density.ruins_min:
        yield _breach(
            "too-few-ruins",
            f"{density.name} needs at least {density.ruins_min} City Ruins, and the map has "
            f"{count}. Add {density.ruins_min - count} more.",
        )
    elif density.ruins_max and count > density.ruins_max:
        yield Problem(
            "many-ruins",
            Severity.WARNING,
            f"The map has {count} City Ruins, where {density.name} asks for {density.ruins}. "
            "More are allowed (ruling), but it will play like a denser city.",
        )


def _first_ruins(table: Size, ruins: Sequence[Piece]) -> Iterator[Problem]:
    for index, rank in zip(range(len(ruins)), ("tallest", "next tallest"), strict=False):
        ruin, tallest = ruins[index], max(ruins[index:], key=lambda each: each.levels)
        if tallest.levels > ruin.levels:
            yield _breach(
                "not-tallest",
                f"{_called(ruin)} should be the {rank}, but {_called(tallest)} has more levels. "
                "Swap their numbers or change their levels.",
                ruin,
            )
    if ruins:
        away = distance((table[0] / 2, table[1] / 2), ruins[0].outline)
        if away > figure("centre") + TOLERANCE:
            yield _breach(
                "far-from-centre",
                f"{_called(ruins[0])} is {_inches(away)} from the table's centre. "
                f'Bring its nearest point within {figure("centre")}".',
                ruins[0],
            )


def _chain(table: Size, ruins: Sequence[Piece]) -> Iterator[Problem]:
    """Beside the last ruin; if there was no room, beside any; if there was none, anywhere."""
    reach = f'{figure("ruin_gap")}–{figure("chain")}"'
    for index, ruin in enumerate(ruins[1:], 1):
        earlier = ruins[:index]
        for anchors in (earlier[-1:], earlier[:-1]):
            gaps = [gap(ruin.outline, anchor.outline) for anchor in anchors]
            if any(each <= figure("chain") + TOLERANCE for each in gaps):
                break
            roomy = next((a for a in anchors if _has_room(table, ruin, a, earlier)), None)
            if roomy:
                yield _breach(
                    "broken-chain",
                    f"{_called(ruin)} is {_inches(gaps[anchors.index(roomy)])} from "
                    f"{_called(roomy)}. There is room beside it, so move it to {reach} away.",
                    ruin,
                )
                break


def _has_room(table: Size, ruin: Piece, anchor: Piece, earlier: Sequence[Piece]) -> bool:
    """Tries it square to the anchor and to the table. Any doubt goes to the players."""
    least, most = figure("ruin_gap"), figure("chain")
    for angle in {anchor.angle % 90, 0}:
        grid = Grid(table, angle)
        taken = [Box.around(map(grid.from_table, piece.outline)) for piece in earlier]
        for width, depth in {(ruin.width, ruin.depth), (ruin.depth, ruin.width)}:
            xs = _flush(taken, grid.bounds, width, least)
            ys = _flush([box.flipped() for box in taken], grid.bounds.flipped(), depth, least)
            for centre in product(xs, ys):
                box = Box.at(centre, width, depth)
                if (
                    grid.overhang(box) < 1e-6
                    and all(box.gap(other) > least - 1e-6 for other in taken)
                    and gap(tuple(map(grid.to_table, box.corners)), anchor.outline) <= most
                ):
                    return True
    return False


def _flush(taken: Sequence[Box], bounds: Box, width: float, clear: float) -> set[float]:
    """The centres that put a piece level with another, or as near to it or an edge as allowed."""
    places = {bounds.left + width / 2, bounds.right - width / 2}
    for box in taken:
        places |= {box.left - clear - width / 2, box.centre[0], box.right + clear + width / 2}
    return places


def _spacing(pieces: Sequence[Piece]) -> Iterator[Problem]:
    """Each piece is flagged once, for the worst of the pieces that went down before it."""
    others = sorted((p for p in pieces if p.kind != RUIN), key=lambda p: p.kind != STREET)
    ordered = [*ruins_in(pieces), *others]
    for index, piece in enumerate(ordered):
        least = figure("ruin_gap" if piece.kind == RUIN else "terrain_gap")
        grid = Grid((0, 0), piece.angle)
        own = Box.at(grid.from_table(piece.centre), piece.width, piece.depth)
        close = []
        for other in ordered[:index]:
            # Most pairs are settled by their boxes, at a tenth of the cost.
            if own.gap(Box.around(map(grid.from_table, other.outline))) < least - TOLERANCE:
                between = gap(piece.outline, other.outline)
                joins = other.kind == STREET and piece.kind in MAY_TOUCH_A_STREET
                if between < least - TOLERANCE and not (joins and between <= TOLERANCE):
                    close.append((between, joins, other))
        if close:
            between, joins, other = min(close, key=lambda each: each[0])
            fault = f"is {_inches(between)} from" if between > TOLERANCE else "touches"
            kind = "Ruins keep" if piece.kind == RUIN else "Terrain keeps"
            yield _breach(
                "ruins-too-close" if piece.kind == RUIN else "terrain-too-close",
                f'{_called(piece)} {fault} {_called(other)}. {kind} {least}" apart'
                f"{', unless it joins or lies on a street (ruling)' if joins else ''}.",
                piece,
            )


def _each_piece(table: Size, pieces: Sequence[Piece]) -> Iterator[Problem]:
    for piece in pieces:
        over = max(max(-x, -y, x - table[0], y - table[1]) for x, y in piece.outline)
        if over > TOLERANCE:
            sentence = (
                f"{_called(piece)} reaches {_inches(over)} past the table's edge. Move it in."
            )
            yield _breach("off-the-table", sentence, piece)
        longer, size = max(piece.width, piece.depth), ruin_size(piece)
        if piece.kind == RUIN and longer > size.max_side:
            yield Problem(
                "oversize-ruin",
                Severity.WARNING,
                f"Ruin {piece.number} is {_inches(longer)} long, and the profiles stop at "
                f'{size.max_side}". It counts as a {size.name} (ruling).',
                piece.id,
            )


def _mission(brief: Brief, ruins: Sequence[Piece]) -> Iterator[Problem]:
    zone = zone_needing_a_ruin(brief)
    if zone and not any(contains(shape, ruin.centre) for shape in zone for ruin in ruins):
        yield _breach(
            "no-ruin-in-zone",
            "The Defender's zone has no ruin, so there is nothing to fight for. "
            "Put one there; a ruin counts if its centre is inside (ruling).",
        )
    if ruins and has_vital_ground(brief):
        yield Problem(
            "vital-ground-can-fall",
            Severity.ADVICE,
            f"Ruin {ruins[0].number} is the Vital Ground, with {ruin_size(ruins[0]).hull_points} "
            "Hull Points. Nobody scores it once it collapses (ruling), so whoever leads can "
            "gain by bringing it down.",
            ruins[0].id,
        )
