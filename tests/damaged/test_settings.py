"""What a host types: environment values, addresses and the arguments of commands."""

import io
import os
from pathlib import Path
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, get_commands, load_command_class

from battles.sheets.printer import printer_of
from battles.theatres.base import theatres
from hivewar_site import environment
from tests.damaged import kit
from tests.rosters.samples import small_rosz

MAIL = {"HOST": "smtp.example.org", "PORT": "587", "SECURITY": "tls", "FROM": "A <a@example.org>"}
READERS = {
    "flag": (lambda: environment.flag("HIVEWAR_DEBUG"), {"HIVEWAR_DEBUG": "1"}),
    "address": (environment.address, {"HIVEWAR_ADDRESS": "http://club-laptop.local:8000"}),
    "IPv6 address": (environment.address, {"HIVEWAR_ADDRESS": "https://[fd00::1]:8443"}),
    "time zone": (environment.time_zone, {"HIVEWAR_TIME_ZONE": "Europe/London"}),
    "mail": (environment.mail_server, {f"HIVEWAR_MAIL_{k}": v for k, v in MAIL.items()}),
    "number": (
        lambda: environment.number("HIVEWAR_THREADS", default=4, least=1, most=64),
        {"HIVEWAR_THREADS": "8"},
    ),
    "proxy": (lambda: environment.proxy(default=""), {"HIVEWAR_PROXY": "127.0.0.1"}),
    "storage": (
        lambda: environment.storage(default="django.core.files.storage.FileSystemStorage"),
        {"HIVEWAR_STORAGE": "django.core.Storage", "HIVEWAR_STORAGE_OPTIONS": '{"age": 60}'},
    ),
    "files": (lambda: environment.files_dir(Path()), {"HIVEWAR_FILES_DIR": "~/club/files"}),
    "database": (
        lambda: environment.database(Path("site.sqlite3")),
        {"DATABASE_URL": "postgres://club:word@db.example.org:5432/club?connect_timeout=5"},
    ),
}
FLAGS = {"table": "72x48", "mission": "2", "seed": "sump", "points": "2000", "paper": "a4"}


def typed(random, sound):
    """No system passes on a NUL, and bytes that are not UTF-8 arrive as low surrogates."""
    return kit.value(random, sound).replace("\0", "").replace("\ud800", "\udcff")


@pytest.mark.parametrize("reader", READERS)
@kit.seeded(25)
def test_an_environment_value(reader, random):
    read, sound = READERS[reader]
    name = random.choice(list(sound))
    with patch.dict(os.environ, sound | {name: typed(random, sound[name])}):
        try:
            assert read() is not None
        except ImproperlyConfigured as refusal:
            assert name.removesuffix("HOST") in str(refusal)
            kit.assert_clear(str(refusal))


def test_a_home_folder_that_does_not_exist_is_named(monkeypatch):
    monkeypatch.setenv("HIVEWAR_FILES_DIR", "~nobody-of-this-name/files")
    with pytest.raises(ImproperlyConfigured, match="HIVEWAR_FILES_DIR"):
        environment.files_dir(Path())


@kit.seeded(60)
def test_the_arguments_of_print(tmp_path, random):
    theatre = random.choice(list(theatres().values()))
    name = random.choice(["points", "paper", *(each.name for each in printer_of(theatre).flags)])
    arguments = [f"--theatre={theatre.slug}", f"--{name}={typed(random, FLAGS.get(name, '2'))}"]
    if random.random() < 0.5:
        arguments.append(f"--sheet={random.choice([*theatre.sheet_offers()]).slug}")
    output, quiet = tmp_path / "out.pdf", {"stdout": io.StringIO(), "stderr": io.StringIO()}
    as_html = patch("battles.management.commands.print.render_sheet", lambda s: s.body.encode())
    with as_html, kit.or_refused(CommandError):
        call_command("print", "-o", output, *arguments, **quiet)
        assert b"<" in output.read_bytes()


@kit.seeded(40)
def test_the_arguments_of_roster(tmp_path, random):
    (tmp_path / "list.rosz").write_bytes(small_rosz())
    sound = {"file": "list.rosz", "limit": "500", "data": "missing"}
    name = random.choice(list(sound))
    given = sound | {name: typed(random, sound[name])}
    arguments = [f"{tmp_path}/{given['file']}", f"--limit={given['limit']}"]
    if name == "data":
        arguments.append(f"--data={tmp_path}/no-{given['data']}")
    with kit.or_refused(CommandError):
        call_command("roster", "show", *arguments, stdout=(shown := io.StringIO()))
        assert "Captain" in shown.getvalue()


@kit.seeded(40)
def test_the_port_to_serve_on(random):
    parser = load_command_class(get_commands()["serve"], "serve").create_parser("hivewar", "serve")
    with kit.or_refused(CommandError):
        assert 0 <= parser.parse_args([f"--port={typed(random, '8000')}"]).port < 2**16
