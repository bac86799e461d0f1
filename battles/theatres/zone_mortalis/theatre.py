"""Zone Mortalis, as shared battle code sees it."""

from collections.abc import Collection, Sequence
from typing import Any

from battles.access import Viewer
from battles.models import Battle
from battles.reports.story import Size, Story
from battles.sheets.catalogue import SheetOffer, remembered
from battles.theatres.base import Theatre
from battles.theatres.zone_mortalis import pages, services
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.campaigning import ZoneMortalisCampaigning
from battles.theatres.zone_mortalis.charges import equipped
from battles.theatres.zone_mortalis.models import Setup
from battles.theatres.zone_mortalis.play.replay import REFEREE
from battles.theatres.zone_mortalis.report.story import story_of
from battles.theatres.zone_mortalis.sheets.catalogue import KINDS, build_sheet
from battles.theatres.zone_mortalis.visibility import brief_of, configuration_of, read_setup
from battles.visibility import BattleView
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.army import Army
from rulesdata.problems import Problem
from rulesdata.zone_mortalis.army import check_army
from rulesdata.zone_mortalis.pack import pack


class ZoneMortalis(Theatre):
    slug = services.THEATRE
    name = "Zone Mortalis"
    game = pack().game
    blurb = (
        "Close quarters in rooms and corridors, with doors to force, darkness and "
        "ceilings too low for the largest models."
    )
    terms = services.KEEPER
    urls = "battles.theatres.zone_mortalis.urls"
    namespace = "zone_mortalis"
    battle_template = "battles/zone_mortalis/battle.html"
    armies_template = "battles/zone_mortalis/armies.html"
    map_editor = "battles.theatres.zone_mortalis.map.editor.editor"
    terrain_catalogue = "battles.theatres.zone_mortalis.board.catalogue"
    tracker = "battles.theatres.zone_mortalis.tracker.panels.TRACKER"
    switches_form = "battles.theatres.zone_mortalis.forms.SwitchesForm"
    printer = "battles.theatres.zone_mortalis.sheets.printer.PRINTER"
    referee = REFEREE
    campaigning = ZoneMortalisCampaigning()
    setting_name = "map"

    def missions(self) -> dict[str, str]:
        return {slug: mission.name for slug, mission in pack().missions.items()}

    def settings_of(self, battles: Sequence[Battle]) -> dict[int, str]:
        setups = Setup.objects.filter(battle__in=battles).select_related("battle")
        maps = {setup.battle_id: configuration_of(setup.battle, setup) for setup in setups}
        return {pk: pack().configurations[slug].name for pk, slug in maps.items() if slug}

    def read(self, battle: Battle) -> Setup:
        return read_setup(battle)

    def view(self, battle: Battle, rows: Setup, shared: BattleView) -> Brief:
        return brief_of(battle, rows, shared)

    def page_context(self, viewer: Viewer, view: BattleView) -> dict[str, Any]:
        return pages.front_page(viewer, view)

    def army_problems(self, view: BattleView, letter: str) -> list[Problem]:
        charges = dict(view.details.side(letter).breacher_charges)
        return check_army(view.side(letter).brought, view.points_limit, charges)

    def equip(self, rows: Setup, letter: str, army: Army) -> Army:
        return equipped(army, rows.breacher_charges.get(letter, {}))

    def army_context(self, view: BattleView, letter: str) -> dict[str, Any]:
        return pages.army_panel(view, letter)

    def story(self, view: BattleView, box: Size) -> Story:
        return story_of(view.game, box)

    def sheet_offers(self) -> Collection[SheetOffer]:
        return KINDS.values()

    def sheet(
        self, kind: str, *, shared: BattleView, own: BattleView | None, paper: Paper
    ) -> Sheet:
        return remembered(build_sheet, kind, shared.details, None, paper)


ZONE_MORTALIS = ZoneMortalis()
