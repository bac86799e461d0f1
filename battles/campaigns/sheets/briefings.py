"""Every table's briefing for a round. Each is built for a spectator, whoever asks."""

from dataclasses import replace

from battles.campaigns.models import Campaign, Round
from battles.campaigns.opening.services import battle_for
from battles.campaigns.pairing.tables import Table, tables_of
from battles.campaigns.writing import organising
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.pdf.binder import Leaf
from hivewar_site.pdf.sheet import Paper
from hivewar_site.writes import Refused


def briefed(tables: list[Table]) -> list[Table]:
    """Those that have a battle to print."""
    left_out = ("bye", "forfeited", "postponed")
    return [each for each in tables if each.fixture.battle and each.status not in left_out]


def unopened(tables: list[Table]) -> list[Table]:
    return [each for each in tables if each.status == "set"]


def to_open(campaign: Campaign, round: Round) -> list[Table]:
    return [each for each in tables_of(campaign, round) if each.is_to_play]


def open_tables(campaign: Campaign, tables: list[Table], organiser: Player) -> list[str]:
    """Opens all that can be opened, and says why any other could not be.

    Laying out a map is slow, so the lock is taken for one table at a time.
    """
    refusals = []
    for table in tables:
        try:
            with organising(campaign, organiser) as writer:
                battle_for(writer, writer.fixture(table.key), set_up=True)
        except Refused as refusal:
            refusals.append(f"Table {table.number}: {refusal}")
    return refusals


def leaves_of(campaign: Campaign, round: Round, paper: Paper) -> list[Leaf]:
    tables = briefed(tables_of(campaign, round))
    leaves = []
    for count, table in enumerate(tables, 1):
        assert table.fixture.battle is not None
        view = view_of(table.fixture.battle)
        sheet = view.theatre.sheet("briefing", shared=view, own=None, paper=paper)
        # The foot of each page says where it goes, for whoever deals them out.
        sheet = replace(sheet, title=f"Table {table.number} · {round} · {table.title}")
        step = f"Printing table {count} of {len(tables)}"
        leaves.append(Leaf(f"Table {table.number}: {table.title}", step, sheet))
    return leaves
