"""Every rate limit. A share can be spent all at once, and comes back evenly over `PERIOD`."""

from dataclasses import dataclass
from datetime import timedelta

from hivewar_site.limits import gates
from hivewar_site.limits.askers import Shares

PERIOD = timedelta(minutes=10)


@dataclass(frozen=True)
class Allowance:
    things: str
    """Names it, and ends "You have asked for a lot of ..."."""
    shares: Shares
    gate: gates.Gate | None


SHEETS = Allowance("sheets", Shares(player=300, club=6000, visitors=600), gates.SHEETS)
IMPORTS = Allowance("imports", Shares(player=150, club=3000, visitors=60), gates.WORK)
EXPORTS = Allowance("exports", Shares(player=150, club=3000, visitors=400), gates.WORK)
PHOTOS = Allowance("photo uploads", Shares(player=60, club=1200, visitors=60), gates.WORK)
GENERATORS = Allowance("new maps", Shares(player=600, club=12000, visitors=60), gates.WORK)
PAIRINGS = Allowance("pairings", Shares(player=200, club=1000, visitors=60), gates.WORK)
EXAMPLES = Allowance("examples", Shares(player=10, club=200, visitors=100), gates.WORK)
CAMPAIGNS = Allowance("new campaigns", Shares(player=40, club=400, visitors=60), gates.WORK)
ROSTERS = Allowance("new rosters", Shares(player=120, club=2400, visitors=60), None)
BATTLES = Allowance("new battles", Shares(player=120, club=1200, visitors=60), None)
JOINS = Allowance("invitations", Shares(player=100, club=1200, visitors=400), None)
SIGN_UPS = Allowance("sign-ups", Shares(player=30, club=400, visitors=400), gates.HASHING)
PASSWORDS = Allowance("password checks", Shares(player=30, club=600, visitors=600), gates.HASHING)
INSTALLS = Allowance("army data installs", Shares(player=30, club=60, visitors=30), None)
DOWNLOADS = Allowance("downloads", Shares(player=10, club=200, visitors=30), gates.ARCHIVES)
BACKUPS = Allowance("backups", Shares(player=10, club=30, visitors=10), gates.ARCHIVES)
