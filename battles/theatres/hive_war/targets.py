"""Which picks are aimed at ruins, who may know where, and what may not share a ruin."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from battles.theatres.hive_war.brief import Target
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.phrases import listed
from rulesdata.hive_war.schema import Stratagem
from rulesdata.problems import Problem, Severity

OPEN = ("open-ruin", "open-ruins")
SECRET = ("secret-ruin", "secret-places")


def takes_target(pick: Pick) -> bool:
    return choice_of(pick.slug).target in OPEN + SECRET


def has_open_target(pick: Pick) -> bool:
    return choice_of(pick.slug).target in OPEN


def check_targets(picks: Sequence[Pick], targets: Iterable[Target]) -> Iterator[Problem]:
    """Each side is checked alone: a clash with the opponent's secret would give it away."""
    by_id = {pick.id: pick for pick in picks}
    sharing: dict[tuple[str, int], list[str]] = defaultdict(list)
    for target in targets:
        choice = choice_of(by_id[target.pick].slug)
        is_key = isinstance(choice, Stratagem) and choice.category == "key-building"
        for ruin in target.ruins:
            sharing["key-building" if is_key else choice.slug, ruin].append(choice.name)
    for (kind, ruin), names in sharing.items():
        if len(names) < 2:
            continue
        if kind == "key-building":
            message = (
                f"A ruin can be only one of your Key Buildings; ruin {ruin} is {listed(names)}."
            )
            yield Problem("key-buildings-share", Severity.BREACH, f"{message} Move one.")
        elif kind == "structural-charges":
            message = f"A ruin takes one set of {names[0]}; ruin {ruin} has {len(names)}. Move one."
            yield Problem("charges-share", Severity.BREACH, message)
        elif kind == "collapsed-sector":
            message = f"A second {names[0]} on ruin {ruin} adds nothing. Choose another ruin."
            yield Problem("sectors-share", Severity.WARNING, message)
