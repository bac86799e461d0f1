"""The main jobs, with no pointer: every control is reached by Tab, and the focus is never lost."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.examples import tap
from battles.models import Battle, Seat
from battles.services.acting import Actor
from hivewar_site.demo import load_demo
from rosters.files.export import as_saved, write_ros

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

MOST_TABS = 150
IS_FOCUSED = "target => target === document.activeElement"


def reach(target, key="Tab"):
    expect(target).to_be_visible()
    page = target.page
    page.wait_for_function("() => !document.querySelector('.htmx-request')")
    for _ in range(MOST_TABS):
        if target.evaluate(IS_FOCUSED):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} does not reach {target}")


def use(target, key="Enter", by="Tab"):
    reach(target, by)
    target.page.keyboard.press(key)


def type_in(target, text):
    use(target, "Control+a")
    target.page.keyboard.type(text)


def open_page(page, address):
    page.goto(address)
    use(page.get_by_role("link", name="Skip to the content"))


def is_somewhere(page):
    return page.evaluate("document.activeElement !== document.body")


def example(key, route, *more):
    return reverse(route, args=[Battle.objects.get(example=key).public_id, *more])


def test_the_main_jobs_by_keyboard(new_page, owner):
    load_demo(player=owner.player)
    page = new_page(signed_in_as=owner)
    for job in (import_roster, build, lay_terrain, measure, place_marker, track, doors, campaign):
        job(page, owner.player)


def import_roster(page, player):
    before = player.rosters.count()
    file = write_ros(as_saved(player.rosters.get(example="wardens").current.source))
    open_page(page, reverse("rosters:import"))
    with page.expect_file_chooser() as chooser:
        use(page.locator(".drop-zone input"), "Space")
    with page.expect_navigation():
        chooser.value.set_files({"name": "army.ros", "mimeType": "text/xml", "buffer": file})
    assert player.rosters.count() == before + 1


def build(page, player):
    roster = player.rosters.get(example="built")
    open_page(page, roster.get_absolute_url())
    type_in(page.locator("#offer-words"), "line squad")
    expect(page.locator(".offer-rows li")).to_have_count(1)
    units = page.locator(".editor-list").get_by_role("link", name="Line Squad")
    before = units.count()
    use(page.get_by_role("button", name="Add Line Squad"))
    expect(units).to_have_count(before + 1)
    assert is_somewhere(page)
    use(units.first, by="Shift+Tab")
    expect(page.locator(".editor-unit h2")).to_be_focused()
    option = page.locator("#unit-options .opt-tick:visible").first
    was = option.get_attribute("aria-pressed")
    with page.expect_response(lambda response: response.status == 200):
        use(option, "Space")
    expect(option).not_to_have_attribute("aria-pressed", was)
    expect(option).to_be_focused()


def lay_terrain(page, player):
    pieces = Battle.objects.get(example="ready").pieces
    piece = pieces.order_by("pk").first()
    open_page(page, example("ready", "hive_war:map"))
    grip = page.locator(f"#grip-{piece.piece_id}")
    use(grip)
    expect(page.locator("#piece-form")).to_be_visible()
    for key, name in (("ArrowRight", "x"), ("r", "angle"), ("Shift+ArrowDown", "depth")):
        drawn = grip.element_handle()
        page.keyboard.press(key)
        drawn.wait_for_element_state("hidden")
        expect(grip).to_be_focused()
        assert getattr(pieces.get(pk=piece.pk), name) != getattr(piece, name)
    for _ in range(3):
        use(page.locator("#zoom-in"))
    expect(page.locator("#zoom-out")).to_be_focused()
    # Done goes with its form, and Tab then carries on from the control before it.
    use(page.locator("#piece-done"))
    expect(page.locator("#piece-form")).to_be_hidden()
    expect(page.locator("#zoom-out")).to_be_focused()


def measure(page, player):
    open_page(page, example("ready", "hive_war:measure"))
    use(page.get_by_text("Type the points in inches"))
    for name, inches in (("from_x", "10"), ("from_y", "10"), ("to_x", "13"), ("to_y", "14")):
        type_in(page.locator(f"[name={name}]"), inches)
    page.keyboard.press("Enter")
    expect(page.locator("#measure")).to_contain_text('5.0"')
    expect(page.locator("[name=to_y]")).to_be_focused()


def place_marker(page, player):
    open_page(page, example("ready", "hive_war:markers", "A"))
    line = page.locator("[id^=hold-]", has_text="Automated Turret")
    use(line)
    expect(page.locator("#in-hand")).to_contain_text("Automated Turret")
    was = line.inner_text()
    use(page.locator(".map-window"), "ArrowLeft", by="Shift+Tab")
    page.keyboard.press("Enter")
    expect(line).not_to_have_text(was, use_inner_text=True)
    expect(page.locator(".map-window")).to_be_focused()


def track(page, player):
    open_page(page, example("playing", "hive_war:play"))
    use(page.locator("[data-opens=ruins]"))
    fold = page.locator("#ruin-state-2 > summary")
    use(fold, by="Shift+Tab")
    use(switch := page.locator("#dangerous-2"), "Space")
    expect(page.locator("#trail")).to_contain_text("Dangerous")
    expect(switch).to_be_focused()
    # The other phone's tap arrives by a poll, and redraws a control that has no id.
    reach(fold, "Shift+Tab")
    drawn = fold.element_handle()
    seat = Seat.objects.filter(battle__example="playing").first()
    tap(Actor(seat.battle_id, player, seat.pk), 3, "damage:ruin=2,lost=1")
    drawn.wait_for_element_state("hidden")
    expect(fold).to_be_focused()


def doors(page, player):
    open_page(page, example("vault", "zone_mortalis:play"))
    use(page.locator("[data-opens=doors]"))
    use(page.locator("#door-6 > summary"), by="Shift+Tab")
    use(opener := page.get_by_role("button", name="Door 6 is open"), "Space")
    expect(page.locator("#door-6 > summary .tag.good")).to_be_visible()
    expect(opener).to_be_focused()


def campaign(page, player):
    season = player.organised_campaigns.get(example="season")
    open_page(page, reverse("campaigns:hive", args=[season.public_id]))
    use(page.locator("#replayed"), "Home")
    expect(page.locator("output [data-rounds='0']")).to_be_visible()
    use(page.locator(".hive-plate a").first)
    expect(page.locator(".district-name")).to_be_visible()

    open_page(page, reverse("campaigns:round", args=[season.public_id, 5]))
    use(page.locator("[name=here]").first, "Space")
    with page.expect_navigation():
        use(page.get_by_role("button", name="Pair round 5"))
    assert season.fixtures.filter(round__number=5, kind="paired").count() == 5
