"""The theatres that have reference pages, found by looking."""

from functools import cache
from importlib import import_module
from importlib.resources import files

from rulesdata.reference.entries import Reference
from rulesdata.reference.search import Index


@cache
def references() -> dict[str, Reference]:
    """One for each package in `rulesdata` with a `reference.py`, which has a `reference()`."""
    packages = (each for each in files("rulesdata").iterdir() if (each / "reference.py").is_file())
    found = [import_module(f"rulesdata.{each.name}.reference").reference() for each in packages]
    found.sort(key=lambda each: (each.pack.position, each.pack.slug))
    return {each.pack.slug: each for each in found}


@cache
def search_index(theatre: str = "") -> Index:
    """Of one theatre, or of them all."""
    return Index([references()[theatre]] if theatre else references().values())
