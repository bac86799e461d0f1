"""A throwaway site, as real `hivewar serve` processes on loopback."""

import os
import pickle
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

START_SECONDS, STOP_SECONDS = 120, 30
Variables = dict[str, str]


def on_site(site: Variables, function: str, *arguments: Any) -> Any:
    """A function of `stage`, in a process of its own, since Django's settings are set once."""
    call, command = pickle.dumps((function, arguments)), [sys.executable, "-m", "benchmarks.club"]
    return pickle.loads(subprocess.check_output(command, input=call, env=os.environ | site))


@contextmanager
def serving(site: Variables, folder: Path, logged: list[str]) -> Iterator[int]:
    """The port of one server. Once it has stopped, `logged` has what it logged."""
    folder.mkdir(exist_ok=True)
    greeting, log = folder / "stdout.txt", folder / "stderr.txt"
    command = [shutil.which("hivewar", path=Path(sys.executable).parent), "serve", "--port", "0"]
    env = os.environ | site | {"HIVEWAR_DATA_DIR": str(folder)}
    with greeting.open("w") as out, log.open("w") as errors:
        server = subprocess.Popen(command, env=env, stdout=out, stderr=errors)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", greeting.read_text())):
            if server.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"The server did not start.\n{log.read_text()}")
            time.sleep(0.1)
        yield int(found[1])
    finally:
        server.terminate()
        try:
            server.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            server.kill()
            logged.append("The server did not stop when asked.")
        # Of a traceback, only the last line says what happened.
        lines = log.read_text().splitlines()
        logged += [line for line in lines if line and not line.startswith((" ", "Traceback"))]
