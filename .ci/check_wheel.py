"""Build the wheel, install it in a new environment outside the checkout, and use it there."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SECONDS = 120
# What each address must hold, so that an error page or an empty file cannot pass.
EXPECTED = {
    "/": b"Print sheets",
    "/accounts/sign-up/": b"Create account",
    "/rules/": b"Hive War",
    "/static/site/base.css": b"--paper",
    "/static/fonts/source-sans-3-latin-400-normal.woff2": b"wOF2",
}


def install(folder: Path) -> Path:
    # `build` makes the wheel from the source archive, which proves that archive whole too.
    build = [sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT]
    subprocess.run(build, check=True)
    (wheel,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", "venv", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "-c", ROOT / "constraints.txt", wheel], check=True)
    return folder / "venv/bin/hivewar"


def check_pages(hivewar: Path) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [hivewar, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(SECONDS, server.kill)
        watchdog.start()
        try:
            started = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            assert started, "The site did not start."
            for path, mark in EXPECTED.items():
                with direct.open(started[0] + path, timeout=SECONDS) as response:
                    assert mark in response.read(), f"{path} does not hold {mark!r}."
        finally:
            server.terminate()
            server.communicate()
            watchdog.cancel()
    assert server.returncode == 0, "The site did not stop cleanly."


def check_pdf(hivewar: Path) -> None:
    command = [hivewar, "print", "--mission", "street-by-street", "--density", "inferno"]
    subprocess.run([*command, "-o", "sheets.pdf"], check=True, timeout=SECONDS)
    assert Path("sheets.pdf").read_bytes().startswith(b"%PDF-")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.chdir(name)
        os.environ["HIVEWAR_DATA_DIR"] = str(Path(name) / "data")
        os.environ.pop("PYTHONPATH", None)
        installed = install(Path(name))
        subprocess.run([installed, "demo"], check=True, stdout=subprocess.DEVNULL)
        check_pages(installed)
        check_pdf(installed)
        os.chdir(ROOT)
    print("The wheel installs, loads the demo, serves pages and prints a PDF.")
