"""An address and a viewer for every page of the site, at each stage that draws differently.

Links are followed from every address that takes no argument and from those that the scene names.
A page becomes a stop if it is the first of its route, or holds markup that no earlier stop does.
"""

import re
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

from django.conf import settings
from django.test import Client
from django.urls import NoReverseMatch, Resolver404, get_resolver, resolve, reverse

from battles.models import Battle
from hivewar_site.accounts.links import first_admin_link
from tests.accessibility.scene import set_scene

NOT_PAGES = {
    "health",
    "robots.txt",
    "accounts:download",
    "rosters:original",
    "rosters:download",
    "rosters:shared-file",
    "campaigns:feed",
    "campaigns:export",
    "campaigns:export-table",
}
"""Routes that answer GET with a file or plain text."""
SPECIMENS = (
    "outage.html",
    "accounts/become_admin.html",
    "accounts/invitation_only.html",
    "accounts/locked_out.html",
    "backups/too_large.html",
    "pdf/failed.html",
    "pdf/progress.html",
    "pdf/queue_full.html",
)
"""With the numbered error pages, those that no link brings up."""
REDIRECTS = {"battles:watch"}
BINDERS = ("campaigns:book", "campaigns:briefings", "campaigns:dispatch", "campaigns:poster")
ALIKE_IN_A_THEATRE = ("battles:log", "battles:album", "hive_war:measure", "hive_war:open-markers")
LINK = re.compile(r'<a\s[^>]*?href="([^"#][^"]*)"|<form\s+method="get"\s+action="([^"]+)"')
TAG = re.compile(r"<([a-z][a-z0-9]*)\b([^>]*)>")
MARK = re.compile(r'\s(?:class|role|type)="([^"]*)"')
PICTURE = re.compile(r"(<svg\b[^>]*>).*?</svg>", re.DOTALL)


@dataclass
class Stop:
    route: str
    viewer: str
    client: Client
    url: str
    html: str = ""
    """As the site sent it, if it has been asked for."""
    has_passed: bool = False
    """The site has since moved on, so only `html` shows it."""
    then: Callable | None = None
    """What to do in the browser to reach a stage that has no address."""
    name: str = field(init=False, default="")


def routes(patterns=None, namespace=""):
    """Every route of the site as (name, pattern)."""
    for each in get_resolver("hivewar_site.urls").url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, inner)
        else:
            yield namespace + (each.name or str(each.pattern)), each


def tour():
    """Sets the scene. The test needs a database and `ROOT_URLCONF = "tests.accessibility.urls"`."""
    stops = list(_new_site())
    viewers, doors = set_scene()
    plain = list(_plain_addresses())
    starts = [("admin", url) for url in plain] + doors
    starts += [(viewer, url) for viewer in ("visitor", "guest", "player") for url in plain]
    stops += _explore(viewers, starts)
    stops += _unaddressed(viewers, {stop.route: stop for stop in reversed(stops)})
    counts = Counter()
    for stop in stops:
        stem = f"{stop.route.replace(':', '.')}-{stop.viewer}"
        counts[stem] += 1
        stop.name = f"{stem}-{counts[stem]}"
    return stops


def _new_site():
    token = first_admin_link().token
    for route, *args in (("home",), ("accounts:first-admin", token), ("backups:restore", token)):
        client, url = Client(), reverse(route, args=args)
        response = client.get(url)
        assert response.status_code == 200, url
        yield Stop(route, "founder", client, url, response.text, has_passed=True)


def _plain_addresses():
    for name, pattern in routes():
        if pattern.name and name not in NOT_PAGES:
            try:
                yield reverse(name)
            except NoReverseMatch:
                continue


