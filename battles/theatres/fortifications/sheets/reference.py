"""The quick reference: the odds at a glance, then every rule."""

from battles.freeplay.sheets import REFERENCE
from battles.sheets.layout.blocks import Grid, Heading, Stack, Title
from battles.sheets.layout.pages import Flow, Item, fit, part
from battles.sheets.wording import Wording
from battles.theatres.fortifications.attack.tables import odds_tables
from battles.theatres.fortifications.brief import Brief
from hivewar_site.pdf.sheet import Paper
from rulesdata.fortifications.pack import pack

PAGES = 3
SHARES = {"armour-table": (65, 35), "mount-table": (55, 25, 20)}
ODDS_SHARES = {3: (50, 25, 25), 5: (60, 10, 10, 10, 10)}


def quick_reference(brief: Brief, paper: Paper) -> str:
    wording = Wording(pack(), brief.switches, SHARES)
    odds = [
        Stack(Heading(each.name), Grid(each.head, each.rows, ODDS_SHARES[len(each.head)]))
        for each in odds_tables()
    ]
    rules = wording.sections(pack().sections, without=["missing-charts"])
    missing = Stack(Heading("Not in these rules"), *wording.rule(pack().rules["missing-charts"]))
    title = Title(f"{pack().name} · {pack().game}", REFERENCE.name, brief.title, REFERENCE.name)
    draft: list[Item] = [title, Flow([*rules, *odds, missing])]
    return part(fit([draft], paper, PAGES))
