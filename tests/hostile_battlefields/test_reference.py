import pytest

from battles.sheets.catalogue import bound
from battles.sheets.printer import Order, Unprintable
from battles.theatres.hostile_battlefields.sheets.printer import PRINTER
from battles.theatres.hostile_battlefields.sheets.reference import cut_reference, whole_reference
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.reference.shelf import search_index
from tests.sheets.reading import planned_pages, sound_pdf, words_of


def sheet(body):
    return bound("Example", "Quick reference", [body], "letter")


def test_the_whole_reference_has_every_effect_on_three_pages():
    whole = sheet(whole_reference("letter"))
    words = words_of(whole)
    assert planned_pages(whole) == 3
    assert [each.name for each in pack().effects.values() if each.name not in words] == []


def test_a_cut_reference_gives_the_effects_in_use_by_phase_with_their_odds():
    cut = sheet(cut_reference(["sudden-eruptions", "broken-earth"], "<b>Ash</b>", "letter"))
    sound_pdf(cut)
    words = words_of(cut)
    wanted = ["<b>Ash</b>", "Movement phase", "7 in 25 (28%)", "Sudden Eruptions", "page 64"]
    places = [words.index(each) for each in wanted]
    assert places == sorted(places)
    assert "Raining Fire" not in words


def test_every_set_fits_one_page():
    for slug in pack().battlefields:
        in_use = [effect.slug for effect in pack().effects_of(slug)]
        assert planned_pages(sheet(cut_reference(in_use, "", "letter"))) == 1


def test_an_effect_has_a_page_with_its_odds_and_what_is_missing(client, db):
    page = client.get("/rules/hostile-battlefields/mine-fields/").text
    assert "1 in 6 (17%)" in page
    assert 'href="/rules/hostile-battlefields/thermal-mines/"' in page


def test_a_set_is_found_by_its_world():
    assert search_index(pack().slug).search("Ulixis").hits[0].document.name == "Subterranean Realm"


def test_the_printer_cuts_the_reference_to_a_named_set():
    def printed(name):
        return words_of(PRINTER.fill(Order("reference", "a4", None, {"battlefield": name}))[0])

    assert "Broken Earth" in printed("11")
    assert "Mine Fields" not in printed("volcanic")
    assert "Mine Fields" in words_of(PRINTER.reference("a4"))
    with pytest.raises(Unprintable, match="More than one battlefield"):
        printed("garmon")
