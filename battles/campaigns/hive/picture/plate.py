"""Puts the picture together. What no battle changes is drawn once and kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import combinations
from typing import NamedTuple

from battles.campaigns.hive.picture import legend, marks, pen, rooms, wastes
from battles.campaigns.hive.picture.hull import hull
from battles.campaigns.hive.picture.marks import Banner
from battles.campaigns.hive.shapes import HEIGHT, WIDTH, Shape, shared_wall
from battles.table.chance import Chance
from battles.table.svg import FONT, element


class Room(NamedTuple):
    """A district, which knows the others by id."""

    id: int
    name: str
    shape: Shape
    look: str
    neighbours: frozenset[int]
    above: int | None = None
    has_bonus: bool = False
    url: str = ""


class Moment(NamedTuple):
    """The war in one round, by district."""

    caption: str
    holders: Mapping[int, Banner | None]
    levels: Mapping[int, int]
    contested: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Plate:
    seed: str
    name: str
    campaign: str
    rooms: tuple[Room, ...]
    banners: tuple[Banner, ...]
    levels: tuple[str, ...]


def plate_svg(plate: Plate, moments: Mapping[int, Moment], shown: int) -> str:
    """Shows one round. The marks of the others are there but hidden, for a slider to reveal."""

    def changing(draw: Callable[[Moment], Iterable[str]]) -> Iterator[str]:
        rounds: dict[str, list[int]] = {}
        for number, moment in moments.items():
            for mark in filter(None, draw(moment)):
                rounds.setdefault(mark, []).append(number)
        for mark, numbers in rounds.items():
            hidden = "" if shown in numbers else ' display="none"'
            tag = f'<g data-rounds="{" ".join(map(str, numbers))}"{hidden}>'
            yield mark if len(numbers) == len(moments) else f"{tag}{mark}</g>"

    outlines = {room.id: rooms.outline(room.shape) for room in plate.rooms}
    backdrop, scenery = _unchanging(plate.seed, tuple((r.shape, r.look) for r in plate.rooms))
    pairs = [(a, b, b.id in a.neighbours) for a, b in combinations(plate.rooms, 2)]
    fronts = [(a.id, b.id, marks.front(a.shape, b.shape)) for a, b, joined in pairs if joined]
    passages, barriers = [], []
    for a, b, joined in pairs:
        wall = shared_wall(a.shape, b.shape)
        if joined and not wall:
            passages.append(marks.passage(a.shape.centre, b.shape.centre))
        elif wall and not joined:
            barriers.append(marks.barrier(*wall))
    shapes = {room.id: room.shape for room in plate.rooms}
    layers = [
        backdrop,
        *changing(lambda now: (marks.wash(outlines[key], now.holders[key]) for key in outlines)),
        scenery,
        *passages,
        *changing(lambda now: (mark for a, b, mark in fronts if _at_war(now, a, b))),
        *barriers,
        *(marks.shaft(r.shape, shapes[r.above]) for r in plate.rooms if r.above in shapes),
        *changing(
            lambda now: (
                marks.signs(r.shape, now.levels[r.id], r.has_bonus, r.id in now.contested)
                for r in plate.rooms
            )
        ),
        *changing(
            lambda now: (marks.nameplate(r.shape, r.name, now.holders[r.id]) for r in plate.rooms)
        ),
        *changing(lambda now: _panels(plate, now)),
        *legend.key(plate.levels, has_passages=bool(passages), has_barriers=bool(barriers)),
        *(_link(room) for room in plate.rooms if room.url),
    ]
    return element(
        "svg",
        "".join(layers),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="group" if any(room.url for room in plate.rooms) else "img",
        aria_label=f"A section through {plate.name}",
        font_family=FONT,
        font_weight="600",
    )


@lru_cache(maxsize=32)
def _unchanging(seed: str, looks: tuple[tuple[Shape, str], ...]) -> tuple[str, str]:
    """What lies behind the holders' colours, and what stands before them."""
    shapes = [shape for shape, _ in looks]
    backdrop = [
        pen.fill([pen.box(0, 0, WIDTH, HEIGHT)], pen.PAPER),
        *wastes.sky(Chance(f"sky {seed}")),
        *wastes.earth(Chance(f"earth {seed}"), shapes),
        *hull(Chance(f"hull {seed}"), shapes),
        legend.border(),
    ]
    return "".join(backdrop), rooms.interiors(seed, looks)


def _at_war(now: Moment, a: int, b: int) -> bool:
    ours, theirs = now.holders[a], now.holders[b]
    return ours is not None and theirs is not None and ours != theirs


def _panels(plate: Plate, now: Moment) -> Iterator[str]:
    held = Counter(now.holders.values())
    yield legend.cartouche(plate.name, plate.campaign, now.caption)
    yield legend.holdings(tuple((banner, held[banner]) for banner in (*plate.banners, None)))


def _link(room: Room) -> str:
    area = element(
        "path",
        element("title", escape(room.name)),
        d=pen.polygon(*rooms.outline(room.shape)),
        fill="none",
        pointer_events="all",
    )
    return element("a", area, href=room.url, aria_label=room.name)
