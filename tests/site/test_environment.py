import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from hivewar_site import environment


def test_the_data_folder_and_key_are_private(tmp_path, monkeypatch):
    monkeypatch.setenv("HIVEWAR_DATA_DIR", str(tmp_path / "club" / "data"))
    folder = environment.data_dir()
    environment.secret_key(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((folder / "secret_key").stat().st_mode) == 0o600


def test_first_starts_at_once_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for folder in (tmp_path / str(number) for number in range(20)):
            folder.mkdir()
            keys = set(pool.map(environment.secret_key, [folder] * 8))
            assert keys == {(folder / "secret_key").read_text()}
    assert environment.secret_key(tmp_path) not in keys


def test_a_file_is_no_data_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HIVEWAR_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="HIVEWAR_DATA_DIR"):
        environment.data_dir()


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("HIVEWAR_DEBUG", "maybe", lambda _: environment.flag("HIVEWAR_DEBUG")),
        ("HIVEWAR_TIME_ZONE", "Terra/Palace", lambda _: environment.time_zone()),
        ("HIVEWAR_TIME_ZONE", "../etc", lambda _: environment.time_zone()),
        ("HIVEWAR_SECRET_KEY", "short", environment.secret_key),
        ("HIVEWAR_PROXY", "nginx", lambda _: environment.proxy(default="")),
        ("HIVEWAR_STORAGE", "absent.Storage", lambda _: environment.storage(default="os.path")),
        ("HIVEWAR_STORAGE_OPTIONS", "[1]", lambda _: environment.storage(default="os.path")),
        *(
            ("N", value, lambda _: environment.number("N", default=5, least=1, most=9))
            for value in ["0", "10", "-1", "٣", "1.5", "9" * 5000]
        ),
        *(
            ("DATABASE_URL", value, environment.database)
            for value in ["club", "mysql://db/club", "postgres://db", "postgres://a:b#c@db/club"]
        ),
        *(
            ("HIVEWAR_ADDRESS", value, lambda _: environment.address())
            for value in [
                "club.lan",
                "ftp://club.lan",
                "http://club.lan/hive",
                "http://me@club.lan",
                "http://club.lan:70000",
                "http://0.0.0.0:8000",
                "http://[:::]",
            ]
        ),
    ],
)
def test_a_malformed_value_is_named(monkeypatch, tmp_path, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read(tmp_path)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" HTTP://Club.lan:8000/ ", "http://club.lan:8000"),
        ("https://club.example:443", "https://club.example"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_addresses_are_tidied(typed, clean):
    assert environment.clean_address(typed) == clean


@pytest.mark.parametrize(("found", "used"), [("Asia/Tokyo",) * 2, (None, "UTC"), ("?", "UTC")])
def test_the_time_zone_is_the_computers(monkeypatch, found, used):
    monkeypatch.delenv("HIVEWAR_TIME_ZONE", raising=False)
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: found)
    assert environment.time_zone() == used


def test_a_database_url_keeps_its_options_and_its_password_to_itself(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://club:se%23cret@db:6432/war?sslmode=require")
    found = environment.database(tmp_path)
    assert (found["PASSWORD"], found["PORT"], found["NAME"]) == ("se#cret", 6432, "war")
    assert found["OPTIONS"]["sslmode"] == "require"
    monkeypatch.setenv("DATABASE_URL", "postgres://club:secret@db:port/war")
    with pytest.raises(ImproperlyConfigured) as refusal:
        environment.database(tmp_path)
    assert "secret" not in str(refusal.value)
