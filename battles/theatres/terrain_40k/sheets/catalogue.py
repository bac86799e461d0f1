"""The sheets that a battle can print."""

from battles.freeplay.sheets import BRIEFING, REFERENCE, Binder
from battles.theatres.terrain_40k.brief import NAME
from battles.theatres.terrain_40k.sheets.briefing import briefing
from battles.theatres.terrain_40k.sheets.reference import quick_reference

BINDER = Binder(NAME, {BRIEFING: briefing, REFERENCE: quick_reference})
