"""The Rules panel: the effects in use, and the rules that they call on."""

from typing import Any

from battles.theatres.hostile_battlefields.tracker.desk import Desk
from battles.tracker.parts import rule_entries
from rulesdata.hostile_battlefields.pack import pack


def context(desk: Desk) -> dict[str, Any]:
    rules, brief = pack(), desk.brief
    called_on = {slug for effect in brief.in_use for slug in effect.lacks}
    lacking = (rule for rule in rules.rules.values() if rule.slug in called_on)
    return {
        "battlefield": rules.battlefields.get(brief.battlefield),
        "effects": [(each, rules.briefs(each.slug, brief.switches)) for each in brief.in_use],
        "sections": [
            (rules.sections["missing"], rule_entries(rules, lacking, brief.switches)),
            (rules.sections["using"], rule_entries(rules, rules.rules_in("using"), brief.switches)),
        ],
    }
