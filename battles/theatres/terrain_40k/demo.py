"""An example battle in the middle of play, and one of every sheet."""

from collections.abc import Iterator
from dataclasses import replace

from battles.examples import has_example, open_example, tap
from battles.freeplay.brief import Objective, SideBrief
from battles.freeplay.play import Scored
from battles.freeplay.terms import FreeTerms
from battles.maps.laying import generate_for_battle
from battles.models import Mode
from battles.play.game import Play
from battles.play.turns import EndTurn, Start
from battles.sheets.example_report import invented_report
from battles.theatres.terrain_40k.brief import TABLE, THEATRE, Brief
from battles.theatres.terrain_40k.sheets.catalogue import BINDER
from battles.theatres.terrain_40k.sheets.printer import furnished
from battles.theatres.terrain_40k.theatre import TERRAIN_40K
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet

ORDER = 38
KEY = "foundry"
"""The example's key, and its table's seed."""
CENTRE, RUINS = Objective("Hold the centre", 5), Objective("Hold a far ruin", 3)
TERMS = FreeTerms(table=TABLE, name="Example: Foundry yards, turn 2", objectives=(CENTRE, RUINS))
TAPS = (
    (
        "start",
        "name-unit:side=A,name=Example scouts",
        "name-unit:side=A,name=Example tank,keyword=VEHICLE",
        "name-unit:side=B,name=Example riflemen",
    ),
    (
        "shot:side=B,unit=typed:example riflemen,during=B",
        f"vp:side=B,reason={CENTRE.name},vp={CENTRE.vp}",
        "end-turn",
    ),
    (f"vp:side=A,reason={RUINS.name},vp={RUINS.vp}",),
)
"""By turn, from 0."""
HELD = (("B", ""), ("B", "A"), ("A", "A"), ("A", "B"), ("A", "B"))
"""For the report: who scored each of the two objectives, turn by turn."""


def load(player: Player) -> None:
    if has_example(player, KEY):
        return
    # The example rosters belong to another game, so the units are named in play.
    host, _ = open_example(player, KEY, TERRAIN_40K.terms, TERMS, Mode.SOLO, with_armies=False)
    generate_for_battle(actor=host, seed=KEY)
    for turn, taps in enumerate(TAPS):
        for written in taps:
            tap(host, turn, written)


def sheets() -> dict[str, Sheet]:
    brief = replace(
        furnished(Brief(), KEY),
        title="Example battle: the Foundry Yards",
        objectives=TERMS.objectives,
        sides=(SideBrief("A", "Example Player A"), SideBrief("B", "Example Player B")),
    )
    made = {offer.slug: BINDER.build(offer.slug, shared=brief) for offer in BINDER.parts}
    made["report"] = invented_report(
        TERRAIN_40K, brief, _plays(brief), title=brief.title, table=brief.table
    )
    return {f"{THEATRE}-{kind}": sheet for kind, sheet in made.items()}


def _plays(brief: Brief) -> Iterator[Play]:
    yield Start().completed(brief)
    for turn, holders in enumerate(HELD, 1):
        for side, each in zip(holders, brief.objectives, strict=True):
            if side:
                yield Scored.model_validate(
                    {"turn": turn, "side": side, "reason": each.name, "vp": each.vp}
                )
        yield EndTurn(turn=turn)
