"""Example battles at four stages, played through the same services as real ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.examples import WAIVER, has_example, open_example
from battles.models import Battle, Mode, Seat
from battles.services import results, sealing
from battles.services.acting import Actor
from battles.theatres.hive_war.demo_table import lay_out, play_turns
from battles.theatres.hive_war.services.picks import change_picks
from battles.theatres.hive_war.services.terms import KEEPER, BattleTerms
from battles.theatres.hive_war.sheets.examples import example_sheets
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.sheet import Sheet
from hivewar_site.tokens import new_token
from rosters.models import Roster
from rulesdata.army import Army
from rulesdata.hive_war.edits import Add, apply_edit
from rulesdata.hive_war.loadout import Loadout, Terms

ORDER = 30


@dataclass(frozen=True)
class Example:
    key: str
    terms: BattleTerms
    mode: Mode
    picks: tuple[str, str]
    """Each side's slugs, with a turret's weapon after a colon."""
    committed: str = ""
    turns: tuple[str, ...] = ()
    """As `demo_table.play_turns` reads them."""


READY = Example(
    "ready",
    BattleTerms(
        mission="desperate-defence",
        density="inferno",
        attacker="B",
        points_limit=1500,
        name="Example: The last pump house",
    ),
    Mode.SOLO,
    (
        "automated-turret:lascannon structural-charges "
        "medicae-station booby-traps rappelling-lines",
        "disruption-emitter vox-relay-station sewer-access-point "
        "preliminary-bombardment combat-engineers sewer-rats",
    ),
    committed="AB",
)
EXAMPLES = (
    Example(
        "finished",
        BattleTerms(
            mission="total-domination",
            density="ash",
            points_limit=1500,
            name="Example: Dust over the tram yards",
        ),
        Mode.SOLO,
        (
            "vox-relay-station vantage-point command-bunker",
            "ammo-cache collapsed-sector demolition",
        ),
        committed="AB",
        turns=(
            "-AB end-turn",
            "XAB secondary:side=B,objective=slay-the-warlord end-turn",
            "AAB damage:ruin=3,lost=4 end-turn",
            "AAX end-turn length-roll:dice=2 more-standing:side=B",
        ),
    ),
    Example(
        "playing",
        BattleTerms(
            mission="street-by-street",
            density="rubble",
            points_limit=1500,
            name="Example: Lantern Row, turn 3",
        ),
        Mode.SOLO,
        (
            "vox-relay-station ammo-cache vantage-point observation-spire demolition",
            "snipers-nest sewer-access-point forward-ammunition-drop booby-traps wrecking-crew",
        ),
        committed="AB",
        turns=("-AB-- end-turn", "AABXX damage:ruin=1,lost=2 end-turn", "AAB-B collapse:ruin=4"),
    ),
    READY,
    Example(
        "choosing",
        BattleTerms(
            mission="the-vital-ground",
            density="rubble",
            points_limit=1500,
            name="Example: Your move",
        ),
        Mode.SHARED,
        ("", "snipers-nest ammo-cache vantage-point sacred-ground booby-traps"),
        committed="B",
    ),
)


def load(player: Player) -> None:
    for example in EXAMPLES:
        if not has_example(player, example.key):
            set_up(player, example)


def sheets() -> dict[str, Sheet]:
    return example_sheets()


def set_up(player: Player, example: Example, rosters: Sequence[Roster] = ()) -> None:
    actors = open_example(player, example.key, KEEPER, example.terms, example.mode, rosters)
    host = actors[0]
    for actor, picks in zip(actors, example.picks, strict=True):
        _pick(actor, picks.split())
        side = Seat.objects.select_related("side__battle").get(pk=actor.seat_id).side
        if side.letter in example.committed:
            seen = sealing.commit_version(side.battle, side)
            sealing.commit(actor=actor, seen=seen, waiver=WAIVER)
    if example.committed == "AB":
        lay_out(actors, seed=example.key)
    if example.turns:
        play_turns(host, example.turns)
        view = view_of(Battle.objects.get(pk=host.battle_id))
        if view.theatre.score(view).winner:
            results.report_tracked_result(actor=host, seen=len(view.entries))


def _pick(actor: Actor, names: list[str]) -> None:
    def add_all(loadout: Loadout, terms: Terms, army: Army | None) -> Loadout:
        for name in names:
            slug, _, weapon = name.partition(":")
            loadout = apply_edit(loadout, Add(new_token(), slug, weapon), terms, army)
        return loadout

    change_picks(actor=actor, change=add_all)
