"""`serve --lan` with invented interfaces. The socket stays on loopback and serves nothing."""

import socket
from io import StringIO
from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import pytest
import segno
from django.core.management import CommandError, call_command

from hivewar_site.address import site_address
from hivewar_site.greeting import terminal_qr
from hivewar_site.lan import lan_addresses
from hivewar_site.management.commands import serve


def with_interfaces(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("::1", 0, 0), 128, name), ifaddr.IP(ip, 24, name)])
        for name, ip in {"lo": "127.0.0.1", **addresses}.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture
def start(db, settings, monkeypatch):
    settings.SITE_ADDRESS = ""
    listen = Mock(side_effect=lambda *_: socket.create_server(("127.0.0.1", 0)))
    worker = Mock()
    monkeypatch.setattr(serve, "listen", listen)
    monkeypatch.setattr(serve, "start_worker", worker)
    monkeypatch.setattr(serve, "_keep_pruning", Mock())
    monkeypatch.setattr(serve, "create_server", Mock())

    def run(*arguments):
        output = StringIO()
        call_command("serve", *arguments, stdout=output)
        worker.assert_called_once()
        return SimpleNamespace(printed=output.getvalue(), asked_for=listen.call_args.args)

    return run


def test_the_wifi_comes_before_containers_and_tunnels(monkeypatch):
    with_interfaces(
        monkeypatch, docker0="172.17.0.1", tun0="192.168.9.2", eth0="169.254.1.1", en0="10.1.2.3"
    )
    assert lan_addresses() == ["10.1.2.3", "192.168.9.2", "172.17.0.1"]


def test_without_lan_the_site_stays_on_loopback(start, monkeypatch):
    with_interfaces(monkeypatch, wlan0="192.0.2.7")
    started = start()
    assert started.asked_for == ("127.0.0.1", 8000)
    assert site_address().startswith("http://127.0.0.1:")
    assert "█" not in started.printed


def test_lan_prints_the_address_and_its_code(start, monkeypatch):
    with_interfaces(monkeypatch, wlan0="192.0.2.7", docker0="192.0.2.99")
    started = start("--lan", "--port", "8123")
    assert started.asked_for == ("0.0.0.0", 8123)
    assert site_address().startswith("http://192.0.2.7:")
    assert f"{site_address()}/accounts/first-admin/" in started.printed
    assert terminal_qr(site_address(), encoding="utf-8", colour=False)[5] in started.printed
    assert "try http://192.0.2.99:" in started.printed


def test_lan_with_no_network_says_so(start, monkeypatch):
    with_interfaces(monkeypatch)
    assert "on no network" in start("--lan").printed


def test_a_configured_address_without_lan_gets_a_warning(start, settings):
    settings.SITE_ADDRESS = "http://club.lan:8000"
    assert "Links use http://club.lan:8000, but without --lan" in start().printed


@pytest.mark.parametrize("port", ["-1", "65536", "eighty", "9" * 5000])
def test_a_bad_port_is_refused(start, port):
    with pytest.raises(CommandError, match="not a port number"):
        start(f"--port={port}")


def test_the_drawn_code_is_the_addresses_own():
    url = "http://192.0.2.7:8000"
    lines = [line[2:] for line in terminal_qr(url, encoding="utf-8", colour=False)]
    drawn = [[char not in light for char in line] for line in lines for light in ("▀█", "▄█")]
    rows = [list(map(bool, row)) for row in segno.make(url, micro=False).matrix_iter(border=2)]
    assert drawn[: len(rows)] == rows


def test_a_terminal_without_blocks_still_gets_a_code():
    lines = terminal_qr("http://192.0.2.7:8000", encoding="cp1252", colour=True)
    assert len(lines) > 21
    assert "".join(lines).isascii()
