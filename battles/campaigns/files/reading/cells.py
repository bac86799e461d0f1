"""Dates, scores and verdicts, as people and spreadsheets write them."""

import datetime
import re
from contextlib import suppress

from battles.campaigns.files.reading.columns import plain

ORDERS = ("dmy", "mdy", "ymd")
HIGHEST_SCORE = 99_999
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_MONTHS = (
    "jan ene", "feb fev", "mar mrz", "apr avr abr", "may mai", "jun juin", "jul juil",
    "aug aou ago", "sep", "oct okt", "nov", "dec dez dic",
)  # fmt: skip
_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*$")
_SCORE = re.compile(
    r"(?<![\w/.-])(\d{1,5}) ?(?:[-\u2010-\u2015\u2212:/]|to|vs?\.?) ?(\d{1,5})(?![\w/.:-])"
)
_VERDICTS = {
    "A": "w,win,won,wins,victory,a,1,p1,player 1,player a,home,a won,a wins,home win",
    "B": "l,loss,lost,lose,defeat,b,2,p2,player 2,player b,away,b won,b wins,away win,opponent",
    "draw": "d,draw,drawn,drew,tie,tied,t,unentschieden,1 2 1 2",
    "bye": "bye",
    "forfeit A": "a forfeited,a forfeits",
    "forfeit B": "b forfeited,b forfeits",
    "forfeit AB": "both forfeited,both forfeit,double forfeit",
    "unplayed": "tbd,tbc,tba,unplayed,not played,postponed,cancelled,void,abandoned",
}
VERDICTS = {word: verdict for verdict, words in _VERDICTS.items() for word in words.split(",")}


class BadCell(Exception):
    """Its text is the cause, to follow the row's number."""


def is_blank(cell: str) -> bool:
    return not cell.strip("-\u2013\u2014?. ") or cell.casefold() in ("n/a", "null")


def readings_of(cell: str) -> dict[str, datetime.date]:
    """The date that a cell means in each order that it could be written in."""
    text = _TIME.sub("", cell)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        return dict.fromkeys(ORDERS, _SERIAL_ZERO + datetime.timedelta(int(text[:5])))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    numbers = re.findall(r"\d+", text)
    parts: dict[str, list[str]] = {}
    if (month := _month_in(text)) and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        parts = dict.fromkeys(ORDERS, [year, str(month), day])  # noqa: RUF024 - never changed
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        parts = dict.fromkeys(ORDERS, numbers)
    elif len(numbers) == 3:
        first, second, last = numbers
        parts = {"dmy": [last, second, first], "mdy": [last, first, second]}
        if "-" in text and len(first) == len(last) == 2:
            parts["ymd"] = numbers
    found = {}
    for order, (year, *rest) in parts.items():
        with suppress(ValueError, OverflowError):
            date = datetime.date(int(year) + (2000 if len(year) == 2 else 0), *map(int, rest))
            if 1980 <= date.year < 2100:
                found[order] = date
    if not found:
        raise BadCell(f"“{cell}” is not a date with a day, month and year, such as 2026-03-14.")
    return found


def _month_in(text: str) -> int | None:
    # From the end, since a weekday comes first and may look like a month ("mardi").
    for word in reversed(re.findall(r"[a-z]+", plain(text))):
        for number, starts in enumerate(_MONTHS, 1):
            if word.startswith(tuple(starts.split())):
                return number
    return None


def split_score(cell: str) -> tuple[str, tuple[int, int] | None]:
    """The words and the score of a cell such as "Won 12-8"."""
    if "\u2044" in cell or not (match := _SCORE.search(cell)):
        return cell, None
    words = f"{cell[: match.start()]} {cell[match.end() :]}".strip(" (),")
    return words, (int(match[1]), int(match[2]))


def score_of(cell: str) -> tuple[int, int]:
    if scores := split_score(cell)[1]:
        return scores
    if _month_in(cell) or len(re.findall(r"\d+", cell)) == 3:
        raise BadCell(
            f"the score “{cell}” looks as if the spreadsheet turned it into a date or a time. "
            "Format the column as text, and type it again."
        )
    raise BadCell(f"“{cell}” is not a score for both sides, such as 12-8.")


def points_of(cell: str) -> int:
    match = re.fullmatch(r"\+?(\d{1,5}|\d\d?[ ,.']\d{3})([.,]00?)?( ?(vps?|pts))?", cell.lower())
    if not match:
        raise BadCell(f"the score “{cell}” is not a whole number from 0 to {HIGHEST_SCORE:,}.")
    return int(re.sub(r"\D", "", match[1]))


def round_number_of(cell: str) -> int | None:
    word = "(?:round|rnd|rd|r|week|wk|runde)"
    text = plain(re.sub(r"[.,]0+$", "", cell))
    match = re.fullmatch(rf"{word}? ?(\d{{1,4}})(?:st|nd|rd|th)?(?: {word})?", text)
    return int(match[1]) if match and not cell.startswith("-") else None
