"""Every roster in the corpus, exported and imported again; and our shape beside New Recruit's."""

import json
import zipfile
from random import Random
from xml.etree import ElementTree

import pytest

from rosters.files import read_source
from rosters.files.export import as_saved, write_json, write_ros
from rosters.source.resolve import resolve
from tests.corpus.test_rosters import CORPUS, FOLDER, each, manifest
from tests.rosters.round_trip import assert_survives, assert_text_survives, edited

pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")


@each(manifest())
def test_a_roster_survives_export_as_it_came_and_once_edited(row):
    source = read_source((FOLDER / row["file"]).read_bytes(), row["file"])
    changed = edited(source, Random(row["file"]), steps=8)

    assert_survives(source, [write_ros, write_json])
    assert_survives(changed, [write_ros])
    assert_text_survives(resolve(source))
    assert_text_survives(resolve(changed))


def test_the_json_is_what_new_recruit_wrote_for_the_same_list():
    folder = FOLDER / "format-only-aos4"
    theirs = json.loads((folder / "same-list.json").read_bytes())
    theirs["roster"]["generatedBy"] = "Hive War"

    ours = json.loads(write_json(as_saved(read_source((folder / "same-list.json").read_bytes()))))

    # As text, since Python takes 1, 1.0 and True for equal.
    assert json.dumps(ours, sort_keys=True, indent=0) == json.dumps(
        theirs, sort_keys=True, indent=0
    )


@pytest.mark.parametrize(
    "name",
    ["format-only-aos4/same-list", "hh3/all-comers", "hh3/daemons", "hh3/small-game"],
)
def test_the_xml_is_what_new_recruit_wrote_element_for_element(name):
    path = FOLDER / f"{name}.rosz"
    with zipfile.ZipFile(path) as archive:
        theirs = ElementTree.fromstring(archive.read(archive.namelist()[0]))
    theirs.set("generatedBy", "Hive War")

    ours = ElementTree.fromstring(write_ros(as_saved(read_source(path.read_bytes()))))

    def elements(root):
        return [(each.tag, each.attrib, (each.text or "").strip()) for each in root.iter()]

    assert elements(ours) == elements(theirs)
