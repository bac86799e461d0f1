"""What the Terrain and Measure pages share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.utils.safestring import mark_safe

from battles.access import Viewer
from battles.table.svg import Layer
from battles.theatres.hive_war.battlefield import battlefield_svg, canvas_box
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import map_caption
from battles.theatres.hive_war.play.effects import as_played
from battles.theatres.hive_war.play.game import Ruin
from battles.views.pages import page_context
from battles.visibility import BattleView, view_of


@dataclass(frozen=True)
class Table:
    """The table as it stands, without the viewer's secrets: players show these pages around."""

    viewer: Viewer
    view: BattleView
    brief: Brief
    ruins: Mapping[int, Ruin]

    @classmethod
    def seen_by(cls, viewer: Viewer) -> "Table":
        view = view_of(viewer.battle, viewer.sees_openly)
        if not view.in_play:
            return cls(viewer, view, view.details, {})
        return cls(viewer, view, as_played(view.game, view.game.turn), view.game.ruins)

    def context(
        self, tab: str, route: str, query: Mapping[str, str], extra: Iterable[Layer], role: str
    ) -> dict[str, Any]:
        """`query` is what the page is showing, which its polls must ask for again."""
        box, poll = canvas_box(self.brief), urlencode({**query, "seen": self.viewer.version})
        svg = battlefield_svg(self.brief, ruins=self.ruins, extra=extra, box=box, role=role)
        return page_context(self.viewer, self.view, "map") | {
            "poll_url": f"{self.viewer.url(route)}?{poll}",
            "map_tab": tab,
            "brief": self.brief,
            "svg": mark_safe(svg),
            "caption": map_caption(self.brief),
        }
