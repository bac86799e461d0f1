"""Seeded properties of the hive's generator and of its picture."""

import hashlib
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from battles.campaigns.hive.colours import COLOURS, HATCHES, letters_of
from battles.campaigns.hive.generator import SIZES, Kind, generate
from battles.campaigns.hive.picture import pen
from battles.campaigns.hive.picture.marks import Banner, nameplate
from battles.campaigns.hive.picture.plate import Moment, Plate, Room, plate_svg
from battles.campaigns.hive.shapes import BEDROCK, GROUND, WIDTH

KINDS = [Kind(look, "any", look, 3) for look in ("streets", "habs", "fortress", "tunnels")]


def is_connected(sites, among):
    reached, edge = set(), {min(among)}
    while edge:
        reached |= edge
        edge = {each for at in edge for each in sites[at].neighbours} & among - reached
    return reached == among


@pytest.mark.parametrize("size", SIZES)
def test_districts_tile_the_hive_and_neighbours_touch(size):
    for seed in range(25):
        sites = generate(str(seed), size, KINDS, 0).sites
        assert len({site.name for site in sites}) == {"small": 12, "medium": 20, "large": 36}[size]
        assert is_connected(sites, set(range(len(sites))))
        for (i, one), (j, other) in combinations(enumerate(sites), 2):
            a, b = one.shape, other.shape
            across = min(a.right, b.right) - max(a.left, b.left)
            down = min(a.bottom, b.bottom) - max(a.top, b.top)
            assert min(across, down) <= 0
            assert (j in one.neighbours) == (i in other.neighbours)
            if j in one.neighbours:
                assert min(across, down) == 0 < max(across, down)
            elif min(across, down) == 0:
                assert max(across, down) < 45
        for site in sites:
            assert 0 < site.shape.left < site.shape.right < WIDTH
            assert site.shape.bottom < BEDROCK
            assert (site.kind.look == "tunnels") == site.shape.is_buried
            assert (site.above is not None) == (site.shape.top == GROUND)
            assert site.above is None or sites[site.above].shape.bottom == GROUND
            assert "…" not in nameplate(site.shape, site.name, Banner("A", "A", 0))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("factions", [1, 2, 3, 4, 6, 12])
def test_factions_start_equal_whole_and_apart(size, factions):
    for seed in range(4):
        sites = generate(str(seed), size, KINDS, factions).sites
        held = Counter(site.holder for site in sites if site.holder is not None)
        assert len(held) == factions
        assert len(set(held.values())) == 1
        for faction in held:
            ground = {index for index, site in enumerate(sites) if site.holder == faction}
            assert is_connected(sites, ground)
            if factions <= len(sites) // 4:
                around = {sites[each].holder for at in ground for each in sites[at].neighbours}
                assert around <= {faction, None}


def test_more_factions_than_districts_start_with_none():
    assert {site.holder for site in generate("x", "small", KINDS, 13).sites} == {None}


def test_a_seed_repeats_whatever_its_case():
    assert generate("Red  Dawn", "small", KINDS, 2) == generate("red dawn", "small", KINDS, 2)
    assert generate("red dusk", "small", KINDS, 2) != generate("red dawn", "small", KINDS, 2)


def test_a_seed_means_what_it_always_has():
    hives = [generate("red dawn", size, KINDS, 2) for size in SIZES]
    assert hashlib.sha256(repr(hives).encode()).hexdigest()[:12] == "d6a0e8ffed3b"


@pytest.mark.parametrize("kinds", [KINDS[:2], KINDS[2:], KINDS[3:]])
def test_only_the_offered_kinds_are_used(kinds):
    assert {site.kind for site in generate("x", "medium", kinds, 2).sites} == set(kinds)


@pytest.mark.parametrize("size", SIZES)
def test_the_picture_is_small_well_formed_and_needs_no_stylesheet(size):
    banner = Banner("<b>&\x01", "B", 14)
    for seed in "abc":
        sites = dict(enumerate(generate(seed, size, KINDS, 2).sites))
        rooms = tuple(
            Room(i, s.name, s.shape, s.kind.look, s.neighbours, s.above) for i, s in sites.items()
        )
        now = Moment("Round 1", dict.fromkeys(sites, banner), dict.fromkeys(sites, 2))
        svg = plate_svg(Plate(seed, "Hive", "W" * 80, rooms, (banner,), ()), {1: now}, 1)
        root = ElementTree.fromstring(svg)
        assert len(svg) < 170_000
        assert "<b>&" in root.itertext()
        assert not any({"style", "class", "id"} & set(each.attrib) for each in root.iter())


@pytest.mark.parametrize("text", ["W" * 40, "a b " * 20, "要塞" * 12, "Gate"])
def test_any_name_is_made_to_fit(text):
    lines, size = pen.fitted(text, 90, 16, 11, 2)
    assert 0 < len(lines) <= 2
    assert all(pen.ems(line) * size <= 90 for line in lines)


def test_factions_differ_in_letter_hatch_and_colour():
    assert letters_of(["Loyalist", "The Lost", "traitor"]) == ["L1", "L2", "T"]
    assert len(set(HATCHES)) == len(set(COLOURS)) == 12
    css = Path(finders.find("campaigns/factions.css")).read_text()
    assert all(f".faction-{n} {{ --faction: {c}; }}" in css for n, c in enumerate(COLOURS))
