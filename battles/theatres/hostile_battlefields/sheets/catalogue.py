"""The sheets that a battle can print."""

from battles.freeplay.sheets import BRIEFING, REFERENCE, Binder
from battles.theatres.hostile_battlefields.brief import NAME
from battles.theatres.hostile_battlefields.sheets.briefing import briefing
from battles.theatres.hostile_battlefields.sheets.reference import quick_reference

BINDER = Binder(NAME, {BRIEFING: briefing, REFERENCE: quick_reference})
