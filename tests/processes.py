"""The `hivewar` command as a real process. The `data` fixture gives it a folder."""

import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

HIVEWAR = Path(sys.executable).with_name("hivewar")
PATIENCE = 120


def hivewar(*arguments):
    command = [HIVEWAR, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)


@contextmanager
def running(*arguments, until):
    """A server, with what it printed up to the line that holds `until`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([HIVEWAR, *arguments], **pipes) as server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            printed = ""
            while until not in printed:
                line = server.stdout.readline()
                assert line, printed
                printed += line
            yield server, printed
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()


def new_browser():
    direct, cookies = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    opener = urllib.request.build_opener(direct, cookies)

    def fetch(url, **fields):
        with opener.open(url, urlencode(fields).encode() or None, PATIENCE) as response:
            return response.read().decode()

    return fetch
