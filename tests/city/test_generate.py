import hashlib
import random
from collections import Counter
from dataclasses import astuple, replace
from operator import attrgetter

import pytest

from battles.table.owned import CannotFit, Owned
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.catalogue import EXAMPLE_SHELF
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.city.placement import check_city
from battles.theatres.hive_war.terrain import KINDS, ruins_in
from rulesdata.hive_war.pack import pack
from tests.city import referee

MISSIONS, DENSITIES = list(pack().missions), list(pack().densities)
NINE_LARGE = [Owned("Block", "ruin", 12, 12, levels=2, count=9)]


def legal_city(mission, density, table, seed, owned=None):
    brief = Brief(mission=mission, density=density, table=table)
    pieces = generate_city(brief, seed, owned)
    assert list(referee.faults(pieces, mission, density, table)) == [], (brief, seed, owned)
    return pieces


@pytest.mark.parametrize("table", [(72, 48), (48, 48)])
@pytest.mark.parametrize("density", DENSITIES)
def test_the_usual_tables_always_get_a_legal_city(density, table):
    for mission in MISSIONS:
        for seed in range(5):
            pieces = legal_city(mission, density, table, f"{mission} {seed}")
            ruins = ruins_in(pieces)
            assert all(max(ruin.width, ruin.depth) <= 12 for ruin in ruins)
            assert len({ruin.name for ruin in ruins}) == len(ruins)
            assert any(piece.kind == "street" for piece in pieces)
            # A Sniper's Nest needs an upper level in its own half.
            sides = [referee.towards_far_side(mission, table, r) for r in ruins if r.levels]
            assert min(sides) < 0 < max(sides)
            if mission == "the-vital-ground":
                assert ruins[0].centre == (table[0] / 2, table[1] / 2)
        brief = Brief(mission=mission, density=density, table=table, pieces=pieces)
        assert [p for p in check_city(brief) if p.severity != "advice"] == []


def test_other_tables_get_one_too():
    dice = random.Random(1)
    tables = [(36, 36), (36, 144), (144, 36), (144, 144), (48, 72), (60, 44)]
    tables += [(dice.randint(36, 144), dice.randint(36, 96)) for _ in range(8)]
    for table in tables:
        for density in DENSITIES:
            assert len(legal_city(dice.choice(MISSIONS), density, table, str(table))) <= 150


def random_shelf(dice):
    def line(number, kind):
        width = dice.randint(8, 26) / 2
        depth = dice.randint(8, 22) / 2 if kind in ("ruin", "building", "rubble") else 1
        depth = dice.choice((3, 4, 6, 9)) if kind == "street" else depth
        return Owned(f"Piece {number}", kind, width, depth, dice.randint(0, 4), dice.randint(2, 4))

    return [line(*each) for each in enumerate(["ruin"] * 4 + dice.sample(list(KINDS), 5))]


def test_a_shelf_gives_a_legal_city_of_its_own_pieces_or_a_refusal():
    dice, made = random.Random(2), 0
    for seed in range(42):
        shelf, table = random_shelf(dice), dice.choice([(72, 48), (48, 48), (44, 60), (96, 48)])
        try:
            pieces = legal_city(MISSIONS[seed % 7], DENSITIES[seed % 3], table, str(seed), shelf)
        except CannotFit:
            continue
        made += 1
        used = Counter((p.name, p.kind, p.width, p.depth, p.levels) for p in pieces)
        assert used <= Counter({astuple(line)[:5]: line.count for line in shelf})
        assert ruins_in(pieces)[0].levels == max(p.levels for p in shelf if p.kind == "ruin")
    assert made >= 40


@pytest.mark.parametrize("table", [(48, 48), (72, 48)])
@pytest.mark.parametrize("mission", MISSIONS)
def test_nine_large_ruins_fit(mission, table):
    for seed in "abc":
        pieces = legal_city(mission, "inferno", table, seed, NINE_LARGE)
        assert {piece.kind for piece in pieces} == {"ruin"}
        assert len(pieces) == 9


@pytest.mark.parametrize(
    ("brief", "owned", "words"),
    [
        (Brief(density="inferno", table=(36, 36)), NINE_LARGE, '8 of your ruins on 36" × 36"'),
        (Brief(density="rubble"), [Owned("Hab", "ruin", 6, 6, count=4)], "needs 5 .* has 4"),
        (Brief(density="ash"), [Owned("Wall", "ruin", 60, 60, count=3)], "has none"),
        (Brief(density="ash"), [], "has none"),
        (Brief(), None, "Choose the density"),
        (Brief(density="ash", table=(20, 48)), None, 'from 36" to 144"'),
    ],
)
def test_what_cannot_fit_is_refused_in_words(brief, owned, words):
    with pytest.raises(CannotFit, match=words):
        generate_city(brief, "any", owned)


def test_the_defenders_ruin_follows_a_swap_of_ends():
    brief = Brief(mission="desperate-defence", density="ash", zones_swapped=True)
    for seed in "abcdef":
        assert any(ruin.x > 48 for ruin in ruins_in(generate_city(brief, seed)))


def test_a_seed_names_one_city():
    brief = Brief(mission="total-domination", density="rubble")
    city = generate_city(brief, "salt mill")
    assert city == generate_city(brief, "  Salt   MILL ")
    assert generate_city(brief, "a", EXAMPLE_SHELF) == generate_city(
        brief, "a", EXAMPLE_SHELF[::-1]
    )
    plans = {tuple(r.centre for r in ruins_in(generate_city(brief, str(n)))) for n in range(12)}
    assert len(plans) == 12


def test_shared_seeds_keep_their_cities():
    """A new figure here means that seeds which players have passed on now give other cities."""
    laid = attrgetter(
        "id", "kind", "x", "y", "width", "depth", "angle", "levels", "number", "name", "version"
    )
    cities = [
        [tuple(float(v) if isinstance(v, int) else v for v in laid(p)) for p in city]
        for mission, density in zip(MISSIONS, DENSITIES * 3, strict=False)
        for owned in (None, EXAMPLE_SHELF)
        for city in [generate_city(Brief(mission=mission, density=density), mission, owned)]
    ]
    assert hashlib.sha256(repr(cities).encode()).hexdigest()[:12] == "68d66d5aef96"


def test_the_referee_notices_faults():
    terms = ("total-domination", "rubble", (72, 48))
    first, second, *rest = legal_city(*terms, "a")
    for spoilt, words in (
        (replace(second, x=first.x + 1, y=first.y), "is 0 from"),
        (replace(second, x=0, y=0), "off the table"),
        (replace(second, x=0, y=0), "breaks the chain"),
        (replace(second, levels=9), "tallest"),
    ):
        assert words in " ".join(referee.faults([first, spoilt, *rest], *terms))
