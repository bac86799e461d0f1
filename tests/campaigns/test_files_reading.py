"""The reader alone: a club's own way of writing a file gives what the clean one gives."""

import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from battles.campaigns.files.reading.games import Game, Table
from battles.campaigns.files.reading.grids import Unreadable
from battles.campaigns.files.reading.known import Known, KnownRound
from battles.campaigns.files.reading.plan import plan_of
from battles.campaigns.files.reading.rows import contents_of

MEMBERS = {1: "Zoë Marsh", 2: "Ann Lee", 3: "Bob Ray", 4: "Bob Kay"}
MARCH, APRIL = datetime.date(2026, 3, 14), datetime.date(2026, 4, 2)
ROUNDS = {1: KnownRound("Landfall", MARCH, MARCH), 2: KnownRound("Round 2", APRIL, APRIL)}
GAMES = [Game((1,), (2,), 1, MARCH, "A", (12, 8)), Game((2,), (3,), 2, APRIL, "B", (3, 10))]
HEAD = "Round,Date,Player A,Player B,Winner,Score A,Score B\n"
CLEAN = (
    f"{HEAD}1,2026-03-14,Zoë Marsh,Ann Lee,Zoë Marsh,12,8\n"
    "2,2026-04-02,Ann Lee,Bob Ray,Bob Ray,3,10\n"
)


def plan(data, *answers, tables=()):
    """`answers` are the labels to choose, in the order that the questions come."""
    known = Known(
        {"hw": "Hive War"}, MEMBERS, {"7": "Loyalist", "8": "Traitor"}, ROUNDS, tables=tables
    )
    contents, given = contents_of(data.encode() if isinstance(data, str) else data), {}
    for label in answers:
        asked = next(q for q in plan_of(contents, known, given).questions if not q.answer)
        given[asked.key] = {text: key for key, text in asked.options.items()}[label]
    return plan_of(contents, known, given)


def games(*args, **kwargs):
    found = plan(*args, **kwargs)
    assert found.is_settled, (found.problems, found.questions)
    return [each.game.normal() for each in found.additions]


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def dated(first, second):
    return CLEAN.replace("2026-03-14", first).replace("2026-04-02", second)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        "Players, games, and so on\n\n" + CLEAN.replace(",", ";;").replace("\n", "\n;;\n"),
        CLEAN.upper().replace("Ë", "E").replace(",", " , "),
        CLEAN + "Total,,,,,15,18\n",
        dated("14/03/2026", "02/04/2026"),
        dated("3/14/26 7:30 PM", "4/2/26"),
        dated("Sat 14th March 2026", '"Apr 2, 2026"'),
        dated("46095", "46114.0"),
        "When,Player,Opponent,W/L/D,Score\n14.3.2026,zoe marsh,Ann Lee,w,12–8\n"
        "2.4.2026,Ann Lee,Bob Ray,Lost,3 : 10",
        "Winner,Loser,Score,Date\nBob Ray,Ann Lee,10-3,20260402\nZoë Marsh,Ann Lee,12-8,20260314",
        "Round,Player,VP,vs,Player,VP,Date\nlandfall,Zoë Marsh,12,vs,Ann Lee,8,2026-03-14\n"
        "R2,Bob Ray,10,vs,Ann Lee,3,2026-04-02",
        "Date,Player1,Player2,Result\nRound 1\n2026-03-14,Zoë Marsh,Ann Lee,Zoë won 12-8\n"
        "Round 2\nDate,Player1,Player2,Result\n2026-04-02,Ann Lee,Bob Ray,3-10",
    ],
    ids=lambda data: "",
)
def test_however_a_file_is_kept_it_gives_the_same_games_once(data):
    assert games(data) == GAMES
    assert games(data, tables=[Table(n, game) for n, game in enumerate(GAMES)]) == []


