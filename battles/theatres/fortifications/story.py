"""What the report tells of the defences: what was built, what fell, and what lay hidden."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from battles.freeplay.story import story_of
from battles.reports.story import Force, Scene, Secret, Series, Size, Story
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.map.drawing import key_svg
from battles.theatres.fortifications.picture import table_drawn
from battles.theatres.fortifications.play import bunkers, wire
from battles.theatres.fortifications.play.doorways import doors_of
from battles.theatres.fortifications.play.game import Game
from battles.theatres.fortifications.play.works import Works, fittings
from rulesdata.fortifications.structures import CONCEALED, FACTIONS


def story(game: Game, brief: Brief, box: Size, *, is_settled: bool) -> Story:
    """Only a settled battle tells of bunkers that nobody found."""
    plain = story_of(game)
    moments = [Works.after(game, turn) for turn in (0, *game.played)]
    a, b = (_force(brief, s.letter, f) for s, f in zip(brief.sides, plain.forces, strict=True))
    return replace(
        plain,
        forces=(a, b),
        series=tuple(_standing(brief, moments)),
        scenes=tuple(_scenes(game, moments, box)),
        key=key_svg(brief.pieces, box[0]),
        secrets=tuple(_secrets(game, brief)) if is_settled else (),
    )


def _force(brief: Brief, letter: str, plain: Force) -> Force:
    picks = (
        ("Faction", FACTIONS.get(brief.faction(letter), "")),
        ("Defences", ", ".join(each.title for each in brief.structures_of(letter))),
    )
    return replace(plain, picks=(*(each for each in picks if each[1]), *plain.picks))


def _standing(brief: Brief, moments: list[Works]) -> Iterator[Series]:
    values = {
        side.letter: tuple(sum(w.overall(each) != "destroyed" for each in own) for w in moments)
        for side in brief.sides
        if (own := brief.structures_of(side.letter))
    }
    if values and len(moments) > 1:
        columns = ("Start", *(f"Turn {each.turn}" for each in moments[1:]))
        yield Series("Defences standing", columns, values)


def _scenes(game: Game, moments: list[Works], box: Size) -> Iterator[Scene]:
    brief = game.brief

    def drawn(works: Works) -> str:
        return table_drawn(brief, box, works.destroyed()) if brief.pieces else ""

    if brief.pieces:
        yield Scene("As built", drawn(moments[0]))
    for before, after in pairwise(moments):
        if changes := tuple(_changes(game, before, after)):
            yield Scene(f"After turn {after.turn}", drawn(after), changes)


def _changes(game: Game, before: Works, after: Works) -> Iterator[str]:
    for each in game.brief.structures:
        reveal = bunkers.reveal_of(game, each, after.turn)
        if reveal and reveal.turn == after.turn:
            held = bunkers.contents(reveal.bunkers, reveal.occupants, reveal.models)
            yield f"{each.title} hid {held}."
        for hit in after.damage_to(each):
            if hit.turn == after.turn:
                yield f"{each.title}: {hit.result.removesuffix('.')}."
        for part in (*after.parts(each), *fittings(each)):
            if after.condition(each, part) == "destroyed" != before.condition(each, part):
                yield f"{each.title}{f' ({part.lower()})' if part else ''} was destroyed."
    for door in doors_of(game.brief.structures).values():
        is_blown = after.position(door) == "destroyed" != before.position(door)
        if is_blown and not after.has_lost(door):
            yield f"{door.title[0].upper()}{door.title[1:]} was destroyed."
    held_before = {test.who for test in wire.caught(game, before.turn)}
    for test in wire.caught(game, after.turn):
        if test.who not in held_before:
            yield f"{test.model} of side {test.side} was caught in wire."


def _secrets(game: Game, brief: Brief) -> Iterator[Secret]:
    for marker in (each for each in brief.structures if each.kind == CONCEALED):
        reveal = bunkers.reveal_of(game, marker, game.turn)
        if held := reveal or bunkers.record_of(brief, marker):
            fate = f"Revealed in turn {reveal.turn}." if reveal else "Never revealed."
            words = bunkers.contents(held.bunkers, held.occupants, held.models)
            yield Secret(marker.side, marker.title, f"{words}. {fate}")
