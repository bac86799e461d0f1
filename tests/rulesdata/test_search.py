import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesdata.reference.shelf import search_index


def slugs(query, theatre=""):
    return [hit.document.slug for hit in search_index(theatre).search(query).hits]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("snipers nest", "snipers-nest"),
        ("SNÍPER’S NEST", "snipers-nest"),
        ("nest sniper", "snipers-nest"),
        ("medic", "medicae-station"),
        ("dusk and dawn", "dusk-and-dawn"),
        ("night fighting", "dusk-and-dawn"),
        ("ideological", "sacred-ground"),
        ("los", "line-of-sight"),
        ("collapsed ruins", "collapse"),
        ("how do vehicles move in ruins", "vehicles-in-ruins"),
        ("opening doors", "operating-doorways"),
        ("breacher", "breacher-charges"),
        ("feel no pain", "medicae-station"),
        ("same asset twice", "same-asset-twice"),
    ],
)
def test_the_likeliest_comes_first(query, best):
    assert slugs(query)[0] == best


def test_every_rule_and_ruling_comes_first_for_its_own_name():
    for document in search_index().documents:
        best = search_index().search(document.name).hits[0].document
        assert best.name.casefold() == document.name.casefold()


def test_a_mission_is_found_by_its_number_in_each_theatre():
    assert slugs("mission 3", "hive-war")[0] == "total-domination"
    assert slugs("mission 3", "zone-mortalis")[0] == "signal-influx"
    assert set(slugs("mission 3")[:2]) == {"total-domination", "signal-influx"}


def test_every_word_must_match():
    assert "automated-turret" in slugs("lascannon")
    assert slugs("lascannon sewer") == []


def test_a_slip_is_corrected_and_owned_up_to():
    results = search_index().search("automated turet")
    assert results.corrected == "automated turret"
    assert results.hits[0].document.slug == "automated-turret"
    assert search_index().search("turret").corrected == ""


def test_the_excerpt_is_the_passage_that_matches():
    [hit] = search_index().search("stubborn panic").hits
    assert [piece.text for piece in hit.excerpt if piece.is_match] == ["Stubborn", "Panic"]


@pytest.mark.parametrize("query", ["", "  ", "?!", "\0", "zzzz" * 5000])
def test_nothing_is_found_for_nothing(query):
    assert slugs(query) == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(max_size=12))
def test_an_excerpt_is_always_a_whole_passage(query):
    for hit in search_index().search(query).hits:
        assert "".join(piece.text for piece in hit.excerpt) in hit.document.texts
