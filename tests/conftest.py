"""The standing cast, and a real browser."""

import gc
import os
import secrets
import shutil
from urllib.parse import urlsplit

import pytest
from _pytest import runner
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import URLResolver
from django.utils import timezone

from hivewar_site.accounts.models import Player, User
from hivewar_site.tuning import with_room
from tests.flushing import quick_flush  # noqa: F401
from tests.settings import POSTGRES

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
PASSWORD = "a-long-test-password"
# The headless shell is the same engine, and opens a page for half the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Chromium would load its address bar's pop-ups and a spare renderer for every window. Naming any
# feature replaces Playwright's list, so those that call home or hold up a page are named too.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "AvoidCorsURLLoaderRestartOnRedirect,ThirdPartyStoragePartitioning"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests lead their group, so that no worker is left alone with one at the end."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        if "new_postgres" in item.fixturenames:
            item.add_marker("postgres")
        if item.get_closest_marker("postgres") and not POSTGRES:
            item.add_marker(pytest.mark.skip(reason="Run it with scripts/postgres.py."))
        marked = item.get_closest_marker("django_db") or item.get_closest_marker("postgres")
        if marked or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")
    items.sort(key=lambda item: not item.get_closest_marker("browser"))


def pytest_collection_finish():
    """Spares the collector from searching every module and collected test, again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


def pytest_runtest_protocol(item, nextitem):
    return with_room(runner.pytest_runtest_protocol)(item, nextitem)


@pytest.fixture(scope="session", autouse=True)
def quick_routing():
    """Django lists every route that a request missed, which only its debug page reads."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(URLResolver, "_extend_tried", staticmethod(lambda *_: None))
        yield


def make_account(name):
    """A signed-in test client, with its Player as `.player`."""
    user = User.objects.create_user(username=name, password=PASSWORD, last_login=timezone.now())
    # The session that `force_login` would leave, in a fifth of its queries.
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    client.player = Player.objects.get(user=user)
    return client


@pytest.fixture
def owner(db):
    return make_account("Owner")


@pytest.fixture
def opponent(db):
    return make_account("Opponent")


@pytest.fixture
def stranger(db):
    return make_account("Stranger")


@pytest.fixture
def anonymous(db):
    return Client()


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The data folder of the `hivewar` processes that a test starts."""
    for name in [name for name in os.environ if name.startswith(("HIVEWAR_", "DJANGO_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HIVEWAR_DATA_DIR", str(tmp_path / "club data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "club data"


@pytest.fixture
def new_postgres():
    """The URL of an empty PostgreSQL database, for a `hivewar` process's DATABASE_URL."""
    import psycopg

    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("HIVEWAR_CHROMIUM"), *BROWSERS)
    path = next(filter(None, (shutil.which(name) for name in names if name)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found on PATH.")
    # Playwright's sync API keeps an event loop running, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        flags = ["--disable-quic", "--disable-gpu", f"--disable-features={UNWANTED_FEATURES}"]
        # axe makes much short-lived garbage.
        flags.append("--js-flags=--min-semi-space-size=32")
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, live_server, settings):
    """Opens pages that share nothing, as two people's browsers. Script and CSP errors fail."""
    contexts, errors = [], []
    settings.SITE_ADDRESS = live_server.url

    def open_page(*, signed_in_as=None, width=1280, height=800):
        context = chromium.new_context(
            base_url=live_server.url, viewport={"width": width, "height": height}
        )
        contexts.append(context)
        if signed_in_as is not None:
            cookies = signed_in_as.cookies.items()
            context.add_cookies(
                [{"name": k, "value": v.value, "url": live_server.url} for k, v in cookies]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
