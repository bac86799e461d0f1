import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hivewar_site.jobs.worker import stop_worker
from tests.accounts.helpers import make_admin
from tests.armydata.samples import ARCHIVE


class Handler(BaseHTTPRequestHandler):
    """Behaves as the first part of the path says."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.asked.append(self.path)
        self.close_connection = True
        with suppress(OSError):
            getattr(self, self.path.split("/")[1])()

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def whole(self):
        self.answer(200, ARCHIVE, Content_Length=len(ARCHIVE))

    def chunked(self):
        body = b"%x\r\n%b\r\n0\r\n\r\n" % (len(ARCHIVE), ARCHIVE)
        self.answer(200, body, Transfer_Encoding="chunked")

    def redirect(self):
        self.answer(302, Location="/chunked/")

    def loop(self):
        self.answer(302, Location="/loop/")

    def downgrade(self):
        self.answer(302, Location=f"ftp://127.0.0.1:{self.server.server_port}/")

    def missing(self):
        self.answer(404)

    def error(self):
        self.answer(503)

    def portal(self):
        self.answer(200, b"<html>Sign in to the wifi</html>")

    def silent(self):
        self.server.closing.wait(10)

    def stall(self):
        self.cut()
        self.silent()

    def cut(self):
        self.answer(200, ARCHIVE[:100], Content_Length=len(ARCHIVE))

    def cut_chunk(self):
        self.answer(200, b"ffff\r\n" + ARCHIVE[:100], Transfer_Encoding="chunked")

    def cut_unstated(self):
        self.answer(200, ARCHIVE[:100])

    def hang_up(self):
        pass

    def oversize(self):
        self.answer(200, Content_Length=2**40)

    def endless(self):
        self.answer(200, ARCHIVE)
        for _ in range(1000):
            self.wfile.write(bytes(2**16))

    def log_message(self, *args):
        pass


@pytest.fixture(scope="package")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def github(server, settings, monkeypatch):
    """Chooses how the stand-in for GitHub behaves. No test here can reach the real one."""

    def behave(how):
        address = f"http://127.0.0.1:{server.server_port}/{how}"
        settings.ARMY_DATA_ARCHIVE = address + "/{repository}"

    monkeypatch.setenv("no_proxy", "*")
    server.asked = []
    behave("whole")
    return behave


@pytest.fixture(autouse=True)
def stored(settings, tmp_path):
    """Lists the files in a storage of the test's own."""
    settings.MEDIA_ROOT = root = tmp_path / "storage"
    yield lambda: [path for path in root.rglob("*") if path.is_file()]
    stop_worker("army-data")


@pytest.fixture
def admin(db):
    return make_admin()
