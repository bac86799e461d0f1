"""What holds for every request: hosts, sizes, headers, error pages and logs."""

import logging
from datetime import timedelta
from urllib.robotparser import RobotFileParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from hivewar_site.accounts.links import first_admin_link
from hivewar_site.accounts.models import OneTimeLink, SiteConfig
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.address import absolute_url, phones_can_reach
from hivewar_site.database import prune
from hivewar_site.logs import WithoutSecrets
from hivewar_site.models import Receipt
from tests.accounts.helpers import make_guest


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "[::1]:8000", "192.0.2.7:8000", "club-laptop.local"]
)
def test_local_names_and_numbers_are_served(anonymous, host):
    assert anonymous.get("/", headers={"host": host}).status_code == 200


def test_a_public_name_is_served_only_once_it_is_the_address(anonymous, settings):
    settings.SITE_ADDRESS = ""
    response = anonymous.get("/", headers={"host": "club.example"})
    assert response.status_code == 400
    assert "HIVEWAR_ADDRESS" in response.text
    SiteConfig.write(address="http://club.example")
    assert anonymous.get("/", headers={"host": "club.example"}).status_code == 200


def test_links_never_take_the_host_header(db):
    page = make_guest().get("/accounts/", headers={"host": "elsewhere.local"}).text
    assert "http://127.0.0.1:8000/guest/" in page
    assert "elsewhere.local" not in page


def test_the_environment_outranks_the_admin_who_outranks_what_was_found(db, settings):
    SiteConfig.write(address="http://chosen.lan", served_address="http://found.lan")
    settings.SITE_ADDRESS = "http://fixed.lan"
    assert absolute_url("/a/") == "http://fixed.lan/a/"
    settings.SITE_ADDRESS = ""
    assert absolute_url("/a/") == "http://chosen.lan/a/"


@pytest.mark.parametrize(
    ("host", "reached"),
    [("127.0.0.2", False), ("[::1]", False), ("localhost", False), ("192.0.2.7", True)],
)
def test_phones_cannot_reach_loopback(settings, host, reached):
    settings.SITE_ADDRESS = f"http://{host}:8000"
    assert phones_can_reach() is reached


@pytest.mark.parametrize(("headers", "status"), [({}, 413), ({"HX-Request": "true"}, 422)])
def test_an_oversized_upload_is_named(owner, settings, headers, status):
    settings.LARGEST_REQUEST = 2**20
    upload = {"file": SimpleUploadedFile("film.mp4", bytes(2**20))}
    response = owner.post(reverse("rosters:list"), upload, headers=headers)
    assert response.status_code == status
    assert "over 1 MB" in response.text


def test_an_oversized_form_is_named(anonymous):
    response = anonymous.post("/accounts/sign-up/", {"name": "x" * 6 * 2**20})
    assert response.status_code == 400
    assert "more text" in response.text


def test_pages_are_private_and_strict(owner, anonymous):
    headers = owner.get("/").headers
    assert headers["Cache-Control"] == "no-store"
    assert headers["Referrer-Policy"] == "same-origin"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert make_guest().get("/")["Cache-Control"] == "no-store"
    assert "no-store" in anonymous.get(first_admin_link().get_absolute_url())["Cache-Control"]
    assert "private" in anonymous.get("/")["Cache-Control"]


def test_a_missing_page_offers_to_sign_in(anonymous, owner):
    assert "?next=/nowhere/" in anonymous.get("/nowhere/").text
    assert "If it is yours" not in owner.get("/nowhere/").text


def test_a_form_without_its_token_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/sign-up/", {"name": "Mara"})
    assert response.status_code == 403
    assert "out of date" in response.text


def test_a_crash_gets_a_page_and_a_log_without_the_link(db, monkeypatch, caplog):
    link = guest_return_path(make_guest().player)
    monkeypatch.setattr("hivewar_site.accounts.views.own.current_player", lambda _: 1 / 0)
    response = Client(raise_request_exception=False).get(link)
    assert response.status_code == 500
    assert "Something broke" in response.text
    handlers = logging.getLogger().handlers
    (formatter,) = (h.formatter for h in handlers if isinstance(h.formatter, WithoutSecrets))
    logged = formatter.format(caplog.records[-1])
    assert "/guest/[hidden]/" in logged
    assert "ZeroDivisionError" in logged
    assert link.split("/")[2] not in logged


@pytest.mark.parametrize(
    "line",
    [
        "/b/{}",
        "?next=%2Fb%2F{}%2F",
        "?key={}",
        "arguments ('{}',)",
        "DETAIL:  Key (return_token)=({}) already exists.",
        "DETAIL:  Failing row contains ({}).",
    ],
)
def test_logs_hide_a_token_wherever_it_stands(line):
    record = logging.makeLogRecord({"msg": line.format("-aB3_kfjeiQ9dkLm02zxYw")})
    assert WithoutSecrets().format(record) == line.format("[hidden]")


def test_crawlers_are_kept_to_the_rules(anonymous):
    robots = RobotFileParser()
    robots.parse(anonymous.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("*", reverse("rules:index"))
    for name in ("print:form", "battles:list", "rosters:list", "accounts:sign-in"):
        assert not robots.can_fetch("*", reverse(name))


def test_pruning_keeps_new_receipts_and_the_record_of_resets(db):
    long_ago = timezone.now() - timedelta(days=8)
    Receipt.objects.create(digest="old")
    Receipt.objects.update(created_at=long_ago)
    Receipt.objects.create(digest="new")
    OneTimeLink.objects.create(kind="invitation", expires_at=long_ago)
    used = OneTimeLink.objects.create(kind="reset", expires_at=long_ago, used_at=long_ago)
    prune()
    assert Receipt.objects.get().digest == "new"
    assert OneTimeLink.objects.get() == used
