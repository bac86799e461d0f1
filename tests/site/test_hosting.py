"""A site behind an HTTPS proxy, its health route and its logs. The test plays the proxy."""

import logging
import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest
from django.db import connection

from hivewar_site import health, logs
from tests.conftest import PASSWORD
from tests.processes import PATIENCE, hivewar, running

ADDRESS = "https://hivewar.example.org"
VISITOR = "203.0.113.7"


def ask(printed, path, fields=None, **headers):
    port = int(re.search(r"running at http://127\.0\.0\.1:(\d+)", printed)[1])
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"Content-Type": "application/x-www-form-urlencoded"}
    link = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    link.request("POST" if fields else "GET", path, fields and urlencode(fields), headers)
    reply = link.getresponse()
    reply.text = reply.read().decode()
    link.close()
    return reply


def test_a_site_behind_a_proxy(data, monkeypatch):
    monkeypatch.setenv("HIVEWAR_ADDRESS", ADDRESS)
    check = hivewar("check", "--deploy", "--fail-level", "DEBUG")
    assert check.stdout == "System check identified no issues (0 silenced).\n"

    proxied = {"Host": "hivewar.example.org", "X_Forwarded_For": f"10.9.9.9, {VISITOR}"}
    with running("serve", "--port", "0", until="Ctrl-C") as (server, printed):
        assert f"Players reach it as {ADDRESS}, through a proxy at 127.0.0.1." in printed
        path = urlsplit(re.search(rf"{ADDRESS}/accounts/first-admin/\S+", printed)[0]).path
        plain = ask(printed, path, X_Forwarded_Proto="http", **proxied)
        assert (plain.status, plain.headers["Location"]) == (301, ADDRESS + path)

        page = ask(printed, path, X_Forwarded_Proto="https", **proxied)
        assert page.headers["Strict-Transport-Security"].startswith("max-age=2592000;")
        token = SimpleCookie(page.headers["Set-Cookie"])["csrftoken"]
        assert token["secure"]
        fields = {"csrfmiddlewaretoken": token.value, "name": "Warden", "password": PASSWORD}
        # This time the proxy names no scheme.
        cookie = f"csrftoken={token.value}"
        made = ask(printed, path, fields, Origin=ADDRESS, Cookie=cookie, **proxied)
        assert made.status == 302
        assert all("Secure" in each for each in made.headers.get_all("Set-Cookie"))

        assert ask(printed, "/health/").status == 200
        server.terminate()
        log = server.stdout.read()
    assert re.search(rf" {VISITOR} POST /accounts/first-admin/<slug:token>/ 302 \d+ ms", log)
    assert path not in log
    assert "health" not in log


def test_a_laptop_needs_no_https_and_believes_no_proxy(data, monkeypatch):
    monkeypatch.setenv("HIVEWAR_ACCESS_LOG", "1")
    with running("serve", "--port", "0", until="Ctrl-C") as (server, printed):
        claims = {"X_Forwarded_For": VISITOR, "X_Forwarded_Proto": "https"}
        page = ask(printed, "/accounts/sign-in/", Host="192.168.1.20:8000", **claims)
        server.terminate()
        log = server.stdout.read()
    assert page.status == 200
    assert "Strict-Transport-Security" not in page.headers
    assert "Secure" not in page.headers["Set-Cookie"]
    assert " 127.0.0.1 GET /accounts/sign-in/ 200 " in log


def test_a_healthy_site_says_so(anonymous):
    response = anonymous.get("/health/")
    assert response.json() == {"ok": True, "database": True, "files": True, "disk": True}
    assert response.status_code == 200
    assert not response.cookies


def test_a_nearly_full_disk_is_unhealthy_and_only_the_log_says_where(
    anonymous, monkeypatch, caplog, settings
):
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**70)
    response = anonymous.get("/health/")
    assert response.json() == {"ok": False, "database": True, "files": True, "disk": False}
    assert response.status_code == 503
    assert f"The disk check failed: {settings.DATA_DIR} has" in caplog.text


def test_a_files_folder_that_cannot_be_made_is_unhealthy(anonymous, settings, tmp_path, caplog):
    (tmp_path / "mount").touch()
    settings.MEDIA_ROOT = tmp_path / "mount" / "files"
    response = anonymous.get("/health/")
    assert response.json() == {"ok": False, "database": True, "files": False, "disk": True}
    assert f"{settings.MEDIA_ROOT} cannot be written to" in caplog.text


def test_a_database_that_cannot_be_read_is_unhealthy(anonymous):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_siteconfig RENAME TO gone")
    response = anonymous.get("/health/")
    assert (response.status_code, response.json()["database"]) == (503, False)


@pytest.mark.parametrize(("slow_at", "levels"), [(0, [logging.WARNING]), (3600, [])])
def test_only_slow_requests_are_logged_unasked(anonymous, monkeypatch, caplog, slow_at, levels):
    monkeypatch.setattr(logs, "SLOW_SECONDS", slow_at)
    anonymous.get("/guest/lowercasesecret/")
    assert [each.levelno for each in caplog.records if each.name == logs.logger.name] == levels
    assert "lowercasesecret" not in caplog.text
