"""Every page, by axe and by our own checks. With HIVEWAR_SHOTS, it takes screenshots instead."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.test import RequestFactory
from django.test.signals import template_rendered

from tests.accessibility.tour import NOT_PAGES, REDIRECTS, Stop, routes, tour

pytestmark = pytest.mark.browser

CHECKS = (Path(__file__).parent / "checks.js").read_text("utf-8")
PHONE, DESKTOP = 360, 1280
DRAW_NOTHING = {"htmx.min.js", "htmx-2.min.js", "live.js", "focus.js", "seat.js"}
STOP_POLLING = "for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer)"
SHOTS = os.environ.get("HIVEWAR_SHOTS")


@pytest.fixture
def undrawn(settings):
    """The templates of whole pages that have not been rendered yet."""
    folder = settings.TEMPLATES[0]["DIRS"][0]
    pages = (path for path in folder.rglob("*.html") if "{% extends" in path.read_text("utf-8"))
    names = {path.relative_to(folder).as_posix() for path in pages}

    def strike_off(template, **_):
        names.discard(template.name)

    template_rendered.connect(strike_off)
    yield names
    template_rendered.disconnect(strike_off)


@pytest.fixture
def stops(live_server, settings, undrawn):
    settings.ROOT_URLCONF = "tests.accessibility.urls"
    settings.SITE_ADDRESS = live_server.url
    return tour()


def chosen(stops):
    return [stop for stop in stops if re.search(os.environ.get("HIVEWAR_PAGES", ""), stop.name)]


def visit(page, stop, live_server):
    page.context.clear_cookies()
    cookies = stop.client.cookies.items()
    page.context.add_cookies(
        [{"name": name, "value": each.value, "url": live_server.url} for name, each in cookies]
    )
    if stop.has_passed:
        answer = {"body": stop.html, "content_type": "text/html"}
        page.route(live_server.url + stop.url, lambda route: route.fulfill(**answer), times=1)
    page.goto(stop.url)
    if stop.then:
        stop.then(page)


def width_for(stop, screen):
    """A sheet is paper, and tells a phone to zoom out until it fits."""
    paper = re.search(r'name="viewport" content="width=(\d+)', stop.html)
    return max(screen, int(paper[1])) if paper else screen


def bench_in(page):
    page.goto("/bench/")
    bench = page.frames[1]
    bench.evaluate(f"{AXE_SCRIPT}{CHECKS} checks.rememberColours()")
    return bench


def drawn(page, stop, live_server):
    """The page's markup, once any script of its own has had its way with it."""
    if stop.html and set(re.findall(r'<script[^>]*/([\w.-]+\.js)"', stop.html)) <= DRAW_NOTHING:
        return stop.html
    visit(page, stop, live_server)
    html = page.content()
    page.evaluate(STOP_POLLING)
    return html


def faults_of(bench, stop, html):
    narrow = width_for(stop, PHONE)
    bench.page.emulate_media(color_scheme="light")
    faults, violations = bench.evaluate("given => checks.inLight(...given)", [html, narrow])
    bench.page.emulate_media(color_scheme="dark")
    violations += bench.evaluate("width => checks.inDark(width)", DESKTOP)
    yield from faults
    for each in violations:
        if each["impact"] in ("serious", "critical"):
            yield each["words"]
        else:
            print(f"{stop.name}, {each['impact']}: {each['words']}")


def takes_get(pattern):
    """Only `require_http_methods` answers a method that no view knows with what is allowed."""
    view = pattern.callback
    while view:
        if "require_http_methods" in view.__code__.co_qualname:
            return "GET" in view(RequestFactory().generic("BREW", "/"))["Allow"]
        view = getattr(view, "__wrapped__", None)
    return True


@pytest.mark.skipif(bool(SHOTS), reason="Only screenshots were asked for.")
def test_every_page_is_on_the_tour_and_sound(stops, undrawn, new_page, live_server):
    pages = {name for name, pattern in routes() if takes_get(pattern)} - NOT_PAGES - REDIRECTS
    missed = pages - {stop.route for stop in stops}
    faults = [f"{name}: not on the tour; link to it, or add it to scene.py" for name in missed]
    page, bench = new_page(width=PHONE, height=200), bench_in(new_page(width=PHONE, height=200))
    for stop in chosen(stops):
        html = drawn(page, stop, live_server)
        faults += (f"{stop.name}: {fault}" for fault in faults_of(bench, stop, html))
    if chosen(stops) == stops:
        faults += (f"{name}: never drawn; link to it, or add it to SPECIMENS" for name in undrawn)
    assert not faults, "\n".join(faults)


def test_the_checks_find_what_is_wrong(new_page, settings):
    settings.ROOT_URLCONF = "tests.accessibility.urls"
    html = """<html lang="en"><title>Faults</title><style>
        html { background: #fff; }
        @media (prefers-color-scheme: dark) { p { color: #ccc; } }
        </style><main><h1>Faults</h1><p style="width: 400px">Wide, and faint in the dark.</p>
        <button style="outline: 0"></button><span style="cursor: pointer">Tap</span></main>"""
    found = "\n".join(faults_of(bench_in(new_page()), Stop("", "", None, "", html), html))
    for fault in ("sideways", "no keyboard", "does not show", "button-name", "color-contrast"):
        assert fault in found


if SHOTS:

    def test_screenshots(stops, new_page, live_server):
        width = int(os.environ.get("HIVEWAR_WIDTH", DESKTOP))
        theme = os.environ.get("HIVEWAR_THEME", "light")
        page = new_page()
        page.emulate_media(color_scheme=theme)
        assert chosen(stops), "HIVEWAR_PAGES matches none of " + " ".join(s.name for s in stops)
        for stop in chosen(stops):
            page.set_viewport_size({"width": width_for(stop, width), "height": 800})
            visit(page, stop, live_server)
            if os.environ.get("HIVEWAR_UNFOLD"):
                page.evaluate(f"{CHECKS} checks.unfold()")
            page.screenshot(path=Path(SHOTS, f"{stop.name}-{width}-{theme}.png"), full_page=True)
