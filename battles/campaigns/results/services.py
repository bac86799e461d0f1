"""Results from a campaign's pages: the players' reports, and the organisers' last word."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from battles.campaigns.models import Fixture
from battles.campaigns.opening.services import battle_for
from battles.campaigns.results.news import tell_ruling
from battles.campaigns.results.rulings import Rulings, Scores, needs_reason
from battles.campaigns.results.stakes import fallen_at
from battles.campaigns.results.tables import VOID, Table, scores_of, table_of, tables_in
from battles.campaigns.writing import Writer, lock_battles
from battles.models import Battle, Result
from battles.services import results
from battles.services.acting import Actor
from hivewar_site.writes import Refused, Stale

WINNERS = ("A", "B", "draw", "abandoned")


def report(
    writer: Writer,
    fixture: Fixture,
    *,
    seen: str,
    winner: str,
    scores: Scores = None,
    fallen: Collection[str] = (),
) -> None:
    """`seen` is the table's stamp, as the player's page had it."""
    table = _open_table(fixture, seen)
    _require_winner(winner)
    results.report_result(
        actor=_actor(writer, table),
        replaces=table.last.public_id if table.last else "",
        winner=winner,
        scores=scores,
        fallen=fallen,
    )
    _mark_played(fixture)


def answer(writer: Writer, fixture: Fixture, *, result_id: str, objection: str = "") -> None:
    """Confirms that report; or, with an objection, disputes it."""
    actor = _actor(writer, _open_table(fixture))
    if objection:
        results.dispute_result(actor=actor, result_id=result_id, objection=objection)
    else:
        results.confirm_result(actor=actor, result_id=result_id)


def enter_result(
    writer: Writer,
    fixture: Fixture,
    winner: str,
    scores: Scores = None,
    fallen: Collection[str] = (),
    reason: str = "",
) -> Result:
    """An organiser's result, which stands at once. It tells nobody."""
    _require_winner(winner)
    result = _rule(writer, _open_table(fixture), winner, scores, fallen, reason)
    fixture.refresh_from_db()
    return result


def decide(
    writer: Writer,
    fixture: Fixture,
    *,
    seen: str,
    winner: str,
    scores: Scores = None,
    fallen: Collection[str] = (),
    reason: str = "",
) -> None:
    """Enter, settle or correct."""
    _require_winner(winner)
    table = _open_table(fixture, seen)
    tell_ruling(table, _rule(writer, table, winner, scores, fallen, reason))


def accept(writer: Writer, fixture: Fixture, *, seen: str, reason: str = "") -> None:
    table = _open_table(fixture, seen)
    if table.open_report is None:
        raise Stale("No report is waiting.")
    _repeat(writer, table, table.open_report, reason)


def void(writer: Writer, fixture: Fixture, *, seen: str, reason: str) -> None:
    table = _open_table(fixture, seen)
    if table.is_void or not (table.standing or table.open_report):
        raise Refused("There is no result to void.")
    tell_ruling(table, _rule(writer, table, VOID, None, (), reason))


def reinstate(writer: Writer, fixture: Fixture, *, seen: str, reason: str) -> None:
    table = _open_table(fixture, seen)
    if table.voided is None:
        raise Refused("No confirmed result was voided here. Enter the result instead.")
    _repeat(writer, table, table.voided, reason)


@dataclass(frozen=True)
class Row:
    fixture_id: str
    seen: str
    winner: str
    scores: Scores = None
    reason: str = ""


def enter_round(writer: Writer, rows: Collection[Row]) -> None:
    """All or nothing, in the writer's one transaction. The ruins that fell stay fallen."""
    fixtures = writer.campaign.fixtures.filter(public_id__in=[row.fixture_id for row in rows])
    lock_battles(fixtures)
    tables = {table.fixture.public_id: table for table in tables_in(fixtures)}
    if len(tables) < len(rows):
        raise Stale("A table is no longer in the round. Nothing was saved: check, and save again.")
    pairs = [(row, tables[row.fixture_id]) for row in rows]
    if stale := [table for row, table in pairs if table.bar or row.seen != table.stamp]:
        raise Stale(
            f"Changed while you typed: {_named(stale)}. Nothing was saved: check, and save again."
        )
    if bare := [
        table
        for row, table in pairs
        if not row.reason and needs_reason(table, row.winner, row.scores)
    ]:
        raise Refused(f"Give a reason for overruling {_named(bare)}. Nothing was saved.")
    rulings, given = Rulings(writer), []
    for row, table in pairs:
        _require_winner(row.winner)
        given.append(rulings.add(table, row.winner, row.scores, fallen_at(table), row.reason))
    rulings.save()
    for (_, table), result in zip(pairs, given, strict=True):
        tell_ruling(table, result)


def _named(tables: Iterable[Table]) -> str:
    return ", ".join(f"{each.title} ({' against '.join(each.names)})" for each in tables)


def _repeat(writer: Writer, table: Table, said: Result, reason: str) -> None:
    tell_ruling(table, _rule(writer, table, said.winner, scores_of(said), said.fallen, reason))


def _rule(
    writer: Writer, table: Table, winner: str, scores: Scores, fallen: Collection[str], reason: str
) -> Result:
    rulings = Rulings(writer)
    result = rulings.add(table, winner, scores, fallen, reason)
    rulings.save()
    return result


def _open_table(fixture: Fixture, seen: str | None = None) -> Table:
    lock_battles([fixture])
    table = table_of(fixture)
    if table.bar:
        raise Refused(table.bar)
    if seen is not None and seen != table.stamp:
        raise Stale("This table has just changed. Look at it again before you send yours.")
    return table


def _battle(writer: Writer, table: Table) -> Battle:
    return table.fixture.battle or battle_for(writer, table.fixture, set_up=False)


def _actor(writer: Writer, table: Table) -> Actor:
    if not table.letter_of(writer.player):
        raise Refused("Only this table's players can do that.")
    battle = _battle(writer, table)
    seat = battle.seats.filter(player=writer.player).first()
    if seat is None:
        raise Refused("You have no seat in this battle. Ask an organiser to enter the result.")
    return Actor(battle.pk, writer.player, seat.pk)


def _require_winner(winner: str) -> None:
    if winner not in WINNERS:
        raise Refused("Say who won.")


def _mark_played(fixture: Fixture) -> None:
    if fixture.state == Fixture.State.POSTPONED:
        Fixture.objects.filter(pk=fixture.pk).update(state=Fixture.State.SET)
