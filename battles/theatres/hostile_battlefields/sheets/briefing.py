"""The briefing, from which a whole game can be played."""

from functools import partial

from battles.freeplay import briefing as common
from battles.sheets.layout.pages import Item
from battles.theatres.hostile_battlefields.brief import GAME, NAME, Brief
from battles.theatres.hostile_battlefields.map.catalogue import layout_svg
from hivewar_site.pdf.sheet import Paper


def briefing(brief: Brief, paper: Paper) -> str:
    draw = partial(layout_svg, brief.table, brief.pieces, "The battlefield")
    items: list[Item] = [
        *common.head(brief, NAME, GAME),
        common.battlefield(brief, draw),
        common.objectives(brief),
        common.score_grid(brief),
    ]
    return common.laid_out(items, paper)
