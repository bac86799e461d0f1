"""A new headless Chromium for each print: the usual other way to get a PDF from HTML."""

import os
import shutil
import subprocess
from pathlib import Path

from hivewar_site.pdf import styles
from hivewar_site.pdf.document import sheet_html
from hivewar_site.pdf.sheet import Sheet

FLAGS = (
    "--headless",
    # It opens only our own files, and as root it does not start otherwise.
    "--no-sandbox",
    "--disable-gpu",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--disable-background-networking",
    "--disable-component-update",
)


class Chromium:
    def __init__(self, scratch: Path) -> None:
        names = (os.environ.get("HIVEWAR_CHROMIUM", ""), "chromium", "chromium-browser")
        program = next(filter(None, map(shutil.which, (*names, "google-chrome"))), None)
        if program is None:
            raise SystemExit("No Chromium is on PATH. Install it, or set HIVEWAR_CHROMIUM.")
        self.program = program
        self.profile = scratch / "chromium"
        self.html, self.pdf = scratch / "sheet.html", scratch / "sheet.pdf"

    def version(self) -> str:
        return " ".join(self._run("--version").split()[:2])

    def load(self, sheet: Sheet) -> None:
        names = (styles.FONTS, *styles.stylesheets_of(sheet))
        links = [styles.static_file(name).as_uri() for name in names]
        self.html.write_text(sheet_html(sheet, links=links), encoding="utf-8")

    def print(self) -> bytes:
        self.pdf.unlink(missing_ok=True)
        places = (f"--user-data-dir={self.profile}", f"--print-to-pdf={self.pdf}")
        self._run(*FLAGS, *places, self.html.as_uri())
        return self.pdf.read_bytes()

    def _run(self, *arguments: str) -> str:
        command = [self.program, *arguments]
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True, timeout=120)
