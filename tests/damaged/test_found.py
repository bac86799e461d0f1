"""What the hunts found, each as a plain example."""

import copy
import io
import zipfile
from decimal import Decimal
from random import Random

import pytest
from django.urls import reverse

from battles.campaigns.files.reading.rows import contents_of
from battles.terrain.document import Tabletop
from hivewar_site.stored import UnreadableDocument
from rosters.files import FileRefused, read_army, read_source
from rosters.files.army_data import read_document
from rosters.files.export import as_saved, write_ros, write_text
from rosters.models import Roster
from rosters.source.resolve import resolve
from rulesdata.loader import PackError, load
from rulesdata.schema import Pack
from tests.armydata.samples import CATALOGUE
from tests.battles.skirmish import CITY
from tests.damaged.sources import dump_source, load_source
from tests.damaged.test_army_data import build_on, example
from tests.rosters.round_trip import assert_survives, assert_text_survives
from tests.rosters.samples import as_xml, captain, roster, small_rosz, upload


def built_with(cost_types):
    system, *catalogues = copy.deepcopy(example())
    system["gameSystem"]["costTypes"] = cost_types
    return build_on([system, *catalogues], Random(1))[0]


@pytest.mark.parametrize("cost_types", [[], [{"name": "Points"}]])
def test_data_that_declares_no_cost_type_still_counts_its_points(cost_types):
    sound = built_with([{"id": "points", "name": "Points"}])
    assert resolve(built_with(cost_types)).points == resolve(sound).points > 0


def test_an_export_does_not_pass_another_cost_off_as_points():
    source = built_with([{"id": "power", "name": "Power"}, {"id": "points", "name": "Gold"}])
    assert read_army(write_ros(as_saved(source))).points == resolve(source).points == 0


def test_a_total_over_a_million_is_exported_and_read_back():
    source = read_source(small_rosz(captain(900_000), captain(2_000_000.5)))
    assert resolve(source).points == Decimal("2900000.5")
    assert_survives(source)
    assert_text_survives(resolve(source))
    assert_text_survives(resolve(read_source(small_rosz(captain(10**12)))))


def test_a_pasted_unit_over_a_million_is_shown_for_mending(owner):
    text = write_text(resolve(read_source(small_rosz(captain(2_000_000)))))
    assert (
        'name="form-0-points" value="2000000"' in owner.post("/rosters/paste/", {"text": text}).text
    )


def test_a_file_whose_total_cannot_be_stored_is_refused(owner):
    page = owner.post(reverse("rosters:import"), {"file": upload(small_rosz(captain(10**14)))})
    assert page.status_code == 422 and "Check the prices" in page.text
    assert not Roster.objects.exists()


def test_damaged_xml_is_placed_in_plain_words():
    with pytest.raises(FileRefused, match=r"XML is damaged at line 2, column 10\. Export"):
        read_source(as_xml(roster()).replace(b"<roster name", b"<roster n&me"))


def test_a_zipped_catalogue_with_no_name_is_read():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("\1", CATALOGUE)
    nameless = file.getvalue().replace(b"\1<?xml", b"\0<?xml").replace(b"\1PK\5", b"\0PK\5")
    assert read_document(nameless)["catalogue"]["name"] == "Pikes"


def test_a_winner_beside_an_empty_name_is_told_that_the_name_is_missing():
    [problem] = contents_of(b"Player A,Player B,Winner\n,Ann Lee,Bob Ray\n").problems
    assert problem.startswith("Row 2: a player's name is missing.")


def test_a_pack_in_another_encoding_is_told_which_to_use(tmp_path):
    (tmp_path / "pack.toml").write_text('name = "Légion"', "utf-16")
    with pytest.raises(PackError, match=r"pack\.toml: it must be saved as UTF-8"):
        load(tmp_path, Pack)


def test_a_stored_cost_that_would_overflow_is_damage():
    document = dump_source(read_source(small_rosz()))
    document["file"]["costs"][0]["value"] = "1e999999999"
    with pytest.raises(UnreadableDocument, match="This roster is damaged"):
        load_source(document)


@pytest.mark.parametrize("change", [{"x": float("nan")}, {"width": 0}, {"depth": "wide"}])
def test_a_stored_piece_that_cannot_be_drawn_is_damage(change):
    document = Tabletop((72, 48), CITY).dump()
    document["pieces"][0] |= change
    with pytest.raises(UnreadableDocument, match="This layout is damaged"):
        Tabletop.load(document)
