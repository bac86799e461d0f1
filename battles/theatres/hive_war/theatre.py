"""Hive War, as shared battle code sees it."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.safestring import mark_safe

from battles.access import Viewer
from battles.belonging import belonging_of
from battles.models import Battle, Side
from battles.reports.story import Size, Story
from battles.sheets.catalogue import SheetOffer, remembered
from battles.theatres.base import Theatre
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.bonuses import CHOICE_OF_ROLE
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.campaigning import HiveWarCampaigning
from battles.theatres.hive_war.deployment_map import map_caption
from battles.theatres.hive_war.models import Setup
from battles.theatres.hive_war.play.effects import as_played
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.replay import REFEREE
from battles.theatres.hive_war.report.story import story_of
from battles.theatres.hive_war.services import picks, terms
from battles.theatres.hive_war.sheets.catalogue import KINDS, build_sheet
from battles.theatres.hive_war.summary import side_problems, summarise, undecided
from battles.theatres.hive_war.visibility import Rows, brief_of, read_rows
from battles.visibility import BattleView
from hivewar_site.pdf.sheet import Paper, Sheet
from hivewar_site.writes import Refused
from rulesdata.hive_war.army_check import check_army
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.pack import pack
from rulesdata.phrases import listed
from rulesdata.problems import Problem


class HiveWar(Theatre):
    slug = terms.THEATRE
    name = "Hive War"
    game = pack().game
    blurb = (
        "Street fighting among the ruins of a hive city, with Battlefield Assets, "
        "sealed stratagems and buildings that come down."
    )
    terms = terms.KEEPER
    has_secrets = True
    seals_picks = True
    tabs = ("picks", "map", "play")
    urls = "battles.theatres.hive_war.urls"
    namespace = "hive_war"
    battle_template = "battles/hive_war/battle.html"
    map_editor = "battles.theatres.hive_war.map.editor.editor"
    terrain_catalogue = "battles.theatres.hive_war.city.catalogue"
    tracker = "battles.theatres.hive_war.tracker.panels.TRACKER"
    switches_form = "battles.theatres.hive_war.switch_form.SwitchesForm"
    printer = "battles.theatres.hive_war.sheets.printer.PRINTER"
    referee = REFEREE
    campaigning = HiveWarCampaigning()
    setting_name = "density"

    def missions(self) -> dict[str, str]:
        return {slug: mission.name for slug, mission in pack().missions.items()}

    def settings_of(self, battles: Sequence[Battle]) -> dict[int, str]:
        setups = Setup.objects.filter(battle__in=battles).exclude(density="")
        return {setup.battle_id: pack().densities[setup.density].name for setup in setups}

    def read(self, battle: Battle) -> Rows:
        return read_rows(battle)

    def view(self, battle: Battle, rows: Rows, shared: BattleView) -> Brief:
        return brief_of(battle, rows, shared)

    def page_context(self, viewer: Viewer, view: BattleView) -> dict[str, Any]:
        brief: Brief = view.details
        mission = pack().missions.get(brief.mission or "")
        return {
            "mission": mission,
            "density": pack().densities.get(brief.density or ""),
            "undecided": listed(missing) if (missing := undecided(brief)) else "",
            "roles_open": "the roles" in missing,
            "roll_off_winner": brief.roll_off_winner and view.side(brief.roll_off_winner),
            "role_is_bonus": bool(belonging_of(viewer.battle).sole_holder(CHOICE_OF_ROLE)),
            "summaries": [(view.side(s.letter), summarise(brief, s)) for s in brief.sides],
            "map": mission and mark_safe(_map(view)),
            "map_caption": map_caption(brief),
        }

    def army_problems(self, view: BattleView, letter: str) -> list[Problem]:
        brief: Brief = view.details
        side = brief.side(letter)
        return check_army(side.army, brief.terms(side))

    def problems_at_commit(self, view: BattleView, letter: str) -> list[Problem]:
        brief: Brief = view.details
        if missing := undecided(brief):
            raise Refused(f"Settle {listed(missing)} before you commit.")
        return side_problems(brief, brief.side(letter))

    def describe_reveal(self, view: BattleView) -> str:
        brief: Brief = view.details
        shown = (
            (side.letter, [choice_of(pick.slug).name for pick in side.stratagems or ()])
            for side in brief.sides
        )
        sides = (
            f"side {letter} has {listed(names) if names else 'none'}" for letter, names in shown
        )
        return f"was the second to commit, which revealed the stratagems: {'; '.join(sides)}."

    def clear_secrets(self, side: Side) -> None:
        picks.clear_secrets(side)

    def story(self, view: BattleView, box: Size) -> Story:
        return story_of(view.game, box, is_closed=view.secrets_are_open)

    def sheet_offers(self) -> Collection[SheetOffer]:
        return KINDS.values()

    def sheet(
        self, kind: str, *, shared: BattleView, own: BattleView | None, paper: Paper
    ) -> Sheet:
        return remembered(build_sheet, kind, shared.details, own.details if own else None, paper)


def _map(view: BattleView) -> str:
    game: Game = view.game
    if not view.in_play:
        return battlefield_svg(view.details)
    return battlefield_svg(as_played(game, game.turn), ruins=game.ruins)


HIVE_WAR = HiveWar()
