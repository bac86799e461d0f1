"""The rulings that a battle can change. A battle stores every value that it was played under."""

from typing import Literal

from pydantic import Field

from rulesdata.schema import Frozen


class Switches(Frozen):
    base_asset_points: int | None = Field(default=None, ge=0, le=99)
    """None takes the figure for the points limit."""
    later_assets: bool = False
    inferno_category: Literal["one-double", "unlimited"] = "one-double"
    repeat_stratagems: bool = False
    repeat_assets: bool = True
    role_assets: Literal["nobody", "anybody"] = "nobody"
    sudden_death_bonus: int = Field(default=0, ge=0, le=9999)
    collapsed_ruins_score: bool = False
    effect_wording: Literal["body", "appendix"] = "body"
