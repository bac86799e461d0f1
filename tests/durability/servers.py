"""Real servers on the test's own database and files, and requests to them over HTTP."""

import fcntl
import http.client
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.processes import PATIENCE
from tests.settings import POSTGRES

CSRF_SECRET = "a" * 32


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


class Server:
    def __init__(self, pid, log):
        self.pid, self.log = pid, log
        self.port = None

    def await_greeting(self):
        def greeting():
            said = self.log.read_text()
            assert "Traceback" not in said, said
            return re.search(r"running at http://127.0.0.1:(\d+)/", said)

        self.port = int(eventually(greeting)[1])

    def ask(self, client, path, fields=None, *, files=None, htmx=False, host="", on_sent=None):
        """As the test client's player. `files` has a name and content for each field."""
        cookies = {name: morsel.value for name, morsel in client.cookies.items()}
        cookies["csrftoken"] = CSRF_SECRET
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
        headers |= {"HX-Request": "true"} if htmx else {}
        headers |= {"Host": host} if host else {}
        body = None
        if fields is not None:
            uploads = {name: SimpleUploadedFile(*file) for name, file in (files or {}).items()}
            body = encode_multipart(BOUNDARY, fields | uploads)
            headers |= {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": CSRF_SECRET}
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            link.request("GET" if body is None else "POST", path, body, headers)
            if on_sent:
                on_sent()
            reply = link.getresponse()
            return Reply(reply.status, reply.headers, reply.read().decode(errors="replace"))
        finally:
            link.close()

    def errors(self):
        said = self.log.read_text()
        assert "Traceback" not in said, said
        return [line for line in said.splitlines() if " ERROR " in line]

    def kill(self):
        """Returns once the server's workers have gone too, which they must do by themselves."""
        os.kill(self.pid, signal.SIGKILL)
        with self.log.open() as log:

            def is_let_go():
                with suppress(BlockingIOError):
                    return fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB) is None

            eventually(is_let_go)


def database_url():
    return urlsplit(POSTGRES)._replace(path=f"/{connection.settings_dict['NAME']}").geturl()


@contextmanager
def nursery(folder, *, url=None):
    """Gives a function that starts a server, which is killed as its own block ends."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("HIVEWAR_")}
    env |= {
        "DJANGO_SETTINGS_MODULE": "hivewar_site.settings",
        "HIVEWAR_DATA_DIR": str(folder),
        "HIVEWAR_FILES_DIR": str(settings.MEDIA_ROOT),
        "HIVEWAR_SECRET_KEY": settings.SECRET_KEY,
        "PYTHONPATH": os.pathsep.join(sys.path),
        "TMPDIR": str(folder),
    }
    if POSTGRES:
        env["DATABASE_URL"] = url or database_url()
    else:
        (folder / "hivewar.sqlite3").symlink_to(connection.settings_dict["NAME"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", f"{__package__}.nursery"], env=env, **pipes) as up:

        @contextmanager
        def serving(*kinds):
            log = folder / "server.log"
            log.write_text("")
            print(json.dumps({"log": str(log), "kinds": kinds}), file=up.stdin, flush=True)
            server = Server(int(up.stdout.readline()), log)
            try:
                server.await_greeting()
                yield server
            finally:
                server.kill()

        yield serving
