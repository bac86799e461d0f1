import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.theatres.fortifications.attack.forms import target_of
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.models import Defences
from battles.theatres.fortifications.sheets.catalogue import BINDER
from hivewar_site.pdf.render import render_sheet
from rulesdata.fortifications.documents import dump_concealed, dump_structures
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import Concealed, Datafax, Location, Structure
from tests import pdf_tools
from tests.battles.tabletop import text_of
from tests.freeplay.tabletop import open_battle

expect.set_options(timeout=30_000)

# Made-up figures: the rules print no datafax.
DATAFAX = Datafax(
    "Example keep",
    "stronghold",
    300,
    20,
    20,
    12,
    (
        Location("Vision Slit", 20, 20, "1"),
        Location("Wall", 20, 18, "2-6"),
        Location("Tower", 22, 22, "7-12"),
    ),
    (("1-5", "Shaken"), ("6+", "Collapses")),
)
KEEP = Structure(
    "keep",
    "A",
    "stronghold",
    1,
    "<b>Keep",
    DATAFAX,
    doors=2,
    trapdoors=1,
    slits=6,
    ports=2,
    turret="anti-skimmer",
    mount="hunter-killers",
    jammer=True,
)
MARKER = Structure("marker", "A", "concealed-bunker", 2, datafax=Datafax(kind="concealed-bunker"))
WALL = Structure("w3", "A", "wall-section", 3, doors=2, slits=3, joins=("w4",))
STRUCTURES = (KEEP, MARKER, WALL, replace(WALL, id="w4", number=4, joins=("w3",)))


@pytest.fixture
def seat(owner):
    seat = open_battle(owner, "fortifications")
    hidden = Concealed("marker", 2, "Lurkers", 5, Datafax(kind="concealed-bunker", armour=77))
    rows = {"structures": dump_structures(STRUCTURES), "concealed": dump_concealed([hidden])}
    Defences.objects.update_or_create(side=seat.battle.sides.get(letter="A"), defaults=rows)
    return seat


@pytest.fixture
def ask(seat, owner):
    url = reverse("fortifications:attack", args=[seat.battle.public_id])
    return lambda **query: owner.get(url, query)


def test_it_works_from_a_structures_datafax(ask):
    page = ask(target="keep", part="door", penetration="8+2D6")
    assert "11 in 12" in text_of(page)
    assert b"<b>Keep" not in page.content


def test_it_works_from_a_kind_alone(ask):
    assert "Enter it from your own book" in text_of(ask(target="building"))
    assert "5 in 18" in text_of(ask(target="building", penetration="8+2D6", armour=17))


def test_a_marker_gives_nothing_away(ask):
    page = ask(target="marker", penetration="8+2D6", needs=3)
    assert page.context["outcomes"] == [("Penetrating hit", None)]
    assert "Lurkers" not in text_of(page)


def test_a_revealed_bunker_brings_its_locations(seat, ask):
    datafax = Datafax(kind="concealed-bunker", locations=(Location("Roof", 16, 14, "1-6"),))
    hidden = dump_concealed([Concealed("marker", 1, datafax=datafax)])
    Defences.objects.filter(side__letter="A").update(
        structures=dump_structures([MARKER]), concealed=hidden
    )
    shot = {"target": "marker", "penetration": "10+D6", "needs": 3}
    seat.play("start")
    assert "Roof" not in text_of(ask(**shot))
    seat.play("reveal", turn=1, structure=2)
    assert ask(**shot).context["outcomes"][0][1]["exact"] == "1 in 12"


def test_a_tower_with_a_turret_has_no_troops_to_aim_at():
    tower = Structure("tower", "A", "battle-tower")
    assert "troops" in target_of(tower).parts
    assert "troops" not in target_of(replace(tower, turret="support-weapon")).parts
    assert "troops" in target_of(KEEP).parts


def test_a_new_target_keeps_the_weapon_and_drops_the_armour(ask):
    page = ask(was="building walls ordinary", target="trench", penetration="2D6", armour=17)
    assert page.context["form"]["armour"].value() is None
    assert b'type="hidden" name="penetration" value="2D6"' in page.content


