"""A map campaign of any length. Its first round is really played, and the rest are copies."""

import copy
import random
from typing import Any

from django.db import models

from battles.campaigns.models import Campaign, Entrant, Fixture, Round
from battles.campaigns.opening.services import battle_for
from battles.campaigns.pairing.services import pair_round
from battles.campaigns.results.services import enter_result
from battles.campaigns.running.services import add_named, create_campaign
from battles.campaigns.writing import organising
from battles.models import Battle, Result, Seat, Side
from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token


def season(organiser: Player, players: int, battles: int) -> Campaign:
    """Everyone plays once a round. It ends with one more round, which is not yet paired."""
    campaign = create_campaign(organiser=organiser, name="Long war", plays=True, seed="bench")
    with organising(campaign, organiser) as writer:
        factions = list(campaign.factions.all())
        for number in range(1, players):
            add_named(writer, f"Example {number}", factions[number % 2])
        campaign.rounds.filter(number__gt=1).delete()
        first = pair_round(writer, campaign.rounds.get(), seed="bench")
        for fixture in first:
            battle_for(writer, fixture, set_up=False)
            enter_result(writer, fixture, "AB"[fixture.table % 2], (7, 7))
        _repeat(campaign, first, battles - len(first))
    return campaign


def _repeat(campaign: Campaign, first: list[Fixture], more: int) -> None:
    chance, members = random.Random(1), list(campaign.members.all())
    patterns = [(fixture, _theatre_rows(fixture.battle)) for fixture in first if fixture.battle]
    districts = list(campaign.districts.all())
    rows: list[Any] = []
    for index in range(more):
        if (table := index % len(first)) == 0:
            round = Round.objects.create(campaign=campaign, number=2 + index // len(first))
            chance.shuffle(members)
        fixture, own_rows = patterns[table]
        battle = _copy(fixture.battle, public_id=new_token(), watch_token=new_token())
        district = chance.choice([each for each in districts if each.theatre == fixture.theatre])
        made = _copy(fixture, public_id=new_token(), round=round, battle=battle, district=district)
        sides = {letter: Side(battle=battle, letter=letter) for letter in "AB"}
        rows += [battle, *sides.values(), made]
        for letter, member in zip("AB", members[2 * table :], strict=False):
            rows += [
                Seat(battle=battle, side=sides[letter], player_id=member.player_id),
                Entrant(fixture=made, letter=letter, member=member, faction_id=member.faction_id),
            ]
        rows += [_copy(row, battle=battle) for row in own_rows]
        winner = chance.choice(("A", "B", "A", "B", "draw"))
        rows.append(
            Result(
                battle=battle,
                winner=winner,
                score_a=7,
                score_b=7,
                reported_by="A",
                status="confirmed",
            )
        )
    for model in dict.fromkeys(map(type, rows)):
        model.objects.bulk_create(row for row in rows if type(row) is model)
    campaign.rounds.create(number=campaign.rounds.count() + 1)


def _theatre_rows(battle: Battle) -> list[models.Model]:
    """The terms that its theatre keeps beside a battle, such as the density."""
    return [
        row
        for relation in Battle._meta.related_objects
        if relation.one_to_one
        for row in relation.field.model._base_manager.filter(battle=battle)
    ]


def _copy(row: Any, **changes: Any) -> Any:
    made = copy.copy(row)
    made.pk, made._state.adding = None, True
    for name, value in changes.items():
        setattr(made, name, value)
    return made