def test_a_workbook_gives_all_of_its_sheets():
    head = [None, "Date", "Home", "Away", "Home score", "Away score"]
    data = workbook(
        Notes=[["Bring dice"]],
        Players=[["Players"], [], ["First name", "Surname", "Side"], ["Cy", "Dunn", "traitors"]],
        Round_1=[head, [None, MARCH, "Zoë Marsh", "Ann Lee", 12.0, 8]],
        Round_2=[head, [None, APRIL, "Ann Lee", "Bob Ray", 3, 10]],
    )
    found = plan(data)
    assert games(data) == GAMES
    assert [(found.names[key], side) for key, side in found.newcomers.items()] == [("Cy Dunn", 8)]
    assert "Sheet “Notes”" in found.notes[0]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,31/02/2026,Ann Lee,Bob Ray,W,,", "not a date"),
        ("1,14 March,Ann Lee,Bob Ray,W,,", "not a date"),
        ("final,,Ann Lee,Bob Ray,W,,", "the round “final”"),
        ("1,,Ann Lee,Bob Ray,Cy,,", "the result “Cy”"),
        ("1,,Bob Kay,Bob Ray,Bob,,", "could be either"),
        ("1,,Ann Lee,ann lee,W,,", "one player twice"),
        ("1,,Ann Lee,,W,,", "name is missing"),
        ("1,,Ann Lee,Bob Ray,W,-3,2", "the score “-3”"),
        ("1,,Ann Lee,Bob Ray,W,3,", "only one side"),
        ("1,,Ann Lee,#REF!,W,,", "not a name"),
        ("1,,Lee, Ann,Bob Ray,W,3,2", "more cells"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    (problem,) = plan(f"{CLEAN}\n{row}").problems
    assert problem.startswith("Row 5: ")
    assert cause in problem


def test_what_a_spreadsheet_has_mangled_is_named():
    (problem,) = plan("Player,Opponent,Score\nAnn Lee,Bob Ray,08-Dec").problems
    assert "turned it into a date" in problem
    assert "another order" in plan(dated("14/03/2026", "04/22/2026")).problems[0]


def test_a_file_that_cannot_be_read_says_why():
    swollen = io.BytesIO()
    with zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * 21 * 2**20)
    for data, cause in (
        (b"", "empty"),
        (HEAD, "no rows"),
        ("Ann,Bob\n1,2", "Row 1 begins “Ann”"),
        (f'{HEAD}1,,"Ann Lee,Bob Ray,W\n1,,Ann Lee,Bob Ray,W', "Row 2: a quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        (workbook()[:900], "damaged"),
        (swollen.getvalue(), "too large"),
        ("Player\n" + "\n" * 20_001, "20,000 rows"),
        (HEAD + "1,,Ann Lee,Bob Ray,W\n" * 501, "at most 500"),
    ):
        with pytest.raises(Unreadable, match=cause):
            plan(data)


def test_a_date_that_reads_two_ways_is_asked_about():
    data = dated("03/04/2026", "02/04/2026")
    assert not plan(data).is_settled
    assert games(data, "3 April 2026")[1].date == APRIL
    assert games(data, "4 March 2026")[1].date == datetime.date(2026, 2, 4)


def test_a_name_that_could_be_two_people_is_asked_about():
    data = f"{HEAD}1,,Ann Lee,Bob,W"
    assert list(plan(data).questions[0].options.values()) == ["Bob Ray", "Bob Kay", "A new player"]
    assert games(data, "Bob Kay")[0].b == (4,)
    assert plan(data, "A new player", "Traitor").newcomers == {-1: 8}
    assert games(f'{HEAD}1,,"Lee, A.",Bob Ray,W', "Ann Lee")[0].a == (2,)


def test_a_score_that_may_be_the_winners_first_is_asked_about():
    data = "Round,Player A,Player B,Winner,Score\n1,Ann Lee,Bob Ray,Bob Ray,12-8"
    assert games(data, "The winner's")[0].scores == (8, 12)
    assert games(data, "The first player's")[0].scores == (12, 8)


def test_two_games_between_one_pair_both_count():
    row = "1,,Ann Lee,Bob Ray,W\n"
    first, second = games(HEAD + row * 2)
    assert games(HEAD + row * 2, tables=[Table(1, first)]) == [second]
    other = f"{HEAD}1,,Ann Lee,Bob Ray,L"
    assert len(games(other, "Another game", tables=[Table(1, first)])) == 1
    assert not games(other, "That game: keep the campaign's record", tables=[Table(1, first)])


def test_a_game_listed_for_each_player_is_asked_about():
    data = f"{HEAD}1,,Ann Lee,Bob Ray,W\n1,,Bob Ray,Ann Lee,L"
    assert len(games(data, "One game, listed for each player")) == 1
    assert len(games(data, "Two games")) == 2


def test_byes_doubles_and_games_not_yet_played():
    data = (
        "Player,Opponent,Result\nBYE,Ann Lee,\nBob Ray,-,bye\n"
        "Ann Lee & Bob Ray,Bob Kay + Zoë Marsh,D\nAnn Lee,Bob Ray,"
    )
    assert [(game.a, game.b, game.round, game.verdict) for game in games(data, "Round 2")] == [
        ((2,), (), 2, "bye"),
        ((3,), (), 2, "bye"),
        ((1, 4), (2, 3), 2, "draw"),
    ]
    assert plan(data).notes == ["Row 5 has no result, and is left out."]
