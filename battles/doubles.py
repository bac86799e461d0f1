"""The seats of a side share one limit, so their armies count as one."""

from dataclasses import replace
from functools import lru_cache

from battles.models import thaw
from rulesdata.army import Army, Detachment


def joined(frozen_ids: tuple[str, ...]) -> Army | None:
    if len(frozen_ids) < 2:
        return thaw(frozen_ids[0]) if frozen_ids else None
    return _allied(frozen_ids)


@lru_cache(maxsize=32)
def _allied(frozen_ids: tuple[str, ...]) -> Army:
    armies = [thaw(each) for each in frozen_ids]
    detachments: list[Detachment] = []
    taken: set[str] = set()
    for number, army in enumerate(armies, 1):
        detachments += (_told_apart(each, taken, number) for each in army.detachments)
        taken |= {unit.id for unit in army.units}
    return replace(
        armies[0],
        name=" & ".join(army.name for army in armies),
        faction=" & ".join(dict.fromkeys(army.faction for army in armies if army.faction)),
        detachments=tuple(detachments),
        notes="\n\n".join(army.notes for army in armies if army.notes),
        problems=tuple(problem for army in armies for problem in army.problems),
        waivers=tuple(waiver for army in armies for waiver in army.waivers),
    )


def _told_apart(detachment: Detachment, taken: set[str], number: int) -> Detachment:
    """Two copies of one roster have the same ids, and the log names units by them."""
    return replace(
        detachment,
        units=tuple(
            replace(unit, id=f"{unit.id}-{number}") if unit.id in taken else unit
            for unit in detachment.units
        ),
        detachments=tuple(_told_apart(each, taken, number) for each in detachment.detachments),
    )
