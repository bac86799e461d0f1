"""The battlefields and their effects, as reference entries."""

from collections.abc import Iterator

from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.schema import PHASES, WHOM, Battlefield, Effect
from rulesdata.hostile_battlefields.wording import general_odds, needed, thrown_for
from rulesdata.phrases import listed
from rulesdata.reference.entries import Entry, Fact, Part, Reference
from rulesdata.schema import Record
from rulesdata.text import link


def reference() -> Reference:
    entries = [
        *map(_battlefield, pack().battlefields.values()),
        *map(_effect, sorted(pack().effects.values(), key=lambda effect: effect.name)),
    ]
    return Reference(pack(), entries)


def _link(record: Record) -> str:
    return link(pack().slug, record.slug, record.name)


def _battlefield(battlefield: Battlefield) -> Entry:
    effects = pack().effects_of(battlefield.slug)
    return Entry(
        battlefield,
        "battlefields",
        tuple(Part(text=f"{_link(effect)}. {effect.text}") for effect in effects),
        battlefield.summary,
        group="Three effects each: use any of them",
        number=str(battlefield.number),
        note=" · ".join(effect.name for effect in effects),
        facts=(Fact("Part of", battlefield.group),) if battlefield.group else (),
        see_also=("using-effects",),
    )


def _effect(effect: Effect) -> Entry:
    parts = [Part(text=effect.text)]
    if rolls := thrown_for(effect):
        points = tuple(f"{roll.when}. {needed(roll)}. {general_odds(roll)}." for roll in rolls)
        parts.append(Part("Dice and odds", points=points))
    return Entry(effect, "effects", tuple(parts), facts=tuple(_facts(effect)))


def _facts(effect: Effect) -> Iterator[Fact]:
    yield Fact("Battlefield", _link(pack().battlefields[effect.battlefield]))
    yield Fact("When", listed(PHASES[phase] for phase in effect.phases))
    yield Fact("Concerns", WHOM[effect.whom])
    if effect.needs:
        yield Fact("Needs", " or ".join(_link(pack().effects[slug]) for slug in effect.needs))
    if effect.lacks:
        yield Fact("Not given here", listed(_link(pack().rules[slug]) for slug in effect.lacks))
