"""The roster sheet: a card for each unit with all that it needs in play, and each text once."""

import pickle
import re
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from hivewar_site.pdf.sheet import Paper, Sheet
from rosters.sheet.cards import sections_of
from rosters.sheet.texts import Texts
from rulesdata.army import Army

__all__ = ["STYLESHEETS", "roster_part", "roster_sheet"]

STYLESHEETS = ("rosters/sheet.css",)


def roster_sheet(army: Army, *, glossary: bool = False, paper: Paper = "a4") -> Sheet:
    return Sheet(f"Roster: {army.name}", roster_part(army, glossary=glossary), STYLESHEETS, paper)


def roster_part(army: Army, *, glossary: bool = False) -> str:
    """One `<section class="part">`, for a sheet that has `STYLESHEETS` among its own."""
    # A cached PDF is found by this HTML, and writing it again would take most of that request.
    # An army holds dicts and cannot be hashed; its pickle can.
    return _part(pickle.dumps(army), glossary)


# Enough for every army at a club night.
@lru_cache(maxsize=96)
def _part(pickled: bytes, glossary: bool) -> str:
    army: Army = pickle.loads(pickled)
    texts = Texts(army)
    about = (army.faction, army.allegiance, army.game_name)
    context = {
        "army": army,
        "about": [each for each in about if each and each != army.name],
        "models": sum(unit.models for unit in army.units),
        "repriced": any(unit.listed_points is not None for unit in army.units),
        "sections": sections_of(army, texts),
        "glossary": glossary,
        "entries": texts.at_the_back(with_rules=glossary),
    }
    html = render_to_string("rosters/sheet/roster.html", context)
    # WeasyPrint would make a box of each indent before throwing it away.
    return mark_safe(re.sub(r">\n\s*<", "><", html))
