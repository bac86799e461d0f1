"""The theatres that have reference pages."""

from functools import cache

from rulesdata.hive_war.reference import hive_war_reference
from rulesdata.reference.entries import Reference
from rulesdata.reference.search import Index


@cache
def references() -> dict[str, Reference]:
    return {each.pack.slug: each for each in (hive_war_reference(),)}


@cache
def search_index() -> Index:
    return Index(references().values())
