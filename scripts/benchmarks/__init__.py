"""What `scripts/bench` runs. To add a benchmark, write a module and name it in `BENCHMARKS`.

The module prints its figures from `run(options, scratch: Path) -> list[Target]`. It runs with
Django set up on an empty, migrated site that lives in `scratch`.
"""

BENCHMARKS = (
    "sheets",
    "taps",
    "city",
    "boards",
    "builder",
    "campaign",
    "club",
)
