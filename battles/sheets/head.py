"""What every briefing opens with: its title and QR code, its terms, and who is playing."""

import datetime
from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.utils.dateformat import format as format_date

from battles.sheets.layout.blocks import Block, Fact, Line, Name, Text, Title, bold, italic
from hivewar_site.templatetags.site import points, qr_code
from rulesdata.army import Army
from rulesdata.phrases import counted

BRIEFING = "Mission briefing"

_qr_code = lru_cache(maxsize=64)(qr_code)


def briefing_title(eyebrow: str, words: str, subtitle: str, watch_url: str) -> Title:
    qr = _qr_code(watch_url) if watch_url else ""
    return Title(eyebrow, words or BRIEFING, subtitle, BRIEFING, qr)


def date_fact(date: datetime.date | None) -> Fact:
    return Fact("Date", format_date(date, "j M Y") if date else "")


def player_and_army(player: str, army_name: str, army: Army | None) -> Iterator[Block]:
    about = [army_name or (army.name if army else "")]
    if army:
        about += [f"{points(army.points)} points", counted(len(army.units), "unit")]
    yield Name(player) if player else Line("Player")
    yield Text(" · ".join(filter(None, about))) if any(about) else Line("Army")


def waiver(words: str, waived: Sequence[str]) -> list[Block]:
    return [Text(bold("Waiver:"), words, italic(" ".join(waived)))] if words or waived else []