@pytest.mark.parametrize(
    "bad",
    [
        {"penetration": "lots"},
        {"armour": "0"},
        {"inches": "nan"},
        {"target": "x"},
        {"weapon": "\0"},
    ],
)
def test_bad_input_is_named(ask, bad):
    page = ask(**bad)
    assert list(page.context["form"].errors) == list(bad)
    assert b"errorlist" in page.content


def test_each_card_is_whole_on_one_page():
    many = (*STRUCTURES, *(replace(KEEP, id=f"k{n}", number=n) for n in range(5, 8)))
    pdf = render_sheet(BINDER.build("cards", shared=Brief(structures=many), paper="letter"))
    pages = [pdf_tools.squeezed(page) for page in pdf_tools.page_texts(pdf)]
    assert len(pages) > 1
    for page in pages:
        assert page.count("examplekeep") == page.count("rightbunkerdestroyed") > 0
    for words in ("<b>Keep 1", "Two hunter-killer", "Shared door with Wall section 4", "Collapses"):
        assert pdf_tools.squeezed(words) in "".join(pages)


def test_the_quick_reference_has_every_rule_and_missing_chart():
    sheet = BINDER.build("reference", shared=Brief(), paper="letter")
    pdf = render_sheet(sheet)
    assert pdf_tools.page_count(pdf) == sheet.body.count('class="leaf') <= 3
    text = pdf_tools.squeezed(pdf_tools.text_of(pdf))
    for each in (*pack().rules.values(), *pack().missing.values()):
        assert pdf_tools.squeezed(each.name) in text
    assert "communitytranscription" in text


def test_long_range_takes_a_roll_to_hit(ask):
    shot = {"target": "bunker", "needs": 4, "penetration": "8+2D6", "armour": 16}
    assert ask(**shot).context["outcomes"][0][1]["exact"] == "5 in 12"
    assert ask(**shot, long_range=1).context["outcomes"][0][1]["exact"] == "5 in 18"


def test_a_late_answer_wipes_no_typing_and_leaves_no_old_odds(seat, owner, new_page):
    page = new_page(signed_in_as=owner)
    url = reverse("fortifications:attack", args=[seat.battle.public_id])
    form, armour = page.locator("form.attack"), page.locator("[name=armour]")

    @contextmanager
    def before_the_answer():
        held = []
        page.route(lambda url: "was=" in url, lambda route: held.append(route), times=1)
        with page.expect_request(lambda request: "was=" in request.url):
            yield
        expect(page.locator("form.attack.htmx-request")).to_be_attached()
        held[0].continue_()
        expect(page.locator(".htmx-request")).to_have_count(0)

    page.goto(f"{url}?target=bunker&penetration=8%2B2D6")
    with before_the_answer():
        page.locator("[name=target]").select_option("building")
        armour.press("1")
    page.keyboard.type("7\n")
    expect(form).to_contain_text("5 in 18")

    with before_the_answer():
        armour.fill("19")
        page.locator("[name=penetration]").press_sequentially("x")
        page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    expect(form).not_to_contain_text("5 in 18")
    expect(page).to_have_url(re.compile("armour=19"))

    # The range is hidden for a building, and a pair of radio buttons for a bunker.
    page.goto(f"{url}?target=building&long_range=1&needs=4&penetration=8%2B2D6")
    with before_the_answer():
        page.locator("[name=target]").select_option("bunker")
        armour.press("1")
    page.keyboard.type("6\n")
    expect(page).to_have_url(re.compile("armour=16"))
    expect(page.get_by_label("Long", exact=True)).to_be_checked()
    expect(page.locator(".attack-outcomes")).to_contain_text("5 in 18")

    # The second question overtakes the first, so it still names the old target as `was`.
    page.route(lambda url: "was=" in url, lambda route: None, times=1)
    with page.expect_request(lambda request: "was=" in request.url):
        page.locator("[name=target]").select_option("building")
    armour.fill("17")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("target=building.*armour=17"))
    expect(page.locator("#attack-was")).to_have_value("building walls ordinary")
    expect(armour).to_have_value("17")

    page.locator("[name=target]").select_option("bunker")
    expect(armour).to_have_value("")
