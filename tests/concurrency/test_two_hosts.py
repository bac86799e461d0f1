"""Two real servers that share a database, a folder of files and a key, and nothing else."""

import re
import secrets
import time
import urllib.request
from contextlib import ExitStack
from functools import partial
from html import unescape
from http.cookiejar import CookieJar

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from tests.battles.tabletop import TERMS
from tests.concurrency.racing import together
from tests.conftest import PASSWORD
from tests.pdf_tools import text_of
from tests.processes import PATIENCE, running

LIST = b"Line Squad - 120\nGun Tank - 200\n"


class Browser:
    """Cookies ignore ports, so it meets both hosts as it would behind one proxy."""

    def __init__(self):
        self.cookies = CookieJar()
        direct = urllib.request.ProxyHandler({})
        self.opener = urllib.request.build_opener(
            direct, urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def open(self, request):
        with self.opener.open(request, timeout=PATIENCE) as response:
            response.body = response.read()
        response.text = response.body.decode(errors="replace")
        return response

    def post(self, url, **fields):
        token = next(each.value for each in self.cookies if each.name == "csrftoken")
        body = encode_multipart(BOUNDARY, {"write_key": secrets.token_hex(8), **fields})
        headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": token}
        return self.open(urllib.request.Request(url, body, headers))

    def pdf(self, url):
        deadline = time.monotonic() + PATIENCE
        while (response := self.open(url)).status == 202 and time.monotonic() < deadline:
            time.sleep(0.1)
        return response.body


@pytest.fixture
def hosts(data, tmp_path, new_postgres, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", new_postgres)
    monkeypatch.setenv("HIVEWAR_FILES_DIR", str(tmp_path / "files"))
    monkeypatch.setenv("HIVEWAR_SECRET_KEY", secrets.token_urlsafe(50))
    with ExitStack() as stack:
        servers, addresses = [], []
        for name in ("one", "two"):
            monkeypatch.setenv("HIVEWAR_DATA_DIR", str(tmp_path / name))
            server, printed = stack.enter_context(running("serve", "--port", "0", until="Ctrl-C"))
            servers.append(server)
            addresses.append(re.search(r"http://127\.0\.0\.1:\d+", printed)[0])
        assert len(set(addresses)) == 2
        yield addresses
        for server in servers:
            server.terminate()
        logs = "".join(server.stdout.read() for server in servers)
        assert "Traceback" not in logs, logs


def found(pattern, response):
    return unescape(re.search(pattern, response.text)[1])


def totals(page):
    return re.findall(r'id="score-[AB]">(\d+)<', page.text)


def test_two_hosts_are_one_site(hosts, tmp_path, new_postgres):
    (one, two), host, guest = hosts, Browser(), Browser()
    host.open(f"{one}/accounts/sign-up/")
    host.post(f"{one}/accounts/sign-up/", name="Warden", password=PASSWORD)
    assert 'value="Warden"' in host.open(f"{two}/accounts/").text

    upload = SimpleUploadedFile("list.txt", LIST)
    roster = host.post(one + reverse("rosters:import"), file=upload).url.split("/")[4]
    assert host.open(two + reverse("rosters:original", args=[roster])).body == LIST

    sheet = reverse("rosters:sheet", args=[roster])
    host.open(one + sheet)
    pdf = host.pdf(two + sheet)
    assert "gun tank" in text_of(pdf).lower()
    assert host.pdf(one + sheet) == pdf
    assert len(list((tmp_path / "files").rglob("*.pdf"))) == 1

    battle = host.post(one + reverse("hive_war:new"), **TERMS, mode="linked")
    key, invitation = battle.url.split("/")[4], found(r"(/join/[\w-]+/)", battle)
    guest.open(two + invitation)
    guest.post(two + invitation, name="Visitor")
    sides = (host, one, "A"), (guest, two, "B")
    for browser, at, letter in sides:
        picks = browser.open(at + reverse("hive_war:picks", args=[key, letter]))
        seen = found(r'name="seen" value="(\d+-\d+)"', picks)
        browser.post(at + reverse("hive_war:commit", args=[key, letter]), seen=seen)

    tap = reverse("hive_war:tap", args=[key])
    host.post(one + tap, kind="start", ruins=6)
    guest.post(two + tap, kind="end-turn", turn=1)
    taps = [
        partial(browser.post, at + tap, kind="occupy", turn=2, ruin=ruin, holder=letter)
        for ruin, (browser, at, letter) in enumerate([*sides, *sides, sides[0]], 1)
    ]
    together(*taps)
    together(*(partial(each.post, at + tap, kind="end-turn", turn=2) for each, at, _ in sides))
    play = reverse("hive_war:play", args=[key])
    assert [totals(host.open(at + play)) for at in hosts] == [["1", "0"]] * 2
    with psycopg.connect(new_postgres) as database:
        logged = database.execute("SELECT kind FROM battles_event WHERE kind LIKE 'play.%'")
        kinds = sorted(kind.removeprefix("play.") for (kind,) in logged)
    assert kinds == [*["end-turn"] * 2, *["occupy"] * 5, "start"]

    own = [path for name in ("one", "two") for path in (tmp_path / name).rglob("*")]
    assert not [path for path in own if path.is_file() and path.stat().st_size]
