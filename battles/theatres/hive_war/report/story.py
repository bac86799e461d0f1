"""Hive War's part of a battle report."""

from collections.abc import Iterator

from battles.play.game import LETTERS
from battles.reports.story import Force, Secret, Series, Size, Story
from battles.reports.telling import usual_facts
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.markers.kinds import is_secret
from battles.theatres.hive_war.markers.listing import placements
from battles.theatres.hive_war.play.effects import as_played
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.unit_awards import units_out
from battles.theatres.hive_war.play.units import GAUNTLET
from battles.theatres.hive_war.report import turns
from battles.theatres.hive_war.sheets.sides import carrier, pick_name
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.pack import pack
from rulesdata.phrases import listed


def story_of(game: Game, box: Size, *, is_closed: bool) -> Story:
    brief = game.brief
    played = game.played
    secrets = (secret for side in brief.sides for secret in _secrets(game, side))
    return Story(
        facts=tuple(_facts(brief)),
        forces=(_force(brief.sides[0]), _force(brief.sides[1])),
        turns=played,
        series=tuple(_series(game, played)),
        scenes=tuple(turns.scenes(game, played, box)),
        key=turns.key(game, box[0]) if brief.pieces else "",
        board=None if brief.pieces else turns.board(game, played),
        secrets=tuple(secrets) if is_closed else (),
    )


def _facts(brief: Brief) -> Iterator[tuple[str, str]]:
    if brief.mission:
        yield "Mission", pack().missions[brief.mission].name
    if brief.density:
        yield "Density", pack().densities[brief.density].name
    yield from usual_facts(brief.points_limit, brief.date, brief.table)


def _force(side: SideBrief) -> Force:
    picks = [
        (label, "sealed" if held is None else listed(pick_name(p, side) for p in held) or "none")
        for label, held in (("Assets", side.assets), ("Stratagems", side.stratagems))
    ]
    if side.waiver:
        picks.append(("Waiver", side.waiver))
    return Force((side.role or "").title(), tuple(picks))


def _series(game: Game, played: tuple[int, ...]) -> Iterator[Series]:
    columns, moments = ("Start", *(f"Turn {turn}" for turn in played)), (0, *played)
    if played and game.brief.mission == GAUNTLET:
        out = tuple(units_out(game, turn) for turn in moments)
        attacker = game.side_in_role("attacker") or "A"
        yield Series("Units out by the Exit edge", columns, {attacker: out})
    held: dict[str, tuple[int, ...]] = {
        letter: tuple(turns.held_by(game, letter, turn) for turn in moments) for letter in LETTERS
    }
    if any(map(any, held.values())):
        yield Series("Ruins Occupied", columns, held)


def _secrets(game: Game, side: SideBrief) -> Iterator[Secret]:
    """Whatever began as a secret, whether or not play went on to show it."""
    # A secret that was kept on paper is known only from the turn in which it was revealed.
    sources = [game.brief, *(as_played(game, turn) for turn in game.history)]
    listings = [placements(brief, brief.side(side.letter)) for brief in sources]
    for pick in side.loadout.picks:
        name = choice_of(pick.slug).name
        if is_secret(pick):
            found = (
                [row for row in rows if row.pick == pick.id and row.where] for rows in listings
            )
            for row in max(found, key=len):
                label = f"{row.name} ({row.code})" if game.brief.pieces else row.name
                yield Secret(side.letter, label, f"{row.where.rstrip('.')}.")
        elif unit := carrier(side, pick):
            yield Secret(side.letter, name, f"Carried by {unit}.")
