import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks import BENCHMARKS

KEPT_VARIABLES = ("HIVEWAR_CORPUS", "HIVEWAR_CHROMIUM")


def parse_options() -> argparse.Namespace:
    corpus = os.environ.get("HIVEWAR_CORPUS")
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measures the site.")
    parser.add_argument("names", nargs="*", help=f"some of: {', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--repeats", type=int, default=5, help="runs behind each median")
    parser.add_argument("--only", default="", metavar="TEXT", help="cases with this in their name")
    parser.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        default=Path(corpus, "rosters/hh3/all-comers.rosz") if corpus else None,
        help="a real roster (default: all-comers.rosz under $HIVEWAR_CORPUS, if that is set)",
    )
    club = parser.add_argument_group("the club night")
    club.add_argument("--seconds", type=int, default=60, help="its least length (default: 60)")
    club.add_argument("--battles", type=int, default=40, help="each has two phones (default: 40)")
    club.add_argument("--packs", action="store_true", help="everyone prints a whole battle pack")
    parser.add_argument(
        "--sticky",
        action="store_true",
        help="keep each player of the club night to one process, as docs/hosting/nginx.conf does",
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {min(unknown)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not 1 <= options.seconds <= 600:
        parser.error("--seconds must be from 1 to 600")
    if not 1 <= options.battles <= 200:
        parser.error("--battles must be from 1 to 200")
    if options.roster and not options.roster.is_file():
        parser.error(f"{options.roster} is not a file")
    return options


def forget_the_callers_site() -> None:
    """The shell may be set up for a real site, whose database and files must stay untouched."""
    for name in list(os.environ):
        if name.startswith(("HIVEWAR_", "DATABASE_URL", "PG")) and name not in KEPT_VARIABLES:
            del os.environ[name]


def main() -> int:
    options = parse_options()
    forget_the_callers_site()
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores{load}")
    targets = []
    with tempfile.TemporaryDirectory(prefix="hivewar-bench-", ignore_cleanup_errors=True) as folder:
        os.environ["HIVEWAR_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "hivewar_site.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        for name in options.names or BENCHMARKS:
            targets += import_module(f"benchmarks.{name}").run(options, Path(folder))
    print("", *targets, sep="\n")
    return 0 if all(target.met for target in targets) else 1


sys.exit(main())
