"""Finds the tables in a file, and reads their rows as players and games."""

import datetime
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.campaigns.files.reading import cells
from battles.campaigns.files.reading.cells import VERDICTS, BadCell
from battles.campaigns.files.reading.columns import columns_of, plain
from battles.campaigns.files.reading.grids import Grid, Unreadable, grids_of

_TOTALS = ("total", "totals", "sum", "grand total")
_NO_NAME = "a player's name is missing. For a bye, write Bye as the opponent."


class Listed(NamedTuple):
    where: str
    name: str
    faction: str


class Written(NamedTuple):
    """A game in the file's own words."""

    where: str
    names: tuple[str, str]
    verdict: str
    """A value of `VERDICTS`."""
    scores: tuple[int, int] | None
    is_score_doubtful: bool
    """One cell such as 12-8, on a row that the second player won."""
    dates: dict[str, datetime.date]
    cells: dict[str, str]


@dataclass
class Contents:
    players: list[Listed] = field(default_factory=list)
    games: list[Written] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Whatever was passed over."""


def contents_of(data: bytes) -> Contents:
    grids = [grid for grid in grids_of(data) if any(map(any, grid.rows))]
    if not grids:
        raise Unreadable("That file is empty.")
    contents = Contents()
    headed = [(grid, _headers(grid)) for grid in grids]
    if not any(headers for _, headers in headed):
        number, row = next((n, row) for n, row in enumerate(grids[0].rows, 1) if any(row))
        raise Unreadable(
            f"Row {number} begins “{next(filter(None, row))[:60]}”, and no row has headings that "
            "name the players. Players need a column headed Player; results need Player A, "
            "Player B, and Winner or Score."
        )
    for grid, headers in headed:
        if headers:
            _read(grid, headers, contents, f"Sheet “{grid.name}”, row" if grids[1:] else "Row")
        else:
            contents.notes.append(f"Sheet “{grid.name}” has no column of players, and is left out.")
    if not (contents.players or contents.games or contents.problems or contents.notes):
        raise Unreadable("That file has headings, but no rows under them.")
    return contents


def _headers(grid: Grid) -> dict[int, dict[str, int]]:
    """By row number. A sheet may hold one table under another, or repeat its headings."""
    sure: dict[int, dict[str, int]] = {}
    lone: dict[int, dict[str, int]] = {}
    for number, row in enumerate(grid.rows, 1):
        filled = [cell for cell in row if cell]
        # Players may be called "Player 1", but no heading is a bare number or a date.
        if not filled or (sure and any(cell[0].isdigit() for cell in filled)):
            continue
        columns = columns_of(row)
        if not columns.keys() & {"player_a", "first", "loser"}:
            continue
        if len(columns) > 1 and (not sure or 3 * len(columns) > 2 * len(filled)):
            sure[number] = columns
        elif not any(char.isdigit() for cell in filled for char in cell) or not lone:
            lone[number] = columns
    if sure:
        return sure
    # Of a title "Players" and a heading "Name", the heading comes last.
    return {number: columns for number, columns in lone.items() if number <= min(lone) + 4}


def _read(grid: Grid, headers: dict[int, dict[str, int]], contents: Contents, label: str) -> None:
    columns: dict[str, int] = {}
    width, round_above = 0, grid.name if _is_round_title(grid.name) else ""
    for number, row in enumerate(grid.rows, 1):
        where, filled = f"{label} {number}", [cell for cell in row if not cells.is_blank(cell)]
        if number in headers:
            columns, width = headers[number], len(row)
            _check_headings(where, row, columns, contents)
        elif len(filled) == 1 and _is_round_title(filled[0]):
            round_above = filled[0]
        elif not filled or not columns:
            continue
        elif (
            plain(filled[0]) in _TOTALS
            or filled[0].startswith("# ")
            or (len(filled) == 1 and plain(filled[0]) in ("results", "games", "players"))
        ):
            contents.notes.append(f"{where} (“{filled[0]}”) is left out.")
        elif any(row[width:]):
            contents.problems.append(
                f"{where}: it has more cells than there are headings. "
                "Put a name that holds a comma in quotation marks."
            )
        else:
            found = {key: row[index] if index < len(row) else "" for key, index in columns.items()}
            found = {key: "" if cells.is_blank(cell) else cell for key, cell in found.items()}
            # A merged cell, or a round written once, stands for the rows under it.
            round_above = found["round"] = found.get("round") or round_above
            try:
                _read_row(where, found, contents)
            except BadCell as cause:
                contents.problems.append(f"{where}: {cause}")


def _is_round_title(text: str) -> bool:
    return bool(re.fullmatch(r"(round|week|r) ?\d+", plain(text)))


def _has_games(columns: dict[str, int] | dict[str, str]) -> bool:
    return bool(columns.keys() & {"player_b", "loser"})


def _check_headings(where: str, row: list[str], columns: dict[str, int], into: Contents) -> None:
    verdicts = columns.keys() & {"winner", "result"}
    if not _has_games(columns) and verdicts:
        into.problems.append(f"{where}: results need a column headed Player B or Opponent.")
    if _has_games(columns) and not verdicts and not columns.keys() & {"score", "score_b"}:
        into.problems.append(f"{where}: results need a column headed Winner, Result or Score.")
    read = ("player_a", "first", "last", "faction_a")
    used = {index for key, index in columns.items() if _has_games(columns) or key in read}
    if unread := [f"“{cell}”" for index, cell in enumerate(row) if cell and index not in used]:
        into.notes.append(f"{where}: these columns are not read: {', '.join(unread)}.")


def _read_row(where: str, row: dict[str, str], contents: Contents) -> None:
    if not _has_games(row):
        first = row.get("player_a") or row.get("first", "")
        if name := f"{first} {row.get('last', '')}".strip():
            contents.players.append(Listed(where, name, row.get("faction_a", "")))
        elif row.get("faction_a"):
            raise BadCell("the player's name is missing.")
        else:
            contents.notes.append(f"{where} names no player, and is left out.")
        return
    by_outcome = "player_b" not in row
    a, b = (
        row.get(key, "")
        for key in (("winner", "loser") if by_outcome else ("player_a", "player_b"))
    )
    words, scores = cells.split_score(row.get("result", ""))
    is_one_cell = True
    if "bye" in (plain(a), plain(b), plain(words), plain(row.get("winner", ""))):
        players = [name for name in (a, b) if name and plain(name) != "bye"]
        if len(players) != 1:
            raise BadCell("a bye names one player, and no opponent.")
        if players[0] != a:
            row["faction_a"] = row.get("faction_b", "")
        a, b, verdict, scores = players[0], "", "bye", None
    else:
        if row.get("score_a") or row.get("score_b"):
            if not (row.get("score_a") and row.get("score_b")):
                raise BadCell("only one side has a score.")
            scores = cells.points_of(row["score_a"]), cells.points_of(row["score_b"])
            is_one_cell = False
        # Beside a winner, a lone number under "Points" is the size of the game.
        elif row.get("score") and not (row["score"].isdecimal() and (words or row.get("winner"))):
            scores = cells.score_of(row["score"])
        verdict = _verdict(words, "" if by_outcome else row.get("winner", ""), a, b, row)
        if not verdict and by_outcome and b:
            verdict = "draw" if scores and scores[0] == scores[1] else "A"
        elif not verdict and scores:
            verdict = "draw" if scores[0] == scores[1] else "A" if scores[0] > scores[1] else "B"
        if verdict in ("", "unplayed"):
            contents.notes.append(f"{where} has no result, and is left out.")
            return
        if not (a and b):
            raise BadCell(_NO_NAME)
    is_doubtful = bool(is_one_cell and verdict == "B" and scores and scores[0] > scores[1])
    dates = cells.readings_of(row["date"]) if row.get("date") else {}
    contents.games.append(Written(where, (a, b), verdict, scores, is_doubtful, dates, row))


def _verdict(result: str, winner: str, a: str, b: str, row: dict[str, str]) -> str:
    found = {_meaning(cell, a, b, row) for cell in (result, winner) if cell}
    # Beside a winner's name, "Win" says only that it was no draw.
    if winner and plain(result) in ("win", "victory") and found == {"A", "B"}:
        return "B"
    if len(found) > 1:
        raise BadCell(f"the result “{result}” and the winner “{winner}” disagree.")
    return found.pop() if found else ""


def _meaning(cell: str, a: str, b: str, row: dict[str, str]) -> str:
    sides = {"A": a, "B": b}
    words = plain(cell)
    name = re.sub(r" (won|wins|win|victory)$", "", words)
    tests = (
        [key for key in sides if sides[key].casefold() == cell.casefold()],
        [key for key in sides if plain(sides[key]) in (words, name)],
        [VERDICTS[words]] if words in VERDICTS else [],
        [key for key in sides if name and set(name.split()) <= set(plain(sides[key]).split())],
        [key for key in sides if name and plain(row.get(f"faction_{key.lower()}", "")) == name],
    )
    fits = next(filter(None, tests), [])
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise BadCell(f"the winner “{cell}” could be either {a} or {b}.")
    if not (a and b):
        raise BadCell(_NO_NAME)
    raise BadCell(f"the result “{cell}” is not “{a}”, “{b}”, W, L, Draw or Bye.")
