"""Model-labelled asset and stratagem selections, with their budgets and breaches."""

import json
import os
from pathlib import Path

import pytest

from rulesdata.hive_war.check import asset_budget, asset_spent, check_loadout
from rulesdata.hive_war.edits import Add, apply_edit
from rulesdata.hive_war.loadout import Loadout, Terms
from rulesdata.hive_war.switches import Switches
from rulesdata.problems import breaches

if not os.environ.get("HIVEWAR_CORPUS"):
    pytest.skip("HIVEWAR_CORPUS does not name a corpus folder.", allow_module_level=True)

FILES = sorted(Path(os.environ["HIVEWAR_CORPUS"], "loadouts").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text(encoding="utf-8"))]


def test_the_folder_holds_cases():
    assert CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_selection(case):
    switches = Switches(**case["rulings"])
    terms = Terms(case["mission"], case["density"], case["role"], case["points_limit"], switches)
    edits = [Add(str(n), slug) for n, slug in enumerate(case["assets"] + case["stratagems"])]
    if case["free_fortified_position"]:
        edits.append(Add("free", "fortified-position", free=True))
    loadout = Loadout()
    for edit in edits:
        loadout = apply_edit(loadout, edit, terms, None)

    assert {
        "asset_budget": asset_budget(terms),
        "asset_spent": asset_spent(loadout),
        "problems": sorted({problem.code for problem in breaches(check_loadout(loadout, terms))}),
    } == case["expect"]
