"""Whatever is done to results, the war equals a replay that shares no code with it."""

import datetime
import random
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import pytest
from django.db import connection
from django.utils import timezone

from battles.campaigns.ledger import war_of
from battles.campaigns.opening.grounds import ground_of
from battles.campaigns.opening.services import battle_for
from battles.campaigns.results import services
from battles.campaigns.results.stakes import ruins_at
from battles.campaigns.results.tables import table_of
from battles.campaigns.rules.standings import member_standings
from battles.campaigns.writing import organising, taking_part
from battles.models import Battle, Result
from battles.services import results
from battles.theatres.hive_war.models import Setup
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused
from tests.campaigns.club import campaign_of, table
from tests.campaigns.night import district


@dataclass
class Game:
    """What the rules say of one table, kept on paper beside the database."""

    fixture: object
    sides: dict
    stands: tuple | None = None
    before_void: tuple | None = None
    report: tuple | None = None
    reporter: str = ""
    is_disputed: bool = False
    is_ruled: bool = False

    def settle(self, result):
        if result[0] == "void":
            self.before_void = self.stands
        self.stands, self.report = result, None


def replay(games, members, districts):
    points, wins, met = Counter(), Counter(), {each.pk: [] for each in members}
    factions = Counter()
    holders = {each.pk: each.first_holder_id for each in districts}
    fallen = {each.pk: set() for each in districts}
    for game in sorted(games, key=lambda game: (game.fixture.round.number, game.fixture.pk)):
        if game.stands is None or game.stands[0] == "void":
            continue
        winner, ruins = game.stands
        fallen[game.fixture.district_id] |= set(ruins)
        banner = {
            letter: side[0].faction_id if len({m.faction_id for m in side}) == 1 else None
            for letter, side in game.sides.items()
        }
        for us, them in ("AB", "BA"):
            gain = 3 if winner == us else 1 if winner == "draw" else 0
            for member in game.sides[us]:
                points[member.pk] += gain
                wins[member.pk] += winner == us
                met[member.pk] += [each.pk for each in game.sides[them]]
            if banner["A"] != banner["B"]:
                factions[banner[us]] += gain
                if winner == us:
                    holders[game.fixture.district_id] = banner[us]
    figures = {key: (points[key], wins[key], sum(points[o] for o in met[key])) for key in met}
    ranks = {key: 1 + sum(o > own for o in figures.values()) for key, own in figures.items()}
    return {key: (ranks[key], figures[key]) for key in met}, +factions, holders, fallen


def observed(campaign):
    war = war_of(campaign)
    return (
        {each.id: (each.rank, each.figures) for each in member_standings(war)},
        +Counter({key: each.points for key, each in war.factions.items()}),
        {key: ground.holder for key, ground in war.districts.items()},
        {key: ground.fallen for key, ground in war.districts.items()},
    )


def as_played(fixture):
    battle = Battle.objects.get(pk=table_of(fixture).fixture.battle_id)
    density = Setup.objects.filter(battle=battle).values_list("density", flat=True).first()
    return battle.points_limit, density, battle.part_of, view_of(battle).pieces


def step(dice, campaign, organiser, game):
    """One random act, which the site must allow exactly when the rules do."""
    now, letter = table_of(game.fixture), dice.choice("AB")
    ruins = list(ruins_at(now).titles)
    said = (dice.choice(("A", "B", "draw")), dice.sample(ruins, min(len(ruins), dice.randrange(3))))
    act = dice.choice(
        ["report"] * 5 + ["confirm"] * 4 + ["dispute", "wait", "give", "void", "reinstate"]
    )
    is_void = game.stands is not None and game.stands[0] == "void"
    may_answer = game.report is not None and letter != game.reporter
    allowed = {
        "report": not game.is_ruled,
        "confirm": may_answer,
        "dispute": may_answer,
        "void": bool(game.stands or game.report) and not is_void,
        "reinstate": is_void and game.before_void is not None,
    }.get(act, True)
    by_organiser = act in ("give", "void", "reinstate")
    player = organiser if by_organiser else dice.choice(game.sides[letter]).player
    typed = {"seen": now.stamp, "winner": said[0], "fallen": said[1]}
    done = False
    with suppress(Refused), taking_part(campaign, player) as writer:
        if act == "report":
            services.report(writer, now.fixture, **typed)
        elif act in ("confirm", "dispute"):
            key, objection = now.last.public_id if now.last else "", "No" * (act == "dispute")
            services.answer(writer, now.fixture, result_id=key, objection=objection)
        elif act == "give":
            services.decide(writer, now.fixture, reason="Seen", **typed)
        elif act == "wait":
            waiting = Result.objects.filter(battle=now.fixture.battle_id).exclude(confirms_at=None)
            waiting.update(confirms_at=timezone.now() - datetime.timedelta(seconds=1))
            results.confirm_overdue()
        else:
            getattr(services, act)(writer, now.fixture, seen=now.stamp, reason="Seen")
        done = True
    assert done == allowed, act
    if not done:
        return
    game.is_ruled |= by_organiser
    if act == "report":
        game.report, game.reporter, game.is_disputed = said, letter, False
    elif act == "dispute":
        game.is_disputed = True
    elif act == "confirm" or (act == "wait" and game.report and not game.is_disputed):
        game.settle(game.report)
    elif by_organiser:
        game.settle({"give": said, "void": ("void", ()), "reinstate": game.before_void}[act])


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_results_equals_a_replay_from_nothing(seed):
    dice, organiser = random.Random(seed), Player.objects.create(name="Organiser")
    campaign = campaign_of(organiser, names=6)
    members, factions = list(campaign.members.all()), list(campaign.factions.all())
    districts = [
        district(campaign, "North", factions[0]),
        district(campaign, "South"),
        district(campaign, "Below", factions[1], "zone-mortalis"),
    ]
    games = []
    for number in range(8):
        a, b = dice.sample(members[::2], 2), dice.sample(members[1::2], 2)
        if number:  # The first is doubles, and some of the rest are within one faction.
            a, b = ([each] for each in dice.sample(members, 2))
        where = dice.choice(districts)
        made = table(
            campaign, a, b, round=dice.randint(1, 3), district=where, theatre=where.theatre
        )
        games.append(Game(made, {"A": a, "B": b}))
    played = {}
    for _ in range(60):
        game = dice.choice(games)
        step(dice, campaign, organiser, game)
        assert observed(campaign) == replay(games, members, districts)
        if game.fixture.pk not in played and (game.report or game.stands):
            played[game.fixture.pk] = as_played(game.fixture)
            campaign.rounds.update(points_limit=dice.randrange(500, 3000))
    assert len(played) > 4
    assert played == {g.fixture.pk: as_played(g.fixture) for g in games if g.fixture.pk in played}
    war, fallen = war_of(campaign), replay(games, members, districts)[3]
    for each in districts[:2]:
        assert not fallen[each.pk] & set(ground_of(each, war).can_fall)


