"""Seeded games made of any taps at all, sensible or not. A new happening joins by itself."""

from rulesdata.hive_war.pack import pack
from tests.battles.tabletop import join, open_battle

RARE = ("concede", "abandon", "start")


def ready_battle(owner, opponent, roster_of, mission, dice, *, start=True):
    """Both sides with armies and six picks, revealed under a waiver."""
    a = open_battle(
        owner, mission=mission, attacker="A", density="inferno", roster=roster_of(owner).public_id
    )
    b = join(a, opponent)
    b.post("bring", "B", roster=roster_of(opponent).public_id)
    for seat in (a, b):
        seat.pick(
            *dice.sample(sorted(pack().assets), 3), *dice.sample(sorted(pack().stratagems), 3)
        )
        seat.commit(waiver="Any picks")
    if start:
        a.play("start", ruins=5, **{"defender_ruins[]": [4, 5]})
    return a, b


def random_tap(view, dice):
    kinds = view.theatre.happenings()
    offered = [kind for kind in sorted(kinds) if kind not in RARE or dice.random() < 0.05]
    kind = dice.choice(offered + ["use"] * 8)
    side = view.details.side(dice.choice("AB"))
    pick = dice.choice(side.loadout.picks)
    actions = [slug for slug, action in pack().actions.items() if pick.slug in action.picks]
    known = {
        "turn": dice.choice([view.game.turn] * 3 + [dice.randint(1, 5)]),
        "side": side.letter,
        "pick": pick.id,
        "action": dice.choice(actions or sorted(pack().actions)),
        "at": None,
        "piece": "",
        "unit": dice.choice(side.army.units).id,
        "objective": dice.choice([r.slug for r in pack().rules_in("secondaries")]),
        "size": dice.choice(sorted(pack().ruin_sizes)),
        "wiped_out": "",
        "dice": [],
    }
    schema = kinds[kind].model_json_schema()["properties"]
    fields = {name: known.get(name, _any(spec, dice)) for name, spec in schema.items()}
    # The table's dice, since the app's are not seeded.
    return kind, fields | {"dice": [dice.randint(1, 3) * dice.randint(1, 2) for _ in range(12)]}


def _any(spec, dice):
    spec = dice.choice(spec["anyOf"]) if "anyOf" in spec else spec
    if "enum" in spec:
        return dice.choice(spec["enum"])
    match spec.get("type"):
        case "integer":
            least = spec.get("minimum", 0)
            return dice.randint(least, min(least + 4, spec.get("maximum", 99)))
        case "boolean":
            return dice.random() < 0.8
        case "array":
            return [_any(spec.get("items", {}), dice)]
        case "string":
            return "Words"
    return None
