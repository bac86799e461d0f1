"""Example battles: one in its set-up, and one in the middle of play."""

from battles.examples import WAIVER, has_example, open_example, tap
from battles.maps.laying import generate_for_battle
from battles.models import Mode, Seat
from battles.services.acting import Actor
from battles.services.sealing import commit_version
from battles.services.waivers import waive
from battles.theatres.zone_mortalis.services import KEEPER, BattleTerms
from battles.theatres.zone_mortalis.sheets.examples import example_sheets
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet

ORDER = 35
SETTING_UP = BattleTerms(mission="sector-sweep", name="Example: The dark sump")
PLAYING = BattleTerms(mission="terminal-control", top_side="A", name="Example: Data vault, turn 2")
TAPS = (
    "start",
    "interface:side=A,marker=1,result=passed interface:side=A,marker=2,result=passed "
    "door-check:side=A,door=6,to=closed,passed=true end-player-turn "
    "interface:side=B,marker=4,result=passed end-turn",
    "door-damage:side=A,door=11,left=1 interface:side=A,marker=1,result=passed",
)
"""By Battle Turn, from 0."""


def load(player: Player) -> None:
    if not has_example(player, "sump"):
        _lay_out(player, "sump", SETTING_UP)
    if not has_example(player, "vault"):
        actors = _lay_out(player, "vault", PLAYING)
        for actor in actors:
            _waive_any_breach(actor)
        for turn, taps in enumerate(TAPS):
            for written in taps.split():
                tap(actors[0], turn, written)


def sheets() -> dict[str, Sheet]:
    return example_sheets()


def _lay_out(player: Player, key: str, terms: BattleTerms) -> list[Actor]:
    actors = open_example(player, key, KEEPER, terms, Mode.SOLO)
    generate_for_battle(actor=actors[0], seed=key)
    return actors


def _waive_any_breach(actor: Actor) -> None:
    side = Seat.objects.select_related("side__battle").get(pk=actor.seat_id).side
    if view_of(side.battle).unwaived(side.letter):
        waive(actor=actor, seen=commit_version(side.battle, side), note=WAIVER)
