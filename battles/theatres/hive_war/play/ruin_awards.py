"""The four missions that are scored on ruins."""

from collections.abc import Callable, Iterator

from battles.play.game import LETTERS
from battles.score import ScoreLine
from battles.table.geometry import contains
from battles.theatres.hive_war.deployment import zones_of
from battles.theatres.hive_war.play.claims import InZone
from battles.theatres.hive_war.play.game import Game, Ruin
from battles.theatres.hive_war.play.turns import Start
from battles.theatres.hive_war.terrain import VITAL_GROUND
from rulesdata.hive_war.schema import Award
from rulesdata.phrases import listed

Earned = tuple[int, str]
"""How many times a side earns an award, and why."""


def counts(game: Game, ruin: Ruin) -> bool:
    return ruin.collapsed_in is None or game.brief.switches.collapsed_ruins_score


def defender_zone(game: Game, turn: int) -> set[int]:
    """Those ticked at the start, and fallen buildings whose centre is there, unless overruled."""
    start = game.last(Start)
    zone = set(start.defender_ruins if start else ())
    later = {r.piece: n for n, r in game.history[turn].items() if n not in game.history[0]}
    if pieces := [piece for piece in game.brief.pieces if piece.id in later]:
        shapes = next(each.shapes for each in zones_of(game.brief) if each.role == "defender")
        zone |= {later[p.id] for p in pieces if any(contains(s, p.centre) for s in shapes)}
    for word in game.every(InZone):
        if word.turn <= turn:
            (zone.add if word.inside else zone.discard)(word.ruin)
    return zone


def lines(game: Game, turn: int, *, at_end: bool = False) -> Iterator[ScoreLine]:
    """What the ruins, as that turn left them, are worth for the turn or for the battle's end."""
    ruins = [ruin for ruin in game.history[turn].values() if counts(game, ruin)]
    if game.mission.slug == "desperate-defence":
        zone = defender_zone(game, turn)
        ruins = [ruin for ruin in ruins if ruin.number in zone]
    for award in game.mission.awards:
        if award.slug not in EARNED or (award.when == "end") != at_end or turn < award.from_turn:
            continue
        for letter in LETTERS:
            if award.role in (None, game.brief.side(letter).role):
                times, reason = EARNED[award.slug](award, ruins, letter)
                if times:
                    yield ScoreLine(letter, None if at_end else turn, times * _vp(award), reason)


def _vp(award: Award) -> int:
    return award.vp or 0


def _held(ruins: list[Ruin], letter: str) -> list[Ruin]:
    return [ruin for ruin in ruins if ruin.holder == letter]


def _enemy(letter: str) -> str:
    return LETTERS[letter == "A"]


def _named(ruins: list[Ruin]) -> str:
    return f"Ruin{'s' if len(ruins) > 1 else ''} {listed(str(ruin.number) for ruin in ruins)}"


def _most(award: Award, ruins: list[Ruin], letter: str) -> Earned:
    own, enemy = len(_held(ruins, letter)), len(_held(ruins, _enemy(letter)))
    return own > enemy, f"{award.label}, {own} to {enemy}"


def _vital_ground(award: Award, ruins: list[Ruin], letter: str) -> Earned:
    return any(ruin.number == VITAL_GROUND for ruin in _held(ruins, letter)), award.label


def _each(award: Award, ruins: list[Ruin], letter: str) -> Earned:
    held = _held(ruins, letter)
    return len(held), f"{_named(held)} Occupied"


def _over_half(award: Award, ruins: list[Ruin], letter: str) -> Earned:
    held = len(_held(ruins, letter))
    return 2 * held > len(ruins), f"{award.label}, {held} of {len(ruins)}"


def _all(award: Award, ruins: list[Ruin], letter: str) -> Earned:
    return 0 < len(ruins) == len(_held(ruins, letter)), award.label


def _denied(award: Award, ruins: list[Ruin], letter: str) -> Earned:
    denied = [ruin for ruin in ruins if ruin.holder != _enemy(letter)]
    return len(denied), f"{_named(denied)} denied to the Attacker"


EARNED: dict[str, Callable[[Award, list[Ruin], str], Earned]] = {
    "most-ruins": _most,
    "most-ruins-at-end": _most,
    "vital-ground": _vital_ground,
    "vital-ground-at-end": _vital_ground,
    "each-ruin": _each,
    "over-half": _over_half,
    "more-ruins": _most,
    "ruin-taken": _each,
    "all-taken": _all,
    "ruin-denied": _denied,
}
