"""Read from the real URL table, so that a new route is held to the same."""

import inspect
import re
from urllib.robotparser import RobotFileParser

from django.urls import get_resolver, is_valid_path

# What a view's source says when it does costly work.
COSTLY = re.compile(
    r"(sheet|binder)_response\(|\b_sheet\(|request\.FILES|make_password\(|start_guest\(|_admit\("
    r"|_new_account\(|_take_file\(|_paste\(|generate_for_battle\(|raise_anew\(|load_demo\("
    r"|lay_out_ahead\("
)
SAMPLES = {"int": "1", "side": "A"}


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def address_of(route):
    return re.sub(r"<(\w+):\w+>", lambda found: SAMPLES.get(found[1], "some-key"), route)


def is_limited(view):
    return hasattr(view, "allowance")


def test_every_view_that_does_costly_work_is_limited():
    costly = {
        route: is_limited(view)
        for route, view in routes()
        if COSTLY.search(inspect.getsource(inspect.unwrap(view)))
    }

    assert len(costly) > 30
    assert [route for route, limited in costly.items() if not limited] == []


def test_no_tap_or_poll_is_limited():
    live = [view for route, view in routes() if re.search(r"/play/(tap/)?$|<slug:key>/$", route)]

    assert len(live) >= 12
    assert not any(map(is_limited, live))


def test_crawlers_are_barred_from_every_limited_route_and_secret_link(anonymous):
    robots = RobotFileParser()
    robots.parse(anonymous.get("/robots.txt").text.splitlines())
    barred = [
        address_of(route)
        for route, view in routes()
        if is_limited(view) or re.search(r":(token|key|public_id)>", route)
    ]

    assert len(barred) > 150
    for address in barred:
        assert is_valid_path(address), address
        assert not robots.can_fetch("*", address), address
        assert not robots.can_fetch("Googlebot", f"{address}?format=html"), address
    assert robots.can_fetch("*", "/rules/hive-war/")
