"""The matching and the proposals, against every other answer to small seeded cases."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

from battles.campaigns.pairing.rules.matching import Contender, match
from battles.campaigns.pairing.rules.proposals import Clash, Site, front_of, propose

MISSIONS = {"streets": ["raid", "siege", "hunt"], "tunnels": []}


def some_field(dice, size):
    games = [
        pair for pair in combinations(range(size), 2) for _ in range(dice.choice((0, 0, 1, 2)))
    ]
    return [
        Contender(
            key,
            dice.choice((1, 1, 2, 3, None)),
            dice.randint(-3, 12),
            dice.randint(0, 1),
            tuple(a + b - key for a, b in games if key in (a, b)),
        )
        for key in range(size)
    ]


def every_pairing(keys):
    if not keys:
        yield []
    for other in keys[1:]:
        for rest in every_pairing([key for key in keys[1:] if key != other]):
            yield [(keys[0], other), *rest]


def faults(field, pairs, bye):
    pairs = [(field[a], field[b]) for a, b in pairs]
    gap = 0 if bye is None else field[bye].points - min(each.points for each in field)
    return (
        0 if bye is None else field[bye].byes,
        sum(a.faction is not None and a.faction == b.faction for a, b in pairs),
        sum(a.met.count(b.id) for a, b in pairs),
        sum((a.points - b.points) ** 2 for a, b in pairs) + gap**2,
    )


def test_no_pairing_is_better_than_the_one_found():
    for seed in range(200):
        dice = Random(seed)
        field = some_field(dice, dice.randint(0, 8))
        keys = [each.id for each in field]
        pairs, bye = found = match(field, str(seed))
        seated = [key for pair in pairs for key in pair]
        assert sorted(seated + ([] if bye is None else [bye])) == keys, seed
        assert faults(field, pairs, bye) == min(
            faults(field, other, out)
            for out in (keys if len(keys) % 2 else [None])
            for other in every_pairing([key for key in keys if key != out])
        ), seed
        assert match(dice.sample(field, len(field)), str(seed)) == found, seed


def test_uneven_factions_play_each_other_and_take_the_bye_in_turn():
    field = {key: Contender(key, 1 if key < 6 else 2) for key in range(7)}
    for number in range(7):
        pairs, bye = match(field.values(), str(number))
        assert len(pairs) == 3
        field[bye] = field[bye]._replace(byes=field[bye].byes + 1)
    assert {each.byes for each in field.values()} == {1}


def test_sixty_four_players_meet_across_factions_with_no_rematch():
    field = [Contender(key, key % 2, key % 7, met=(key ^ 1, key ^ 3, key ^ 5)) for key in range(64)]
    pairs, bye = match(field)
    assert (len(pairs), bye) == (32, None)
    assert all((a + b) % 2 and b not in field[a].met for a, b in pairs)


def some_hive(dice, size):
    borders = [pair for pair in combinations(range(size), 2) if dice.random() < 0.35]
    return [
        Site(
            key,
            dice.choice(("streets", "streets", "tunnels", "forbidden")),
            dice.choice((1, 2, 3, None)),
            frozenset(a + b - key for a, b in borders if key in (a, b)),
        )
        for key in range(size)
    ]


def attack(sites, site, ours, theirs):
    """Whether it is on the front, and whether it is the defender's as well."""
    held = [each for each in sites if each.holder == ours]
    on_front = site not in held and (not held or any(site.id in h.neighbours for h in held))
    return on_front, on_front and site.holder == theirs


def test_as_many_tables_as_can_be_are_on_a_front():
    for seed in range(250):
        dice = Random(seed)
        sites = some_hive(dice, dice.randint(0, 6))
        clashes = [Clash(tuple(dice.sample((1, 2, 3), 2))) for _ in range(dice.randint(1, 4))]
        asked = {"taken": {0}, "seed": str(seed)}
        proposals = propose(clashes, sites, MISSIONS, **asked)
        assert proposals == propose(clashes, sites[::-1], MISSIONS, **asked)
        free = [site for site in sites if site.id and site.theatre in MISSIONS]
        placed = [each.district for each in proposals if each.district is not None]
        assert len(set(placed)) == len(placed) == min(len(free), len(clashes)), seed
        fronts = 0
        for clash, each in zip(clashes, proposals, strict=True):
            assert each.mission in (MISSIONS[each.theatre] or [""]), seed
            if each.district is not None:
                site = sites[each.district]
                assert site in free
                assert site.theatre == each.theatre
                sides = clash.factions if each.attacker == "A" else clash.factions[::-1]
                fronts += attack(sites, site, *sides)[0]
                if len(clashes) == 1:
                    assert attack(sites, site, *sides) == max(
                        attack(sites, other, *way) for other in free for way in (sides, sides[::-1])
                    ), seed
        assert fronts == max(
            sum(
                any(attack(sites, site, *way)[0] for way in (clash.factions, clash.factions[::-1]))
                for clash, site in zip(clashes, order, strict=True)
                if site
            )
            for order in permutations(free + [None] * (len(clashes) - len(free)), len(clashes))
        ), seed


def test_a_faction_with_no_district_can_attack():
    sites = [Site(1, "streets", 1, frozenset({2})), Site(2, "streets", 1, frozenset({1}))]
    assert front_of(2, sites) == {1, 2}
    (proposal,) = propose([Clash((1, 2), attacks=(0, 5))], sites, MISSIONS)
    assert proposal.attacker == "B"


def test_whoever_has_attacked_less_attacks_and_allies_give_way():
    sites = [Site(1, "streets", 1, frozenset({2})), Site(2, "streets", 2, frozenset({1}))]
    for seed in "abcde":
        (alone,) = propose([Clash((1, 2), attacks=(2, 1))], sites, MISSIONS, seed=seed)
        assert (alone.attacker, alone.district) == ("B", 1)
        crowd = propose([Clash((1, 1)), Clash((1, 2)), Clash((2, 1))], sites, MISSIONS, seed=seed)
        assert [each.district is None for each in crowd] == [True, False, False]


def test_without_a_hive_theatres_and_missions_vary():
    proposals = propose([Clash((1, 2))] * 12, [], MISSIONS)
    assert Counter(each.mission for each in proposals) == {"": 6, "raid": 2, "siege": 2, "hunt": 2}
    veterans = Clash((1, 2), played=(("streets", "raid"), ("streets", "hunt")))
    assert propose([veterans], [], {"streets": MISSIONS["streets"]})[0].mission == "siege"
