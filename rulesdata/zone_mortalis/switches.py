"""The rulings that a battle can change. A battle stores every value that it was played under."""

from typing import Literal

from rulesdata.schema import Frozen

InfluxDie = Literal["d5", "d3"]


class Switches(Frozen):
    influx_die: InfluxDie = "d5"
    terminal_scoring: Literal["controller", "owner"] = "controller"
