"""The club night. `night` runs it, `stage` fills its database, `players` and `editors` use it."""

import argparse
from pathlib import Path

from benchmarks.measure import Target


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    # Not at the top: `__main__` comes through here before Django is set up.
    from benchmarks.club import night

    return night.run(options, scratch)
