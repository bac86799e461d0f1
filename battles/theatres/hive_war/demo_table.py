"""The table of an example battle: its city, its markers and its turns."""

import random
from collections.abc import Sequence

from battles.models import Battle
from battles.services.acting import Actor
from battles.services.play import record
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city_tools.services import generate_for_battle
from battles.theatres.hive_war.markers import rules, services
from battles.theatres.hive_war.markers.areas import boxes
from battles.theatres.hive_war.markers.kinds import Siting, sitings
from battles.visibility import view_of

HOLDERS = {"A": "A", "B": "B", "X": "contested", "-": "empty"}


def lay_out(actors: Sequence[Actor], seed: str) -> None:
    """A city, and every target and marker somewhere that its rule allows."""
    generate_for_battle(actor=actors[0], seed=seed)
    dice = random.Random(seed)
    for actor, letter in zip(actors, "AB", strict=True):
        for siting in sitings(_brief(actor, letter).side(letter)):
            if siting.placement.die:
                services.roll_count(actor=actor, pick_id=siting.pick.id, die=1)
            _site(actor, letter, siting.pick.id, dice)


def play_turns(actor: Actor, turns: Sequence[str]) -> None:
    """Each turn is a letter for every ruin, then any other taps as `kind:field=value,…`."""
    record(actor=actor, kind="start", fields={})
    for turn, line in enumerate(turns, start=1):
        holders, *taps = line.split()
        for ruin, letter in enumerate(holders, start=1):
            fields = {"turn": turn, "ruin": ruin, "holder": HOLDERS[letter]}
            record(actor=actor, kind="occupy", fields=fields)
        for tap in taps:
            kind, _, pairs = tap.partition(":")
            given = dict(pair.split("=") for pair in pairs.split(",") if pair)
            dice = {"dice": [given.pop("dice")]} if "dice" in given else {}
            record(actor=actor, kind=kind, fields={"turn": turn, **given, **dice})


def _brief(actor: Actor, letter: str) -> Brief:
    brief: Brief = view_of(Battle.objects.get(pk=actor.battle_id), [letter]).details
    return brief


def _site(actor: Actor, letter: str, pick_id: str, dice: random.Random) -> None:
    def current() -> tuple[Brief, Siting]:
        brief = _brief(actor, letter)
        return brief, next(s for s in sitings(brief.side(letter)) if s.pick.id == pick_id)

    brief, siting = current()
    if siting.names_ruins:
        legal = rules.legal_ruins(brief, brief.side(letter), siting)
        services.aim_pick(actor=actor, pick_id=pick_id, ruins=[dice.choice(legal).number])
        return
    for index in siting.slots:
        brief, siting = current()
        area = rules.legal_area(brief, brief.side(letter), siting, index)
        wide = [box for box in boxes(area, brief.table) if box[2] - box[0] > 2]
        if wide:
            left, top, right, bottom = dice.choice(wide)
            x, y = (left + right) / 2, (top + bottom) / 2
            services.place_marker(actor=actor, pick_id=pick_id, index=index, x=x, y=y)
