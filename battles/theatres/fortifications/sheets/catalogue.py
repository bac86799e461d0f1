"""The sheets that a battle can print."""

from battles.freeplay.sheets import BRIEFING, REFERENCE
from battles.theatres.fortifications.brief import NAME
from battles.theatres.fortifications.sheets.briefing import briefing
from battles.theatres.fortifications.sheets.cards import CARDS, record_cards
from battles.theatres.fortifications.sheets.private import SecretBinder
from battles.theatres.fortifications.sheets.reference import quick_reference

BINDER = SecretBinder(NAME, {BRIEFING: briefing, CARDS: record_cards, REFERENCE: quick_reference})
