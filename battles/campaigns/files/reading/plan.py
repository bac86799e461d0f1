"""What a file would add to a campaign: the preview shows this, and the import writes it."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.campaigns.files.reading import games
from battles.campaigns.files.reading.asking import NONE, Asker, Question, digest
from battles.campaigns.files.reading.cells import ORDERS, BadCell, round_number_of
from battles.campaigns.files.reading.columns import plain
from battles.campaigns.files.reading.games import Game, Table, Tables
from battles.campaigns.files.reading.grids import Unreadable
from battles.campaigns.files.reading.known import Known
from battles.campaigns.files.reading.people import People, TooMany
from battles.campaigns.files.reading.rows import Contents, Written

MOST_GAMES = 500
LAST_ROUND = 52


class Addition(NamedTuple):
    where: str
    game: Game
    is_round_stated: bool
    table: Table | None = None
    """The paired table that was waiting for this result."""
    theatre: str = ""
    mission: str = ""
    district: int | None = None
    factions: tuple[int | None, int | None] = (None, None)
    """Where the row states them."""


@dataclass
class Plan:
    names: dict[int, str]
    problems: list[str]
    notes: list[str]
    newcomers: dict[int, int | None] = field(default_factory=dict)
    """Each one's faction."""
    rounds: list[int] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    known_players: int = 0
    known_games: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def is_settled(self) -> bool:
        return not self.problems and all(question.answer for question in self.questions)

    @property
    def stamp(self) -> str:
        """Equal only for plans that write the same things."""
        players = [(self.names[key], faction) for key, faction in self.newcomers.items()]
        return digest((players, self.rounds, self.additions))


def plan_of(contents: Contents, known: Known, answers: Mapping[str, str]) -> Plan:
    asker = Asker(answers)
    people = People(dict(known.members), asker)
    plan = Plan(people.names, list(contents.problems), list(contents.notes))
    try:
        _list_players(contents, known, people, plan)
        read = list(_games(contents.games, known, people, plan))
    except TooMany as error:
        raise Unreadable(str(error)) from None
    fresh = list(_fresh(read, known, asker, plan))
    if len(fresh) > MOST_GAMES:
        raise Unreadable(f"One file can add at most {MOST_GAMES} results. Import it in parts.")
    for written, game, table in fresh:
        try:
            plan.additions.append(_addition(written, game, table, known, asker))
        except BadCell as cause:
            plan.problems.append(f"{written.where}: {cause}")
    _give_factions(known, people, plan)
    # Districts change hands in this order, whichever way the file is sorted.
    plan.additions.sort(
        key=lambda each: (each.game.round or 0, each.game.date or datetime.date.max)
    )
    last = max((each.game.round or 0 for each in plan.additions), default=0)
    plan.rounds = [number for number in range(1, last + 1) if number not in known.rounds]
    plan.questions = list(asker.asked.values())
    return plan


def _list_players(contents: Contents, known: Known, people: People, plan: Plan) -> None:
    members = set()
    for where, name, word in contents.players:
        try:
            key = people.person(where, name, is_listed=True)
        except BadCell as cause:
            plan.problems.append(f"{where}: {cause}")
            continue
        if key > 0:
            members.add(key)
            continue
        faction = _number(people.asker.choose(where, "faction", word, known.factions))
        if word and plan.newcomers.setdefault(key, faction) != faction:
            plan.problems.append(f"{where}: “{name}” is listed above in another faction.")
    plan.known_players = len(members)


def _games(
    rows: list[Written], known: Known, people: People, plan: Plan
) -> Iterator[tuple[Written, Game]]:
    order = _date_order(rows, people.asker, plan)
    for row in rows:
        try:
            a, b = (people.side(row.where, name) for name in row.names)
            if len({*a, *b}) < len(a + b):
                raise BadCell(f"“{row.names[0]}” and “{row.names[1]}” name one player twice.")
            if len(a) > 2 or len(b) > 2:
                raise BadCell("a side has more than two players.")
            number = _round(row.cells["round"], known)
        except BadCell as cause:
            plan.problems.append(f"{row.where}: {cause}")
            continue
        scores = row.scores
        if scores and row.is_score_doubtful:
            text = f"{row.where}: {row.names[1]} won {scores[0]}–{scores[1]}. Whose score is first?"
            options = {"winner": "The winner's", "first": "The first player's"}
            if people.asker.ask("score order", text, options) == "winner":
                scores = scores[1], scores[0]
        yield row, Game(a, b, number, row.dates.get(order), row.verdict, scores)


def _date_order(rows: list[Written], asker: Asker, plan: Plan) -> str:
    """One order holds for a whole file, so a single 25/03 settles every 04/03."""
    dated = [row for row in rows if row.dates]
    orders = list(ORDERS)
    for row in dated:
        if not (left := [order for order in orders if order in row.dates]):
            plan.problems.append(
                f"{row.where}: “{row.cells['date']}” has its day and month in another order than "
                "the dates above it."
            )
            return orders[0]
        orders = left
    for row in dated:
        if len({row.dates[order] for order in orders}) > 1:
            options = {each: f"{row.dates[each].day} {row.dates[each]:%B %Y}" for each in orders}
            text = f"{row.where}: which date is “{row.cells['date']}”? The rest are read likewise."
            return asker.ask("date order", text, options) or orders[0]
    return orders[0]


