import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.test import Client
from pypdf import PdfReader

from battles.models import Battle
from hivewar_site import demo
from hivewar_site.accounts.belongings import has_belongings
from hivewar_site.accounts.models import Player, SiteConfig, User
from hivewar_site.limits.models import Tally
from hivewar_site.pdf.sheet import Sheet
from rosters.models import Roster
from tests.accounts.helpers import sign_up
from tests.pdf_tools import tags_of
from tests.sheets.reading import blemishes

BUTTON = "Explore with examples"


def run(*arguments):
    output = StringIO()
    call_command("demo", *arguments, stdout=output)
    return output.getvalue()


def row_counts():
    """Of everything but the rate limits' tallies, which count each press of the button."""
    return {model: model.objects.count() for model in apps.get_models() if model is not Tally}


@pytest.fixture
def few_examples(monkeypatch):
    """For tests of who gets them. All of them take some 4,000 queries to load."""
    few = ("rosters.demo", "battles.theatres.fortifications.demo")
    modules = [module for module in demo.demo_modules() if module.__name__ in few]
    monkeypatch.setattr(demo, "demo_modules", lambda: modules)


def use_modules(monkeypatch, *sheets):
    modules = [SimpleNamespace(__name__="app.demo", sheets=found.copy) for found in sheets]
    monkeypatch.setattr(demo, "demo_modules", lambda: modules)


def test_the_command_is_safe_twice_and_leaves_no_account(db):
    first, counts = run(), row_counts()
    assert (run(), row_counts()) == (first, counts)
    assert not User.objects.exists()
    assert not Player.objects.filter(is_example=False).exists()


def test_the_printed_link_opens_armies_and_battles(anonymous):
    link = re.search(r"/guest/\S+", run())[0]
    assert "invented examples" in anonymous.post(link, {"choice": "continue"}, follow=True).text
    player = demo.example_player()
    for things in (Roster.objects.filter(owner=player), Battle.objects.filter(host=player)):
        assert {anonymous.get(thing.get_absolute_url()).status_code for thing in things} == {200}


def test_whoever_signs_up_from_the_examples_keeps_them(anonymous, few_examples):
    first = run()
    anonymous.post(re.search(r"/guest/\S+", first)[0], {"choice": "continue"})
    sign_up(anonymous, "Mara")
    assert has_belongings(Player.objects.get(name="Mara", is_example=False))
    assert run() != first


def test_a_player_with_nothing_gets_the_button_even_after_the_command(
    owner, stranger, few_examples
):
    run()
    assert BUTTON in owner.get("/").text
    assert BUTTON not in owner.post("/examples/", follow=True).text
    counts = row_counts()
    owner.post("/examples/")
    assert row_counts() == counts
    assert has_belongings(owner.player)
    assert not has_belongings(stranger.player)


def test_each_visitor_to_an_empty_site_gets_their_own_examples(db, monkeypatch, few_examples):
    monkeypatch.setattr(demo, "MOST_VISITORS", 2)
    assert BUTTON in Client().get("/").text
    visitors = [Client().post("/examples/", follow=True).context.get("player") for _ in range(3)]
    assert visitors[0] != visitors[1]
    assert all(map(has_belongings, visitors[:2]))
    assert visitors[2] is None


@pytest.mark.parametrize("site", ["in use", "closed"])
def test_visitors_get_no_examples_on_other_sites(owner, anonymous, site, few_examples):
    if site == "closed":
        SiteConfig.write(invitation_only=True)
    else:
        owner.post("/examples/")
    assert BUTTON not in anonymous.get("/").text
    players = Player.objects.count()
    assert "Sign in first" in anonymous.post("/examples/", follow=True).text
    assert Player.objects.count() == players


def test_apps_are_found_in_their_order():
    packages = [module.__name__.partition(".")[0] for module in demo.demo_modules()]
    assert list(dict.fromkeys(packages)) == ["rosters", "battles"]


def test_two_apps_cannot_name_the_same_sheet(monkeypatch):
    use_modules(monkeypatch, {"cards": Sheet("A", "")}, {"cards": Sheet("B", "")})
    with pytest.raises(ValueError, match="cards"):
        demo.demo_sheets()


def test_print_loads_nothing(db, tmp_path, monkeypatch):
    use_modules(monkeypatch, {"cards": Sheet("A", "")})
    run("--print", tmp_path)
    assert (tmp_path / "cards.pdf").exists()
    assert not Player.objects.exists()


def test_print_writes_every_sheet_with_no_query(tmp_path, monkeypatch):
    monkeypatch.setattr("hivewar_site.management.commands.demo.prepare_database", lambda: None)
    run("--print", tmp_path / "new folder")
    files = list((tmp_path / "new folder").iterdir())
    sheets = demo.demo_sheets()
    assert sorted(file.stem for file in files) == sorted(sheets)
    assert {name: found for name, each in sheets.items() if (found := blemishes(each))} == {}
    assert "The armies" in sheets["report"].body
    assert "The armies" not in sheets["terrain-40k-report"].body  # Neither side brought one.
    assert len(files) >= 5
    assert all(PdfReader(file).pages[0].extract_text() for file in files)
    for file in files:
        assert len(tags_of(file.read_bytes())) > 10, file.name


def test_print_names_a_folder_that_cannot_be_made(db, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Nothing can be written"):
        run("--print", tmp_path / "file")
