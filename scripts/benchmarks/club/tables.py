"""The club night's battles and rosters, set up through the services."""

import itertools
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from battles.examples import WAIVER, open_example
from battles.maps.laying import generate_for_battle
from battles.models import Battle, Mode
from battles.services.acting import Actor
from battles.services.play import record
from battles.services.sealing import commit_version
from battles.services.waivers import waive
from battles.theatres.fortifications import demo as fortifications
from battles.theatres.hive_war import demo as hive_war
from battles.theatres.hostile_battlefields import demo as hostile_battlefields
from battles.theatres.terrain_40k import demo as terrain
from battles.theatres.terrain_40k.theatre import TERRAIN_40K
from battles.theatres.zone_mortalis import demo as zone_mortalis
from battles.visibility import view_of
from benchmarks.builder import DATA
from hivewar_site.accounts.models import Player
from rosters.armydata.services import install
from rosters.builder.example import built_example
from rosters.files import read_source
from rosters.models import Roster
from rosters.services import create_roster
from rosters.source.document import Source

OTHER_THEATRES = {
    2: "zone-mortalis",
    4: "terrain-40k",
    7: "fortifications",
    9: "zone-mortalis",
    12: "hostile-battlefields",
    17: "zone-mortalis",
}
"""By table, in every twenty. The other fourteen play Hive War."""
MISSIONS = [example for example in hive_war.EXAMPLES if example.committed == "AB"]


def army(roster_file: Path | None) -> Source:
    """The real roster, on the real army data where there is a corpus; else the example army."""
    if roster_file is None:
        return built_example()
    source = read_source(roster_file.read_bytes(), roster_file.name)
    corpus = os.environ.get("HIVEWAR_CORPUS")
    return replace(source, data_set=install(Path(corpus, DATA)).digest) if corpus else source


def roster_for(owner: Player, source: Source) -> Roster:
    """Named for its owner, so that no two rosters share a sheet."""
    details = replace(source.details, name=f"The army of {owner.name}")
    return create_roster(owner=owner, source=replace(source, details=details))


def battle_under_way(table: int, players: Sequence[Player], source: Source, taps: int) -> Battle:
    """Opened as the demo's are, by one player, who then gives side B to the other."""
    host, guest = players
    rosters = [roster_for(player, source) for player in players]
    rosters[1].owner = host
    rosters[1].save()
    _open(OTHER_THEATRES.get(table % 20, "hive-war"), table, host, rosters)
    Roster.objects.filter(pk=rosters[1].pk).update(owner=guest)

    battle = Battle.objects.filter(host=host).latest("pk")
    seat = battle.seats.get(side__letter="B")
    stand_in, seat.player, seat.keeper = seat.player, guest, None
    seat.save()
    battle.events.filter(actor=stand_in).update(actor=guest)
    stand_in.delete()
    battle.mode, battle.example, battle.name = Mode.LINKED, "", f"Table {table + 1}"
    battle.terms_version += 1
    battle.save()

    actors, view = actors_of(battle), view_of(battle)
    if not view.game.started:
        defended = {"defender_ruins": range(1, 9)} if view.mission == "desperate-defence" else {}
        view = record(actor=actors[0], kind="start", fields=defended)
    for number, (kind, fields) in zip(range(taps), _scoring(battle.theatre), strict=False):
        record(actor=actors[number % 2], kind=kind, fields={"turn": view.game.turn, **fields})
    battle.refresh_from_db()
    return battle


def actors_of(battle: Battle) -> list[Actor]:
    return [Actor(battle.pk, seat.player, seat.pk) for seat in battle.seats.all()]


def _open(theatre: str, table: int, host: Player, rosters: list[Roster]) -> None:
    seed = f"table-{table}"
    match theatre:
        case "hive-war":
            example = replace(MISSIONS[table % len(MISSIONS)], key=seed, turns=())
            hive_war.set_up(host, example, rosters)
        case "zone-mortalis":
            keeper, terms = zone_mortalis.KEEPER, zone_mortalis.PLAYING
            actors = open_example(host, seed, keeper, terms, Mode.SOLO, rosters)
            generate_for_battle(actor=actors[0], seed=seed)
            for actor, letter in zip(actors, "AB", strict=True):
                battle = Battle.objects.get(pk=actor.battle_id)
                if view_of(battle).unwaived(letter):
                    seen = commit_version(battle, battle.sides.get(letter=letter))
                    waive(actor=actor, seen=seen, note=WAIVER)
        case "terrain-40k":
            keeper = TERRAIN_40K.terms
            actors = open_example(host, seed, keeper, terrain.TERMS, Mode.SOLO, rosters)
            generate_for_battle(actor=actors[0], seed=seed)
        case "fortifications":
            fortifications.load(host)
        case "hostile-battlefields":
            hostile_battlefields.load(host)


def _scoring(theatre: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Without end, taps that each change the score."""
    if theatre == "hive-war":
        holders = itertools.product(("A", "contested", "B"), range(1, 4))
        return itertools.cycle(("occupy", {"ruin": n, "holder": who}) for who, n in holders)
    if theatre == "zone-mortalis":
        held = itertools.product((True, False), range(1, 6))
        return itertools.cycle(("control", {"side": "A", "marker": n, "held": h}) for h, n in held)
    scores = itertools.product((1, 2, 3), "AB")
    return itertools.cycle(("vp", {"side": s, "reason": "Kills", "vp": vp}) for vp, s in scores)
