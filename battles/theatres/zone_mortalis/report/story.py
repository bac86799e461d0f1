"""Zone Mortalis's part of a battle report."""

from collections.abc import Iterator

from battles.play.game import LETTERS
from battles.reports.story import Force, Series, Size, Story
from battles.reports.telling import usual_facts
from battles.theatres.zone_mortalis.brief import Brief, SideBrief
from battles.theatres.zone_mortalis.play.game import Game
from battles.theatres.zone_mortalis.report import turns
from rulesdata.phrases import counted, listed
from rulesdata.zone_mortalis.pack import pack


def story_of(game: Game, box: Size) -> Story:
    a, b = game.brief.sides
    return Story(
        facts=tuple(_facts(game.brief)),
        forces=(_force(game, a), _force(game, b)),
        turns=game.played,
        series=tuple(_series(game)),
        scenes=tuple(turns.scenes(game, box)),
        key=turns.key(game, box[0]),
        board=turns.control(game),
    )


def _facts(brief: Brief) -> Iterator[tuple[str, str]]:
    if brief.mission:
        yield "Mission", pack().missions[brief.mission].name
    if brief.configuration:
        yield "Map", pack().configurations[brief.configuration].name
    yield from usual_facts(brief.points_limit, brief.date)


def _force(game: Game, side: SideBrief) -> Force:
    names, top = game.unit_names[side.letter], game.brief.top_side
    carriers = [
        f"{counted(models, 'model')} of {names[unit]}"
        for unit, models in side.breacher_charges
        if unit in names
    ]
    picks = (("Breacher Charges", listed(carriers) if carriers else ""), ("Waiver", side.waiver))
    zone = top and ("Top zone" if top == side.letter else "Bottom zone")
    return Force(zone, tuple((label, words) for label, words in picks if words))


def _series(game: Game) -> Iterator[Series]:
    held: dict[str, tuple[int, ...]] = {
        letter: (0, *(len(game.controls(turn, letter)) for turn in game.played))
        for letter in LETTERS
    }
    if any(map(any, held.values())):
        columns = ("Start", *(f"Turn {turn}" for turn in game.played))
        yield Series("Markers controlled", columns, held)
