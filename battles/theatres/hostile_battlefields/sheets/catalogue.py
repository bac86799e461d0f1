"""The sheets that a battle can print."""

from functools import partial

from battles.freeplay.sheets import BRIEFING, REFERENCE, Binder, whole_reference
from battles.theatres.hostile_battlefields.brief import NAME, THEATRE
from battles.theatres.hostile_battlefields.sheets.briefing import briefing

BINDER = Binder(NAME, {BRIEFING: briefing, REFERENCE: partial(whole_reference, THEATRE)})
