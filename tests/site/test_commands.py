"""The `hivewar` command as a real process, on loopback, from a folder outside the checkout."""

import re
import signal
import socket
import stat
from importlib.metadata import version

from tests.conftest import PASSWORD
from tests.processes import hivewar, new_browser, running


def test_the_first_start_makes_an_admin_and_the_second_remembers(data):
    fetch = new_browser()
    with running("serve", "--port", "0", until="Ctrl-C") as (server, printed):
        assert "--lan" in printed
        link = re.search(r"http://127\.0\.0\.1:\d+/accounts/first-admin/\S+", printed)[0]
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', fetch(link))[1]
        page = fetch(link, csrfmiddlewaretoken=token, name="Warden", password=PASSWORD)
        assert "You are the site admin" in page
        server.send_signal(signal.SIGTERM)
        assert (server.stdout.read(), server.wait()) == ("Hive War has stopped.\n", 0)
    assert stat.S_IMODE((data / "hivewar.sqlite3").stat().st_mode) == 0o600

    port = re.search(r":(\d+)/", link)[1]
    with running("serve", "--port", port, until="Ctrl-C") as (server, printed):
        assert "first-admin" not in printed
        assert "Look after the site" in fetch(f"http://127.0.0.1:{port}/admin/")
        assert "--paper" in fetch(f"http://127.0.0.1:{port}/static/site/base.css")
        assert f"http://127.0.0.1:{port}/guest/" in hivewar("demo").stdout
        server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("Hive War has stopped.\n", 0)


def test_runserver_prints_a_link_that_works(data):
    with running("runserver", "--noreload", "127.0.0.1:0", until="first-admin") as (_, printed):
        assert "Create the site admin" in new_browser()(printed.split()[-1])


def test_a_taken_port_is_named(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = hivewar("serve", "--port", str(port))
    assert result.returncode == 1
    assert f"Port {port} is taken" in result.stderr
    assert "Traceback" not in result.stderr


def test_help_lists_our_commands_first_and_needs_no_database(data):
    listed = re.findall(r"^  (\w+) ", hivewar("--help").stdout, re.MULTILINE)
    assert listed[:4] == ["serve", "demo", "roster", "print"]
    options = hivewar("print", "--help").stdout
    assert "--theatre" in options
    assert "--pythonpath" not in options
    assert hivewar("--version").stdout == f"hivewar {version('hivewar')}\n"
    assert not (data / "hivewar.sqlite3").exists()


def test_djangos_commands_find_a_database_ready(data):
    result = hivewar("createsuperuser", "--noinput", "--username", "Mara Voss", "--email=")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_malformed_setting_is_one_line(data, monkeypatch):
    monkeypatch.setenv("HIVEWAR_DEBUG", "maybe")
    assert hivewar("serve").stderr == "hivewar: HIVEWAR_DEBUG must be 1 or 0, not 'maybe'.\n"


def test_a_damaged_database_is_named_and_left_alone(data):
    data.mkdir()
    (data / "hivewar.sqlite3").write_text("These are my notes. " * 20)
    result = hivewar("demo")
    assert "hivewar.sqlite3 cannot be used" in result.stderr
    assert (data / "hivewar.sqlite3").read_text() == "These are my notes. " * 20
