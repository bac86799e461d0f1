"""The rulings that a battle can change, as a form in players' words."""

from battles.terms_forms import BaseSwitchesForm, either, number, tick
from rulesdata.hive_war.switches import Switches


class SwitchesForm(BaseSwitchesForm):
    model = Switches

    base_asset_points = number(
        Switches,
        "base_asset_points",
        "Base Asset Points",
        "Leave empty for the community's figure for the points limit. The density adds its bonus.",
    )
    role_assets = either(
        "Attacker and Defender assets in a mission without roles",
        nobody="Nobody can take them (usual)",
        anybody="Both sides can take them",
    )
    later_assets = tick(
        "Offer the later assets",
        "They came after Hive War, which does not list them. Usually off.",
    )
    repeat_assets = tick(
        "The same asset can be taken more than once", "Each copy is paid for. Usually on."
    )
    repeat_stratagems = tick(
        "The same stratagem can be taken more than once",
        "Each copy uses a pick and counts towards its category. Usually off.",
    )
    inferno_category = either(
        "Stratagem categories at Inferno",
        one_double="One category can be taken twice (usual)",
        unlimited="No category limit",
    )
    effect_wording = either(
        "Where an appendix and the full rule disagree on an effect",
        body="Follow the full rule (usual)",
        appendix="Follow the appendix",
    )
    collapsed_ruins_score = tick(
        "A collapsed ruin still scores",
        "Its footprint stays in every count and can be held. Usually off.",
    )
    sudden_death_bonus = number(
        Switches,
        "sudden_death_bonus",
        "Sudden Death bonus",
        "Victory Points for the survivor when one side is wiped out. Hive War prints none.",
    )