def _round(cell: str, known: Known) -> int | None:
    if not cell:
        return None
    named = [number for number, each in known.rounds.items() if plain(each.name) == plain(cell)]
    number = named[0] if len(named) == 1 else round_number_of(cell)
    last = max(LAST_ROUND, *known.rounds, 0)
    if number is None or not 1 <= number <= last:
        raise BadCell(f"the round “{cell}” is not a round's name, or a number from 1 to {last}.")
    return number


def _fresh(
    read: list[tuple[Written, Game]], known: Known, asker: Asker, plan: Plan
) -> Iterator[tuple[Written, Game, Table | None]]:
    """The rows that the campaign lacks. The closest matches claim their tables first."""
    tables, taken = Tables(known.tables), set[int]()
    for fits in (games.is_identical, games.is_retold):
        taken |= {
            n for n, (_, game) in enumerate(read) if n not in taken and tables.claim(game, fits)
        }
    above = Counter[Game]()
    for index, (row, game) in enumerate(read):
        if index not in taken and above[game.turned()]:
            text = f"{row.where} repeats an earlier row from the other side. What are such rows?"
            options = {"once": "One game, listed for each player", "twice": "Two games"}
            if asker.ask("mirrored", text, options) != "twice":
                above[game.turned()] -= 1
                continue
        above[game] += 1
        if index in taken:
            plan.known_games.append(row.where)
            continue
        placed = game._replace(round=game.round or _round_by_date(row, game, known, asker))
        table = tables.claim(placed, games.is_awaited)
        if table is None and tables.claim(placed, games.is_rival):
            players = " v ".join(filter(None, row.names))
            text = (
                f"{row.where}: round {placed.round} already has {players}, with another result "
                "or date. What is this row?"
            )
            options = {"same": "That game: keep the campaign's record", "new": "Another game"}
            if asker.ask(f"rival {row.where}", text, options) != "new":
                plan.known_games.append(row.where)
                continue
        if above[game] > 1:
            plan.notes.append(f"{row.where} is the same as an earlier row. Both count.")
        yield row, placed, table


def _round_by_date(row: Written, game: Game, known: Known, asker: Asker) -> int | None:
    fits = [number for number, each in known.rounds.items() if each.holds(game.date)]
    if len(fits) == 1:
        return fits[0]
    options = {str(number): each.name for number, each in known.rounds.items()} or {"1": "Round 1"}
    if len(options) == 1:
        return int(*options)
    text = f"{row.where} names no round. In which round do such rows count?"
    return _number(asker.ask("round", text, options))


def _addition(
    row: Written, game: Game, table: Table | None, known: Known, asker: Asker
) -> Addition:
    def choose(kind: str, names: dict[str, str], column: str = "") -> str:
        return asker.choose(row.where, kind, row.cells.get(column or kind, ""), names)

    added = Addition(row.where, game, bool(row.cells["round"]), table)
    if table:
        return added
    a, b = (_number(choose("faction", known.factions, f"faction_{side}")) for side in "ab")
    if game.verdict == "bye":
        return added._replace(factions=(a, None))
    theatre = choose("theatre", known.theatres)
    district = _number(choose("district", known.districts))
    if district and theatre not in ("", known.district_theatres[district]):
        raise BadCell(f"{known.districts[str(district)]} is not in {known.theatres[theatre]}.")
    theatre = known.district_theatres[district] if district else theatre
    missions = {key: name for key, name in known.missions.items() if key.startswith(theatre)}
    home, _, mission = choose("mission", missions).partition("/")
    theatre = theatre or home or next(iter(known.theatres))
    return added._replace(theatre=theatre, mission=mission, district=district, factions=(a, b))


def _give_factions(known: Known, people: People, plan: Plan) -> None:
    """A result keeps the factions that it was entered with, so they cannot wait till later."""
    stated, first_rows = dict(plan.newcomers), dict[int, str]()
    for each in plan.additions:
        for side, faction in zip((each.game.a, each.game.b), each.factions, strict=True):
            for key in side:
                first_rows.setdefault(key, each.where)
                if faction:
                    stated.setdefault(key, faction)
    for key in people.newcomers:
        if key not in stated and key in first_rows and known.factions:
            name, options = plan.names[key], known.factions | {NONE: "No faction"}
            text = f"{first_rows[key]}: {name} is new. For which faction?"
            stated[key] = _number(people.asker.ask(f"side of {name}", text, options))
    plan.newcomers = {key: stated.get(key) for key in people.newcomers}


def _number(answer: str) -> int | None:
    return int(answer) if answer.isdecimal() else None
