"""Finds the site's forms and links as a visitor would, and sends them again with damage."""

import re
from collections import defaultdict, deque
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from html import unescape
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.db import transaction
from django.http import QueryDict
from django.urls import Resolver404, get_resolver, resolve

from battles.theatres.base import theatres
from tests.damaged import kit

_TAG = re.compile(r"<(/?form|a|input|button|select|option|textarea)\b([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_PLUMBING = {"csrfmiddlewaretoken", "format", "write_key"}
_SHEET = re.compile(r"\.(pdf|csv|json)$|/(sheet|poster|book|dispatch|briefings|export/\w+)/$")


@dataclass
class Ask:
    """A request that some page offers."""

    method: str
    url: str
    fields: dict[str, str] = field(default_factory=dict)
    offered: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def path(self):
        return urlsplit(self.url).path

    @property
    def route(self):
        return resolve(self.path).route


def asks_on(html, address):
    found, forms, form, select = [], {}, None, None
    for tag, written in _TAG.findall(html):
        has = {name: unescape(value) for name, value in _ATTRIBUTE.findall(written)}
        if tag == "a":
            url = urlsplit(urljoin(address, has.get("href", "")))
            if not url.netloc:
                found.append(Ask("get", url.path, dict(parse_qsl(url.query))))
        elif tag == "form":
            url = urljoin(address, has.get("action", "")).partition("#")[0]
            form = forms[has.get("id")] = Ask(has.get("method", "get").lower(), url)
            found.append(form)
        elif tag == "/form":
            form = None
        elif tag == "select":
            select = has
        else:
            control = select if tag == "option" and select else has
            owner, name = forms.get(control.get("form", ""), form), control.get("name")
            if owner and name and name not in _PLUMBING:
                _add(owner, name, tag, has)
    return found


def _add(form, name, tag, has):
    is_tick = has.get("type") == "checkbox"
    value = has.get("value", "on" if is_tick else "")
    if not value and "required" in has:
        value = has.get("min", "1")
    form.offered[name].append(value)
    is_first = name not in form.fields and not is_tick
    if is_first or "checked" in has or "selected" in has:
        form.fields[name] = value


@contextmanager
def _names_read(names):
    """Notes what a view asks its request for, since no page need offer all of it."""

    def noting(method):
        def read(self, name, *args, **kwargs):
            names.add(name)
            return method(self, name, *args, **kwargs)

        return read

    spies = {name: noting(getattr(QueryDict, name)) for name in ("__getitem__", "getlist")}
    with patch.multiple(QueryDict, **spies):
        yield


class Walker:
    """Keeps to the addresses under `within`, and passes over the routes in `passing`."""

    def __init__(self, client, within, passing):
        self.client, self.within, self.passing = client, within, set(passing)
        self.asks = defaultdict(dict)
        self.read = defaultdict(set)

    def send(self, ask, fields, headers=None):
        """Whatever it wrote is rolled back, so each request meets the same site."""
        query = urlencode(fields, doseq=True, errors="surrogatepass")
        cookies = deepcopy(self.client.cookies)
        with transaction.atomic(), _names_read(self.read[ask.method, ask.route]):
            if ask.method == "get":
                # Sheets come as HTML, which takes the same input and starts no worker.
                response = self.client.get(f"{ask.path}?{query}&format=html", headers=headers)
            else:
                kind = "application/x-www-form-urlencoded"
                response = self.client.post(ask.url, query, kind, headers=headers)
                if response.status_code == 302 and not urlsplit(response.url).netloc:
                    # What was accepted must also be fit to show.
                    response = self.client.get(response.url, {"format": "html"})
            transaction.set_rollback(True)
        # Signing in or out changes the browser too.
        self.client.cookies = cookies
        return response

    def explore(self):
        """By method and route, each different request that the pages offer."""
        waiting = deque(Ask("get", url) for url in self.within)
        while waiting:
            ask = waiting.popleft()
            if not ask.path.startswith(self.within) or not _is_routed(ask.path):
                continue
            known = self.asks[ask.method, ask.route]
            key = (ask.url, *sorted(ask.fields), ask.fields.get("kind"))
            is_first = known.setdefault(key, ask) is ask and len(known) == 1
            if is_first and ask.method == "get" and self._may_hold_forms(ask):
                response = self.send(ask, ask.fields)
                if response.get("Content-Type", "").startswith("text/html"):
                    waiting += asks_on(response.text, ask.path)
        self._add_the_rest()
        return {key: [*each.values()] for key, each in self.asks.items() if key not in self.passing}

    def _may_hold_forms(self, ask):
        is_seen = ("get", ask.route) in self.passing and ask.path not in self.within
        return not is_seen and not _SHEET.search(ask.path)

    def _add_the_rest(self):
        """The routes that no page offered just now, with arguments that other addresses had."""
        arguments = {"letter": "A"}
        for known in self.asks.values():
            arguments = resolve(next(iter(known.values())).path).kwargs | arguments
        offered = {route for _, route in (*self.asks, *self.passing)}
        own = {route.split("/")[2] for _, route in self.asks if route.startswith("battles/<")}
        foreign = tuple(f"battles/<slug:key>/{slug}/" for slug in theatres().keys() - own)
        for route in routes():
            path = "/" + re.sub(r"<\w+:(\w+)>", lambda m: str(arguments.get(m[1], 1)), route)
            if path.startswith(self.within) and not (route in offered or route.startswith(foreign)):
                ask = Ask("post", path)
                if self.send(ask, {}).status_code == 405:
                    ask = Ask("get", path)
                self.asks[ask.method, route][path] = ask

    def names_in(self, ask):
        return sorted({*ask.fields, *ask.offered, *self.read[ask.method, ask.route]} - _PLUMBING)

    def damaged(self, random, ask):
        fields, names = dict(ask.fields), self.names_in(ask)
        for name, values in ask.offered.items():
            if random.random() < 0.3:
                fields[name] = random.choice(values)
        others = list(ask.fields.values())
        for name in random.sample(names, min(len(names), random.choice((1, 1, 2, 3)))):
            spoilt = kit.value(random, fields.get(name) or "1", others)
            fields[name] = random.choice((spoilt, spoilt, spoilt, [], [spoilt, kit.odd(random)]))
        return fields


def _is_routed(path):
    try:
        return bool(resolve(path))
    except Resolver404:
        return False


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)