def _explore(viewers, starts):
    waiting, tried, seen, asked = deque(starts), Counter(), set(), set()
    theatres = dict(Battle.objects.values_list("public_id", "theatre"))
    # A campaign's battles are many, and draw as the others do.
    passed_over = set(
        Battle.objects.exclude(part_of={}).order_by("pk")[1:].values_list("public_id", flat=True)
    )
    while waiting:
        viewer, url = waiting.popleft()
        try:
            match = resolve(urlsplit(url).path)
        except Resolver404:
            continue
        kind, most = _kind_of(viewer, url, match, theatres)
        if match.view_name in NOT_PAGES or match.kwargs.get("key") in passed_over:
            continue
        if (viewer, url) in asked or (tried[kind] >= most and (viewer, url) not in starts):
            continue
        asked.add((viewer, url))
        tried[kind] += 1
        # A sheet then answers with its HTML, and makes no PDF. Other pages take no notice.
        as_html = f"{url}{'&' if '?' in url else '?'}format=html"
        response = viewers[viewer].get(as_html)
        if response.status_code == 302:
            waiting.appendleft((viewer, _plain(url, response.url)))
        if response.status_code in (302, 403, 405) or "html" not in response["Content-Type"]:
            continue
        html = response.text
        is_sheet = "sheet-toolbar" in html
        marks = _marks_of(html) | ({match.view_name} if response.status_code == 200 else set())
        if not marks <= seen:
            seen |= marks
            address = as_html if is_sheet else url
            yield Stop(match.view_name, viewer, viewers[viewer], address, html)
        links = [] if is_sheet else [_plain(url, "".join(each)) for each in LINK.findall(html)]
        waiting += ((viewer, link) for link in links if link.startswith("/"))


def _plain(base, link):
    url = urldefrag(urljoin(base, unescape(link))).url
    return re.sub(r"format=html&?", "", url).rstrip("?&")


def _kind_of(viewer, url, match, theatres):
    """What the addresses that are likely to draw alike share, and how many of them to try."""
    route, given = match.view_name, match.kwargs
    query = sorted(parse_qs(urlsplit(url).query).keys() - {"next", "paper"})
    if match.namespace in ("rules", "print"):
        return (route, given.get("theatre"), *query), 4 if "slug" in given else 1
    if "sheet" in route or route in BINDERS:
        return (route, theatres.get(given.get("key")), given.get("kind")), 1
    whose = [given.get(name) for name in ("key", "public_id", "token")]
    if route in ALIKE_IN_A_THEATRE:
        return (route, theatres.get(given["key"]), bool(query)), 2
    if viewer != "admin" or query or "letter" in given:
        whose = [theatres.get(given.get("key")), given.get("token")]
    is_one_of_many = given.keys() & {"fixture_id", "number", "node_id", "letter"} or query
    return (viewer, route, *whose, *query), 3 if is_one_of_many and viewer == "admin" else 1


def _marks_of(html):
    """Each element as its tag with its classes, role and type. A picture counts as one."""
    tags = TAG.findall(PICTURE.sub(r"\1", html))
    return {
        (tag, re.sub(r"\d+|side-[AB]", "", " ".join(MARK.findall(rest))).strip())
        for tag, rest in set(tags)
    }


def _unaddressed(viewers, first):
    def specimen(template):
        url = reverse("specimen", args=[template])
        route = template.removesuffix(".html").replace("/", ".")
        return Stop(route, "visitor", visitor, url, visitor.get(url).text)

    def after(route, then):
        stop = first[route]
        return Stop(f"{route}.{then.__name__}", stop.viewer, stop.client, stop.url, then=then)

    visitor = viewers["visitor"]
    hand_over = reverse(
        "battles:hand-over", args=[Battle.objects.get(example="choosing").public_id, "B"]
    )
    folder = settings.TEMPLATES[0]["DIRS"][0]
    errors = sorted(path.name for path in folder.glob("[45]*.html"))
    return [
        *map(specimen, (*errors, *SPECIMENS)),
        *(
            after(route, refused)
            for route in ("accounts:sign-up", "rosters:import", "hive_war:new", "campaigns:new")
        ),
        after("campaigns:files", previewed),
        # Last, since it puts that battle's secrets away.
        Stop("battles:hand-over", "admin", viewers["admin"], hand_over),
    ]


def refused(page):
    """Sends the page's main form with nothing in it."""
    form = page.locator("main form[method=post]").first
    with page.expect_navigation():
        form.evaluate(
            """form => {
              for (const field of form.querySelectorAll(":is(input, select):not([type=hidden])"))
                field.disabled = true;
              HTMLFormElement.prototype.submit.call(form);
            }"""
        )
    assert page.locator(".errorlist, .notice.error").count()


def previewed(page):
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": b"Player,Faction\nEx 1,Traitor\n"}
    page.set_input_files("#file", file)
    with page.expect_navigation():
        page.get_by_role("button", name="Preview").click()
