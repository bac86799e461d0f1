"""The quick reference: the two tables, the order of a sight check, and every rule."""

from battles.freeplay.sheets import REFERENCE
from battles.sheets.layout.blocks import Stack, Text, Title
from battles.sheets.layout.pages import Flow, Item, fit, part
from battles.sheets.wording import Wording, listing, section
from battles.theatres.terrain_40k.brief import Brief
from hivewar_site.pdf.sheet import Paper
from rulesdata.terrain_40k.pack import pack
from rulesdata.terrain_40k.sight import BS_PENALTY, DETECTION, SOLID_HEIGHT

SIZES = (10, 9.5, 9, 8.5, 8)
SHARES = {"movement-table": (30, 25, 20, 25)}
STEPS = (
    "Obscuring: does every line cross a Light or Dense area that neither model is in? Not visible.",
    f'Solid: is the only view through a Dense gap {SOLID_HEIGHT}" up or lower? Not visible.',
    f'Hidden: is the target Hidden, and beyond detection range ({DETECTION}")? Not visible.',
    f"Benefit of Cover: does every model in the target qualify? BS is {BS_PENALTY} worse.",
)


def quick_reference(brief: Brief, paper: Paper) -> str:
    wording, rules = Wording(pack(), brief.switches, SHARES), pack()
    missing = rules.rulings["missing-material"]
    blocks = [
        *section("Can it be shot at?", [Stack(*listing(STEPS, ordered=True))]),
        *(
            block
            for table in rules.tables.values()
            for block in section(table.name, [Stack(*wording.table(table))])
        ),
        *wording.sections(("visibility", "movement", "battlefield"), without=("layout-advice",)),
        *section(missing.name, [Text(missing.question)]),
    ]
    title = Title(f"{rules.game} · {REFERENCE.name}", rules.name, "", REFERENCE.name)
    draft: list[Item] = [title, Flow(blocks)]
    return part(fit([draft], paper, 1, SIZES))
