"""Districts and their battles, as plain rows for pages."""

from collections import defaultdict
from typing import NamedTuple

from battles.campaigns.hive.drawing import Atlas
from battles.campaigns.hive.kinds import hooks_of, kind_name
from battles.campaigns.hive.picture.marks import Banner
from battles.campaigns.hive.picture.plate import Moment
from battles.campaigns.models import District, Entrant, Faction, Fixture
from battles.campaigns.rules.facts import Facts, Outcome
from battles.theatres.campaigning import Bonus


class Spell(NamedTuple):
    """Something that is true of a district in some rounds."""

    value: Banner | str | bool | None
    rounds: str
    is_shown: bool


class Row(NamedTuple):
    district: District
    url: str
    kind: str
    bonus: Bonus | None
    holders: list[Spell]
    levels: list[Spell]
    contested: list[Spell]


def rows_of(atlas: Atlas, moments: dict[int, Moment], shown: int) -> dict[int, Row]:
    def spells(values: list[Banner | str | bool | None]) -> list[Spell]:
        rounds = defaultdict(list)
        for number, value in zip(moments, values, strict=True):
            rounds[value].append(number)
        return [Spell(v, " ".join(map(str, when)), shown in when) for v, when in rounds.items()]

    rows = {}
    for district in atlas.districts:
        key, hooks = district.pk, hooks_of(district.theatre)
        rows[key] = Row(
            district,
            atlas.url_of(district),
            kind_name(district.theatre, district.kind),
            hooks.bonus(district.bonus),
            spells([now.holders[key] for now in moments.values()]),
            spells([hooks.level_name(now.levels[key]) for now in moments.values()]),
            spells([key in now.contested for now in moments.values()]),
        )
    return rows


class Clash(NamedTuple):
    fixture: Fixture
    a: str
    b: str
    verdict: str
    taken_by: Faction | None


def clashes_in(district: District, atlas: Atlas, facts: Facts) -> list[Clash]:
    """The latest first."""
    names = defaultdict[tuple[int, str], list[str]](list)
    entrants = Entrant.objects.filter(fixture__district=district)
    for key, letter, name in entrants.values_list("fixture", "letter", "member__player__name"):
        names[key, letter].append(name)
    winners = {
        event.fixture: event.winner
        for event in facts.events
        if isinstance(event, Outcome) and event.district == district.pk
    }
    fixtures = Fixture.objects.filter(district=district).exclude(state=Fixture.State.CANCELLED)
    clashes = []
    for fixture in fixtures.select_related("round").order_by("-round__number", "-pk"):
        a, b = (" and ".join(names[fixture.pk, letter]) for letter in "AB")
        state = "No result" if fixture.state == Fixture.State.SET else fixture.get_state_display()
        verdicts = {"A": f"{a} won", "B": f"{b} won", "draw": "A draw"}
        capture = atlas.war.captures.get(fixture.pk)
        taken_by = atlas.factions.get(capture[1]) if capture else None
        verdict = verdicts.get(winners.get(fixture.pk, ""), state)
        clashes.append(Clash(fixture, a, b, verdict, taken_by))
    return clashes
