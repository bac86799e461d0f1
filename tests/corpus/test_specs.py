"""The roster engine's conformance specs. A gate spec must pass as it is written."""

import csv
import os
import re
from pathlib import Path

import pytest

from tests.corpus.spec_runner import Run, load_spec

CORPUS = os.environ.get("HIVEWAR_CORPUS")
FOLDER = Path(CORPUS or "") / "specs"
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")

# Where the two apps differ, we follow the spec's base but for these: Heresy's data is written for
# New Recruit.
AS_NEW_RECRUIT = {
    "collective-constraint-per-model",
    "condition-instance-of-by-category",
    "condition-null-childid",
    "condition-null-childid-force-threshold",
    "condition-null-childid-parent-scope",
    "condition-shared-flag",
    "constraint-entry-link-merged",
    "constraint-hidden-enforcement",
    "entry-group-with-category-links",
    "modifier-application-order",
    "modifier-group-with-repeat",
    "modifier-repeat-cost-self-reference",
    "modifier-repeat-shared-flag",
    "protocol-kitchen-sink",
}

# Neither variant, for a reason. Each pattern matches the only differences that are accepted.
ONCE = ("Too many forces is one problem, not one for each force.", r"no error .*/con-max-")
NO_CATCH_ALL = ("A force has no made-up category for what has none.", r"\.categor(ies|yCount) ")
OURS = {
    "constraint-forces-field-on-forceentry": ONCE,
    "constraint-forces-field-per-type": ONCE,
    "customization-category": ("A category cannot be renamed.", NO_CATCH_ALL[1]),
    "roundtrip-load-roster": NO_CATCH_ALL,
    "protocol-kitchen-sink": (
        "As above; and a force lists its publications, as in BattleScribe.",
        r"forces\[0\]\.(categories|categoryCount|publications) ",
    ),
}


def index():
    if not CORPUS:
        return [{"file": "no-corpus"}]
    with (FOLDER / "index.tsv").open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


@pytest.mark.parametrize("row", index(), ids=lambda row: Path(row["file"]).stem)
def test_spec(row):
    spec = load_spec(FOLDER / row["file"])
    name = "" if row["gate"] == "yes" else spec["id"]
    if "dataSource" in spec["setup"]:
        pytest.skip("It needs a data set that the corpus does not hold.")

    differences = Run(spec, "newrecruit" if name in AS_NEW_RECRUIT else "base").play()

    if name in OURS:
        reason, accepted = OURS[name]
        assert differences, f"It passes now, so this no longer holds: {reason}"
        differences = [each for each in differences if not re.search(accepted, each)]
    assert differences == []
