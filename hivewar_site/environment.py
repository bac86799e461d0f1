"""What the settings read from the environment. A malformed value stops the start."""

import ipaddress
import json
import os
import re
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

SHORTEST_KEY = 32
_FLAGS = dict.fromkeys(["1", "true", "yes", "on"], True)
_FLAGS |= dict.fromkeys(["0", "false", "no", "off"], False)
_ADDRESS = re.compile(r"https?://([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:.]+\])(:[0-9]+)?")
_MAIL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_MAILBOX = r"[^\s<>@,]+@[^\s<>@,]+"
_SQLITE_OPTIONS = {
    # Takes the write lock at the start of atomic(), so read-then-write cannot race.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    # Some builds default to NORMAL under WAL, which can lose the last commits in a power cut.
    "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;",
}
# A host that vanishes without closing its sockets then holds a thread for seconds, not minutes.
_POSTGRES_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
    # Only `planned_cursor` prepares statements.
    "prepare_threshold": 1,
}


class MailServer(NamedTuple):
    host: str = ""
    """Empty on a site that sends no email."""
    port: int = 0
    security: str = "none"
    user: str = ""
    password: str = ""
    sender: str = ""


def flag(name: str, *, default: bool = False) -> bool:
    value = os.environ.get(name, "").strip()
    try:
        return _FLAGS[value.lower()] if value else default
    except KeyError:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.") from None


def number(name: str, *, default: int, least: int, most: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not (re.fullmatch("[0-9]{1,9}", value) and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be from {least} to {most}, not {value!r}.")
    return int(value)


def clean_address(text: str) -> str:
    """A scheme, host and optional port, in the form that browsers send as their origin."""
    address = text.strip().lower().removesuffix("/")
    if not _ADDRESS.fullmatch(address):
        raise ValueError(text)
    parts = urlsplit(address)
    if parts.port == 0 or parts.hostname in ("0.0.0.0", "::"):
        raise ValueError(text)
    return address.removesuffix(":443" if parts.scheme == "https" else ":80")


def address() -> str:
    value = os.environ.get("HIVEWAR_ADDRESS", "")
    try:
        return clean_address(value) if value else ""
    except ValueError:
        raise ImproperlyConfigured(
            f"HIVEWAR_ADDRESS must look like http://club-laptop.local:8000, not {value!r}."
        ) from None


def proxy(*, default: str) -> str:
    """The one peer whose word is taken for a visitor's address and scheme; "*" is any."""
    value = os.environ.get("HIVEWAR_PROXY", "").strip() or default
    try:
        return value if value in ("", "*") else str(ipaddress.IPv4Address(value))
    except ValueError:
        raise ImproperlyConfigured(
            f"HIVEWAR_PROXY must be an IPv4 address such as 10.0.0.2, or *, not {value!r}."
        ) from None


def time_zone() -> str:
    if chosen := os.environ.get("HIVEWAR_TIME_ZONE"):
        try:
            return ZoneInfo(chosen).key
        except (LookupError, ValueError, OSError):
            raise ImproperlyConfigured(
                f"HIVEWAR_TIME_ZONE must be a name such as Europe/London, not {chosen!r}."
            ) from None
    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"


def mail_server() -> MailServer:
    def read(name: str, pattern: str, expected: str, default: str = "") -> str:
        value = os.environ.get(f"HIVEWAR_MAIL_{name}", "").strip() or default
        if not re.fullmatch(pattern, value):
            raise ImproperlyConfigured(f"HIVEWAR_MAIL_{name} must be {expected}, not {value!r}.")
        return value

    if not (host := read("HOST", r"[\w.-]*", "a name such as smtp.example.org")):
        return MailServer()
    security = read("SECURITY", "|".join(_MAIL_PORTS), "starttls, tls or none", "starttls")
    port = int(read("PORT", "[0-9]{1,5}", "a port number", str(_MAIL_PORTS[security])))
    if not 0 < port < 2**16:
        raise ImproperlyConfigured(f"HIVEWAR_MAIL_PORT must be a port number, not {port}.")
    named = rf"{_MAILBOX}|[^<>@,\r\n]+ <{_MAILBOX}>"
    sender = read("FROM", named, "an address such as club@example.org")
    user, password = (os.environ.get(f"HIVEWAR_MAIL_{name}", "") for name in ("USER", "PASSWORD"))
    if bool(user) != bool(password):
        raise ImproperlyConfigured("Set both HIVEWAR_MAIL_USER and HIVEWAR_MAIL_PASSWORD, or none.")
    return MailServer(host, port, security, user, password, sender)


def data_dir() -> Path:
    """The folder for everything that the site stores. A new one is private to this user."""
    folder = _folder("HIVEWAR_DATA_DIR", platformdirs.user_data_path("hivewar", False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def files_dir(folder: Path) -> Path:
    return _folder("HIVEWAR_FILES_DIR", folder / "files")


def _folder(name: str, default: Path) -> Path:
    try:
        return Path(os.environ.get(name) or default).expanduser().absolute()
    except RuntimeError:
        raise ImproperlyConfigured(f"{name} names a home folder that does not exist.") from None


def storage(*, default: str) -> dict[str, Any]:
    """An entry of Django's STORAGES."""
    backend = os.environ.get("HIVEWAR_STORAGE", "").strip() or default
    if not (re.fullmatch(r"\w+(\.\w+)+", backend) and find_spec(backend.partition(".")[0])):
        raise ImproperlyConfigured(
            f"HIVEWAR_STORAGE must name an installed Django storage class, not {backend!r}."
        )
    try:
        options = json.loads(os.environ.get("HIVEWAR_STORAGE_OPTIONS", "").strip() or "{}")
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise ImproperlyConfigured("HIVEWAR_STORAGE_OPTIONS must be a JSON object.")
    return {"BACKEND": backend, "OPTIONS": options}


def database(file: Path) -> dict[str, Any]:
    """PostgreSQL where DATABASE_URL says, and otherwise SQLite in this file."""
    if not (url := os.environ.get("DATABASE_URL", "").strip()):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": file,
            "CONN_MAX_AGE": 600,
            "OPTIONS": dict(_SQLITE_OPTIONS),
        }
    try:
        found = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        # The value holds a password, so it is not repeated.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, "
            "with any punctuation in the password percent-encoded."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            'DATABASE_URL needs the PostgreSQL driver. Install Hive War with the "postgres" extra.'
        )
    given: Any = found.get("OPTIONS", {})
    return found | {"ENGINE": "hivewar_site.postgres", "OPTIONS": _POSTGRES_OPTIONS | given}


def secret_key(folder: Path) -> str:
    key = os.environ.get("HIVEWAR_SECRET_KEY")
    source = "HIVEWAR_SECRET_KEY" if key else f"The key in {folder / 'secret_key'}"
    try:
        key = key or _stored_key(folder / "secret_key")
    except OSError as error:
        raise _unusable(folder, error) from None
    if len(key) < SHORTEST_KEY:
        raise ImproperlyConfigured(f"{source} must have at least {SHORTEST_KEY} characters.")
    return key


def _stored_key(path: Path) -> str:
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        # Two first starts at once must end up with the same key.
        locks.lock(file, locks.LOCK_EX)
        key = file.read().strip()
        if not key:
            key = secrets.token_urlsafe(48).encode()
            file.write(key)
            file.flush()
        locks.unlock(file)
    return key.decode(errors="replace")


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({error.strerror}). "
        "Set HIVEWAR_DATA_DIR to a folder that you can write to."
    )
