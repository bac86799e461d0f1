"""Odd files just work, and bad ones are refused with their cause."""

import codecs
import contextlib
import struct
import zipfile

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.files import FileRefused, limits, read_army
from rosters.models import Roster
from tests.rosters.samples import (
    POINTS,
    as_json,
    as_xml,
    captain,
    roster,
    selection,
    small_rosz,
    upload,
    zipped,
)

NAME = "Стража 守衛 حرس ½α"
XML, JSON = as_xml(roster(name=NAME)), as_json(roster(name=NAME))
ENTITIES = '<!DOCTYPE roster [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def nested(depth):
    inner = selection("Core")
    for _ in range(depth):
        inner = selection("Shell", inner)
    return roster(inner)


def locked_zip():
    data = bytearray(small_rosz())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def zip_that_understates_its_size():
    data = bytearray(zipped({"a.ros": b" " * (limits.MAX_UNPACKED_BYTES + 1)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 100)
    return bytes(data)


BAD = {
    "empty": (lambda: b" \n", "empty"),
    "cut-off XML": (lambda: XML[:900], "cut off"),
    "cut-off JSON": (lambda: JSON[:900], "cut off"),
    "cut-off zip": (lambda: small_rosz()[:-40], "cut off"),
    "cut-off UTF-16": (lambda: XML.decode().encode("utf-16")[:901], "cut off"),
    "cut-off XML in a zip": (lambda: zipped({"a.ros": XML[:900]}), "cut off"),
    "damaged XML": (lambda: XML.replace(b"</forces>", b"</force>"), "XML is damaged"),
    "damaged JSON": (lambda: JSON.replace(b'":', b'";', 1), "JSON is damaged"),
    "oversized": (lambda: XML + b" " * limits.MAX_BYTES, "limit is 10 MB"),
    "zip bomb": (lambda: zipped({"a.ros": b" " * (limits.MAX_UNPACKED_BYTES + 1)}), "unpacks"),
    "zip that lies": (zip_that_understates_its_size, "damaged"),
    "bzip2 zip": (lambda: zipped({"a.ros": XML}, zipfile.ZIP_BZIP2), "unusual way"),
    "locked zip": (locked_zip, "password"),
    "empty zip": (lambda: zipped({}), "zip is empty"),
    "two rosters": (lambda: zipped({"a.ros": XML, "b.ros": XML}), "holds 2 files"),
    "deep XML": (lambda: as_xml(nested(40)), "too deep"),
    "deep JSON": (lambda: as_json(nested(40)), "too deep"),
    "bottomless JSON": (lambda: b"[" * 50_000, "too deep"),
    "wide XML": (lambda: b"<roster>" + b"<a/>" * limits.MAX_ELEMENTS, "too many parts"),
    "wide JSON": (lambda: b"[" + b"[]," * limits.MAX_ELEMENTS, "too many parts"),
    "too many units": (lambda: as_json(roster(*[captain()] * 1001)), "1,000 units"),
    "too many lines": (lambda: b"Squad - 10\n" * 5001, "5,000 lines"),
    "catalogue": (lambda: b'<catalogue xmlns="urn:x" name="Watch"/>', "army data"),
    "JSON game system": (lambda: b'{"gameSystem": {}}', "army data"),
    "zipped catalogue": (lambda: zipped({"a.cat": b"", "b.gst": b""}), "army data"),
    "other XML": (lambda: b"<svg/>", "no roster in it"),
    "other JSON": (lambda: b'{"roster": 3}', "no roster in it"),
    "no forces": (lambda: b"<roster/>", "is empty"),
    "wrong shape": (lambda: b'{"roster": {"forces": [3]}}', "not laid out"),
    "web page": (lambda: b"<!DOCTYPE html><html>", "web page"),
    "PDF": (lambda: b"%PDF-1.7", "a PDF"),
    "spreadsheet": (lambda: zipped({"[Content_Types].xml": b""}), "office document"),
    "binary": (lambda: bytes(range(256)), "other kind of file"),
    "commented JSON": (lambda: b"// saved 2026\n" + JSON, "stray text"),
    "too much text": (lambda: b"Squad - 10 " * 20_000, "200,000 characters"),
    "prose": (lambda: b"Dear club,\nsee you on Friday.", "no army list"),
    "negative number": (lambda: as_xml(roster({**captain(), "number": -1})), "not a count"),
    "huge number": (lambda: as_xml(roster({**captain(), "number": 10**30})), "not a number"),
    **{
        f"entities in {name}": (lambda name=name: ENTITIES.encode(name), "entities")
        for name in ENCODINGS
    },
    **{
        f"cost of {value}": (lambda value=value: as_json(roster(captain(value))), "not a number")
        for value in (float("nan"), float("inf"), "sNaN", "1e999999999", "ten")
    },
}

GOOD = {
    **{f"XML in {name}": XML.decode().encode(name) for name in ENCODINGS},
    **{f"JSON in {name}": JSON.decode().encode(name) for name in ENCODINGS},
    "big-endian mark": codecs.BOM_UTF16_BE + XML.decode().encode("utf-16-be"),
    "CRLF and a blank first line": b"\r\n" + XML.replace(b"\n", b"\r\n"),
    "untrue declaration": XML.replace(b"utf-8", b"UTF-16"),
    "zipped JSON": zipped({"LIST.JSON": JSON}),
    "zipped on a Mac": zipped({"x/a.ROS": XML, "__MACOSX/x/._a.ROS": b"\0", ".DS_Store": b"\0"}),
    "zip in a zip": zipped({"a.rosz": zipped({"a.ros": XML})}),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(owner, case):
    make, cause = BAD[case]
    response = owner.post(reverse("rosters:import"), {"file": upload(make())})
    assert response.status_code == 422
    assert cause in response.context["form"].errors["file"][0]
    assert cause in response.text
    assert not Roster.objects.exists()


def test_sending_no_file_says_so(owner):
    assert "Choose a roster file first" in owner.post(reverse("rosters:import")).text


@pytest.mark.parametrize("case", GOOD)
def test_an_odd_file_just_works(case):
    army = read_army(GOOD[case], "WRONG.TXT")
    assert (army.name, army.points) == (NAME, POINTS)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Légion", "ISO-8859-1"), ("Стража", "windows-1251")]
)
def test_a_declared_encoding_is_followed(name, encoding):
    text = as_xml(roster(name=name)).decode().replace("utf-8", encoding)
    assert read_army(text.encode(encoding)).name == name


def test_characters_that_cannot_be_stored_are_dropped():
    data = as_json(roster(name="@")).replace(b"@", rb"A\u0000\ud800\u001bB")
    assert read_army(data).name == "AB"


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from([XML, JSON, small_rosz()]), st.data())
def test_damage_anywhere_is_refused_or_read_but_never_crashes(whole, data):
    start = data.draw(st.integers(0, len(whole)))
    end = start + data.draw(st.integers(0, 8))
    damaged = whole[:start] + data.draw(st.binary(max_size=8)) + whole[end:]
    with contextlib.suppress(FileRefused):
        assert read_army(damaged).points.is_finite()