@pytest.fixture
def two_for_one(db):
    """Two tables that fight for one district in one round, which the Traitors start with."""
    organiser = Player.objects.create(name="Organiser")
    campaign = campaign_of(organiser, names=4)
    members = list(campaign.members.all())
    where = district(campaign, holder=members[1].faction)
    tables = [table(campaign, members[n], members[n + 1], district=where) for n in (0, 2)]
    return campaign, organiser, members, where, tables


def test_voiding_gives_the_district_and_its_ruins_back_and_later_battles_keep_theirs(two_for_one):
    campaign, organiser, members, where, (first, second) = two_for_one
    where.bonus = "asset-point"
    where.save()
    ruin = next(iter(ruins_at(table_of(first)).titles))
    with organising(campaign, organiser) as writer:
        services.enter_result(writer, first, "A", fallen=[ruin])
        battle_for(writer, second, set_up=True)
    before = as_played(second)
    assert before[2]["bonuses"]["A"] == ["asset-point"]
    assert {piece.id: piece.kind for piece in before[3]}[ruin] == "rubble"
    assert war_of(campaign).districts[where.pk].holder == members[0].faction_id

    with organising(campaign, organiser) as writer:
        services.void(writer, first, seen=table_of(first).stamp, reason="Wrong lists")
    war = war_of(campaign)
    assert war.districts[where.pk].holder == members[1].faction_id
    assert ruin in ground_of(where, war).can_fall
    assert as_played(second) == before


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("order", [(0, 1), (1, 0), None])
def test_two_results_for_one_district_resolve_the_same_whichever_comes_first(two_for_one, order):
    campaign, _, members, where, tables = two_for_one
    for fixture, member, winner in zip(tables, members[::2], "BA", strict=True):
        with taking_part(campaign, member.player) as writer:
            services.report(writer, fixture, seen=table_of(fixture).stamp, winner=winner)
    together = threading.Barrier(1 if order else 2)

    def confirm(index):
        try:
            key, player = table_of(tables[index]).last.public_id, members[2 * index + 1].player
            together.wait(10)
            with taking_part(campaign, player) as writer:
                services.answer(writer, tables[index], result_id=key)
        finally:
            connection.close()

    threads = [threading.Thread(target=confirm, args=[index]) for index in order or (0, 1)]
    for thread in threads:
        thread.start()
        if order:
            thread.join()
    for thread in threads:
        thread.join()
    ground = war_of(campaign).districts[where.pk]
    assert ground.battles == [table_of(each).fixture.battle_id for each in tables]
    assert ground.holder == members[2].faction_id


def test_a_failure_midway_leaves_no_half_result(two_for_one, monkeypatch):
    campaign, organiser, _, _, tables = two_for_one
    before, told = observed(campaign), []

    def fail_at_the_second(table, result):
        told.append(result)
        if len(told) == 2:
            raise OSError

    monkeypatch.setattr(services, "tell_ruling", fail_at_the_second)
    rows = [services.Row(each.public_id, table_of(each).stamp, "A") for each in tables]
    with pytest.raises(OSError), organising(campaign, organiser) as writer:
        services.enter_round(writer, rows)
    assert observed(campaign) == before
    assert not Battle.objects.exists()
