"""One of every sheet, for an invented battle between the demo's armies."""

from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.report.example import example_report
from battles.theatres.hive_war.scatter import as_seen_by, laid_out
from battles.theatres.hive_war.sheets.catalogue import KINDS, build_sheet
from hivewar_site.pdf.sheet import Sheet
from rosters.demo import example_armies
from rulesdata.hive_war.loadout import Pick


def example_sheets() -> dict[str, Sheet]:
    shared, own = example_briefs()
    sheets = {kind: build_sheet(kind, shared=shared, own=own) for kind in KINDS}
    return sheets | {"report": example_report(shared)}


def example_briefs() -> tuple[Brief, Brief]:
    """After the reveal: as a spectator sees it, and as side A does."""
    defenders, attackers = example_armies()
    defender = SideBrief(
        "A",
        "Example Defender",
        defenders.name,
        defenders,
        "defender",
        assets=(
            Pick("turret", "automated-turret", weapon="lascannon"),
            Pick("sector", "collapsed-sector"),
            Pick("vantage", "vantage-point"),
        ),
        stratagems=(
            Pick("bunker", "command-bunker"),
            Pick("traps", "booby-traps"),
            Pick("walls", "fortified-position", free=True),
        ),
        committed=True,
    )
    attacker = SideBrief(
        "B",
        "Example Attacker",
        attackers.name,
        attackers,
        "attacker",
        assets=(
            Pick("cache", "ammo-cache"),
            Pick("vox", "vox-relay-station"),
            Pick("sewer", "sewer-access-point"),
        ),
        stratagems=(Pick("charge", "demolition"), Pick("breach", "combat-engineers")),
        committed=True,
    )
    shared = Brief(
        "Example battle: the Cinder Gate",
        "desperate-defence",
        "rubble",
        defenders.points_limit,
        sides=(defender, attacker),
    )
    whole = laid_out(shared, "cinder gate")
    return as_seen_by(whole), as_seen_by(whole, "A")
