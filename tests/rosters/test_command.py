"""`hivewar roster` and the demo. Without the `db` fixture, any query would fail the test."""

import io
import json

import pypdf
import pytest
from django.core.management import CommandError, call_command

from rosters import demo
from rulesdata.army_checks import check_limits
from tests.builder.test_imports import with_assets
from tests.rosters.samples import small_rosz


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "watch.rosz"
    path.write_bytes(small_rosz(limit=300))
    return path


def run(*arguments):
    out = io.StringIO()
    call_command("roster", *map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_show_as_json(file):
    shown = json.loads(run("show", file, "--json"))
    assert list(shown) == ["format", "name", "points", "units", "problems"]
    assert (shown["format"], shown["name"], shown["points"]) == (1, "Gate Watch", 335)
    assert shown["units"][1] == {
        "name": "Line Squad",
        "role": "Troops",
        "points": 125,
        "models": 10,
    }
    assert [problem["code"] for problem in shown["problems"]] == ["points-limit"]


def test_show_a_text_list(tmp_path):
    (tmp_path / "raid.txt").write_text("Troops\n10x Squad - 120.5")
    text = run("show", tmp_path / "raid.txt")
    assert "raid: 120.5 points" in text and "120.5  Squad (Troops, 10 models)" in text


def test_print_writes_the_sheet_on_the_paper_asked_for(file, tmp_path):
    run("print", file, "-o", tmp_path / "out.pdf", "--glossary", "--paper", "letter")
    pages = pypdf.PdfReader(tmp_path / "out.pdf").pages
    assert sorted(pages[0].mediabox.upper_right) == [612, 792]
    assert "What Line (2) does." in "".join(page.extract_text() for page in pages)


def test_print_leaves_the_files_assets_off_the_sheet(file, tmp_path, monkeypatch):
    file.write_bytes(with_assets(small_rosz(), "Tank Traps"))
    monkeypatch.setattr(
        "rosters.management.commands.roster.render_sheet", lambda sheet: sheet.body.encode()
    )
    run("print", file, "-o", tmp_path / "out.pdf")
    sheet = (tmp_path / "out.pdf").read_text(encoding="utf-8")
    assert "Captain" in sheet and "Tank Traps" not in sheet


def test_errors_name_their_cause(file, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        run("show", tmp_path / "missing.rosz")
    with pytest.raises(CommandError, match="Cannot write"):
        run("print", file, "-o", tmp_path / "missing" / "out.pdf")
    with pytest.raises(CommandError, match="overwrite the roster"):
        run("print", file, "-o", file)
    file.write_bytes(small_rosz()[:50])
    with pytest.raises(CommandError, match="cut off"):
        run("show", file)


def test_the_example_armies_are_legal_and_have_stats():
    for army in demo.example_armies():
        assert army.name.startswith("Example") and check_limits(army, army.points_limit) == []
        assert all(unit.wounds and unit.types for unit in army.units)
    assert all("Castellan" in sheet.body for sheet in demo.sheets().values())


def test_the_demo_is_safe_to_load_twice(owner):
    demo.load(owner.player)
    owner.player.rosters.update(name="Renamed")
    demo.load(owner.player)
    *imported, built = owner.player.rosters.order_by("pk")
    assert [each.army for each in imported] == demo.example_armies()
    assert built.current.source.data_set and built.army.units and not built.army.problems
