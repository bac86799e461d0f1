import json
import re

import pytest

from rosters.files import FileRefused
from rosters.files.army_data import gather, read_document, read_folder, read_path
from rosters.files.army_data.document import DATA_FILE
from tests.armydata.samples import (
    CATALOGUE,
    CLUTTER,
    FILES,
    SYSTEM,
    catalogue_json,
    folder_of,
    zipped,
)


def test_the_normal_form_has_text_for_every_scalar_and_no_empty_lists():
    root = read_document(CATALOGUE)["catalogue"]
    [entry] = root["selectionEntries"]
    assert (root["id"], root["library"]) == ("1234", "false")
    assert entry.keys() == {"id", "name", "type", "costs", "rules", "profiles", "modifiers"}
    assert entry["costs"] == [{"typeId": "c-1", "value": "12.5"}]
    assert entry["rules"][0]["alias"] == ["Braced"]
    assert entry["rules"][0]["description"] == "Stand\nfast, élite."
    stats = entry["profiles"][0]["characteristics"]
    assert stats == [{"name": "Reach", "$text": "2"}, {"name": "Traits"}]
    assert entry["modifiers"][0]["join"] == ""
    assert entry["modifiers"][0]["repeats"][0]["repeats"] == "1"


FORMS = {
    "JSON": catalogue_json(),
    "catz": zipped({"pikes.cat": CATALOGUE}),
    "UTF-16": CATALOGUE.decode().encode("utf-16"),
    "Windows": b"\xef\xbb\xbf" + CATALOGUE.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_format_reads_the_same(form):
    assert read_document(FORMS[form]) == read_document(CATALOGUE)


def test_a_whole_number_is_the_same_with_a_decimal_point():
    plain, pointed = (CATALOGUE.replace(b"12.5", cost) for cost in (b"120", b"120.0"))
    assert read_document(pointed) == read_document(plain)


def test_unknown_constructs_are_kept_in_a_safe_shape():
    root = read_document(catalogue_json(aura={"range": 6}, tags=["a"], mood=True))["catalogue"]
    assert root["aura"] == [{"range": "6"}]
    assert (root["tags"], root["mood"]) == ([{"$text": "a"}], "true")
    xml = b'<catalogue id="1"><aura range="6"/></catalogue>'
    assert read_document(xml)["catalogue"]["aura"] == [{"range": "6"}]


BAD = {
    "empty": (lambda: b"", "empty"),
    "cut XML": (lambda: CATALOGUE[:300], "cut off"),
    "cut JSON": (lambda: catalogue_json()[:200], "cut off"),
    "cut zip": (lambda: FORMS["catz"][:200], "cut off"),
    "DTD": (lambda: b'<!DOCTYPE c [<!ENTITY a "b">]><catalogue id="&a;"/>', "DOCTYPE"),
    "web page": (lambda: b"<!DOCTYPE html><html></html>", "web page"),
    "roster": (lambda: b'<roster id="1"/>', "a roster, not army data"),
    "picture": (lambda: b"\x89PNG....", "a picture, not a data file"),
    "no id": (lambda: b"<catalogue/>", "no id"),
    "deep XML": (lambda: b"<catalogue>" + b"<a>" * 100, "too deep"),
    "deep JSON": (lambda: catalogue_json(a=json.loads("[" * 100 + "1" + "]" * 100)), "too deep"),
    "wide": (lambda: b"[" + b"[]," * DATA_FILE.max_elements, "too many parts"),
    "bomb": (lambda: zipped({"a.cat": bytes(DATA_FILE.max_unpacked_bytes + 1)}), "unpacks"),
    "text for a list": (lambda: catalogue_json(rules="x"), "“rules” of “Pikes” should be a list"),
    "numbers in a list": (lambda: catalogue_json(rules=[1]), "a list of objects"),
    "list for a name": (lambda: catalogue_json(name=["x"]), "one value"),
    "object for an alias": (lambda: catalogue_json(alias=[{}]), "a list of names"),
    "element for an id": (lambda: b'<catalogue id="1"><id>2</id></catalogue>', "one value"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_by_name_and_cause(case):
    make, cause = BAD[case]
    with pytest.raises(FileRefused, match=rf"^pikes\.cat: .*{cause}"):
        read_document(make(), "pikes.cat")


def test_a_repositorys_other_files_are_passed_over_in_silence(tmp_path):
    reading = read_path(folder_of(tmp_path, FILES | CLUTTER))
    assert reading.documents == [read_document(SYSTEM), read_document(CATALOGUE)]
    assert reading.left_out == []


@pytest.mark.parametrize(
    ("extra", "left_out"),
    [
        (catalogue_json(), []),
        (catalogue_json(revision=1), ["x.json: pikes.cat is another version of it, and is used."]),
        (catalogue_json(id=2, gameSystemId="a"), ["x.json: This catalogue is for another game."]),
        (catalogue_json(id=2)[:90], [f"x.json: {DATA_FILE.cut_off}"]),
    ],
    ids=["same in two forms", "older", "another game", "damaged"],
)
def test_a_file_that_does_not_belong_is_left_out_and_named(tmp_path, extra, left_out):
    reading = read_path(folder_of(tmp_path, FILES | {"x.json": extra}))
    assert reading.documents[1:] == [read_document(CATALOGUE)]
    assert reading.left_out == left_out


def test_json_wins_between_two_versions_with_one_revision(tmp_path):
    files = FILES | {"pikes.json": catalogue_json(name="New pikes")}
    assert read_folder(folder_of(tmp_path, files))[1]["catalogue"]["name"] == "New pikes"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (CLUTTER, "no army data here"),
        ({"pikes.cat": CATALOGUE}, "no game system"),
        (FILES | {"game.gst": SYSTEM[:99]}, "game.gst: The file is cut off"),
        (FILES | {"b.gst": b'<gameSystem id="b"/>'}, "2 game systems here (b.gst, game.gst)"),
    ],
)
def test_a_set_needs_exactly_one_game_system(tmp_path, files, cause):
    with pytest.raises(FileRefused, match=re.escape(cause)):
        read_folder(folder_of(tmp_path, files))


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_FILES", 1), ("MAX_SET_PARTS", 5), ("MAX_SET_BYTES", 20_000)]
)
def test_a_whole_set_is_bounded_even_in_nested_zips(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(gather, limit, value)
    padded = zipped({"pikes.cat": CATALOGUE + b" " * 50_000})
    (tmp_path / "set.zip").write_bytes(zipped({"game.gst": SYSTEM, "pikes.catz": padded}))
    with pytest.raises(FileRefused, match="limit"):
        read_path(tmp_path / "set.zip")
