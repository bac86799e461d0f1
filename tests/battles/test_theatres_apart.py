"""Shared code serves any theatre, so it names none."""

import re
from pathlib import Path

from battles.theatres.base import theatres

ROOT = Path(__file__).parents[2]
FOLDERS = ("battles", "rosters", "rulesdata", "hivewar_site", "templates", "static")
# The registry of theatres, and Hive War's prepared loadouts, which belong to rosters.
NOT_SHARED = re.compile(r"^hivewar_site/settings\.py$|(^|/)loadouts/")
SITE_NAME = "Hive War"


def test_no_shared_module_template_or_script_names_a_theatre():
    spelt = "|".join(slug.replace("-", "[-_ ]") for slug in theatres())
    name = re.compile(spelt, re.IGNORECASE)
    checked, found = 0, []
    for path in (each for folder in FOLDERS for each in (ROOT / folder).rglob("*")):
        where = path.relative_to(ROOT).as_posix()
        if path.suffix not in (".py", ".html", ".js", ".css"):
            continue
        if name.search(where) or NOT_SHARED.search(where):
            continue
        text = path.read_text(encoding="utf-8")
        # The site has its first theatre's name, but battle code has no call to say it.
        if "battles" not in where.split("/"):
            text = text.replace(SITE_NAME, "")
        checked += 1
        found += [f"{where}: {line.strip()}" for line in text.splitlines() if name.search(line)]
    assert checked
    assert not found, "\n".join(found)
