"""The odds that need no figures from the player, as rows for the Attack page and the sheet."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rulesdata.dice import chance
from rulesdata.fortifications import odds
from rulesdata.fortifications.pack import figure

MOVES = (3, 4, 5, 6)


class OddsTable(NamedTuple):
    name: str
    rule: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def _under(roll: int) -> str:
    faces = f"1–{roll}" if roll > 1 else "1"
    return f"{faces} ({odds.at_most(roll)})" if roll else "Never"


def _over(roll: int) -> tuple[str, str]:
    return f"{roll}+" if roll < 6 else "6", str(chance(roll))


def _inches(distance: Fraction) -> str:
    return f'{float(distance):g}"'


@cache
def odds_tables() -> tuple[OddsTable, ...]:
    initiatives = {n: str(n) for n in range(1, 5)} | {5: "5 or more"}
    finding = (
        (label, _under(odds.finds_on(n)), _under(odds.finds_on(n, ran=True)))
        for n, label in initiatives.items()
    )
    escaping = (
        (label, _under(odds.escapes_on(n)), _under(odds.escapes_on(n, wholly=True)))
        for n, label in initiatives.items()
    )
    singles = (
        ("A vehicle tears up wire", *_over(odds.tears_on())),
        ("The same, with a ram or blade", *_over(odds.tears_on(ram=True))),
        ("Flame catches an occupant", *_over(figure("flamers", "caught"))),
        ("Gas reaches an occupant", *_over(figure("gas", "caught"))),
        ("A Distort Cannon catches it", *_over(figure("distort-cannon", "caught"))),
        ("A blast over a trench hits", *_over(figure("trench", "blast"))),
        ("An autofire weapon hits", *_over(figure("autofire", "hit"))),
        ("A wraith tower nullifies", *_over(figure("wraith-tower", "nullify"))),
    )
    most = figure("autofire", "most")
    hits = odds.autofire_hits(most, 0)
    volley = ((str(n), str(hits[n]), str(sum(hits[n:]))) for n in range(1, most + 1))
    moves = (
        (label, *(_inches(odds.move_left(move, crossing)) for move in MOVES))
        for crossing, label in odds.CROSSINGS.items()
    )
    head = ("Movement", *(f'{move}"' for move in MOVES))
    return (
        OddsTable(
            "Finding concealed bunkers",
            "finding-bunkers",
            ("Initiative", "Finds on", "If it Ran"),
            tuple(finding),
        ),
        OddsTable(
            "Escaping razorwire",
            "caught-in-wire",
            ("Initiative", "Free on", "If wholly in"),
            tuple(escaping),
        ),
        OddsTable(
            "Tearing wire and other rolls", "clearing-wire", ("Roll", "D6", "Chance"), singles
        ),
        OddsTable(
            f"Autofire, with {most} weapons",
            "autofire",
            ("Hits", "Exactly", "At least"),
            tuple(volley),
        ),
        OddsTable("How far a model gets", "field-defences", head, tuple(moves)),
    )
