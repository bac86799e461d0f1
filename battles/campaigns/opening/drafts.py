"""Tables' battles, worked out before any is saved, so that many can be saved together."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from battles.belonging import Belonging, belonging_of
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, District, Entrant, Fixture
from battles.campaigns.opening.grounds import level_of, site_of
from battles.campaigns.rules.war import War
from battles.models import Battle, TerrainPiece
from battles.play.game import LETTERS
from battles.services.arranged import Draft, arrange_battles, draft_battle
from battles.services.pieces import new_row
from battles.table.pieces import Piece
from battles.theatres.base import theatres
from battles.theatres.campaigning import Site
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused

CONFIRM_AFTER = 48
"""The hours that an opponent has to answer a report."""


@dataclass(frozen=True)
class _Planned:
    fixture: Fixture
    draft: Draft
    level: int | None
    pieces: tuple[Piece, ...]


class Drafts:
    """Battles that only hold a typed result. Nothing is written until `save`."""

    def __init__(self, campaign: Campaign, *, mapped: bool) -> None:
        self._campaign, self._mapped = campaign, mapped
        self._planned: list[_Planned] = []
        self._sites: dict[int, Site] = {}
        self._fought = Counter[int]()

    @cached_property
    def _war(self) -> War:
        return war_of(self._campaign)

    def add(self, fixture: Fixture, entrants: list[Entrant]) -> Battle:
        require_playable(fixture, set_up=False)
        draft = draft_of(self._campaign, fixture, entrants)
        level: int | None = None
        pieces: tuple[Piece, ...] = ()
        if district := fixture.district:
            district.campaign = self._campaign
            # The war was read before these battles, each of which worsens its district too.
            level = level_of(district, self._war) + self._fought[district.pk]
            self._fought[district.pk] += self._campaign.districts_worsen
            if self._mapped and district.theatre == fixture.theatre and can_tick_ruins(district):
                pieces = self._map(draft.battle, district, level)
        self._planned.append(_Planned(fixture, draft, level, pieces))
        return draft.battle

    def _map(self, battle: Battle, district: District, level: int) -> tuple[Piece, ...]:
        if district.pk not in self._sites:
            self._sites[district.pk] = site_of(district, self._war)
        site = replace(self._sites[district.pk], level=level)
        battle.table_width, battle.table_depth = site.table
        tell_battle(battle, inherits_map=True)
        return theatres()[battle.theatre].campaigning.lay_out(site, battle)

    def save(self) -> None:
        """Each fixture gains its battle, and is left for the caller to save."""
        arrange_battles([each.draft for each in self._planned])
        TerrainPiece.objects.bulk_create(
            new_row(each.draft.battle, piece) for each in self._planned for piece in each.pieces
        )
        alike = defaultdict[str, list[Battle]](list)
        for each in self._planned:
            each.fixture.battle = battle = each.draft.battle
            prepare(battle, each.fixture, each.level)
            alike[repr(battle.part_of)].append(battle)
        # A few plain updates cost far less than `bulk_update`'s one case a row.
        for battles in alike.values():
            found = Battle.objects.filter(pk__in=[battle.pk for battle in battles])
            found.update(part_of=battles[0].part_of, version=battles[0].version + 1)


def prepare(battle: Battle, fixture: Fixture, level: int | None) -> None:
    """Fills in the theatre's own terms. The caller saves the battle."""
    hooks = theatres()[battle.theatre].campaigning
    fixed = hooks.prepare(battle, attacker=fixture.attacker, level=level)
    tell_battle(battle, fixed=[*belonging_of(battle).fixed, *fixed])


def can_tick_ruins(district: District) -> bool:
    hooks = theatres()[district.theatre].campaigning
    return hooks.has_collapses and district.campaign.districts_remember


def require_playable(fixture: Fixture, set_up: bool) -> None:
    if fixture.kind == Fixture.Kind.BYE:
        raise Refused("A bye has no battle.")
    if fixture.state == Fixture.State.OFFERED:
        raise Refused("That challenge has not been accepted yet.")
    if fixture.state == Fixture.State.CANCELLED or (
        set_up and fixture.state == Fixture.State.FORFEITED
    ):
        raise Refused(f"That table was {fixture.state}, so it has no battle to play.")
    if fixture.theatre not in theatres():
        raise Refused("That table has no theatre yet. An organiser can choose one.")


def draft_of(campaign: Campaign, fixture: Fixture, entrants: list[Entrant]) -> Draft:
    theatre = theatres()[fixture.theatre]
    players: dict[str, list[Player]] = {
        letter: [at_the_table(each) for each in entrants if each.letter == letter]
        for letter in LETTERS
    }
    if not all(players.values()):
        raise Refused("That table needs a player on each side.")
    if len({at_the_table(each).pk for each in entrants}) < len(entrants):
        raise Refused("One player has two places at that table. Choose another stand-in.")
    if fixture.mission and fixture.mission not in theatre.missions():
        raise Refused(f"{theatre.name} has no mission “{fixture.mission}”.")
    binding = {"mission": fixture.mission, "points_limit": fixture.round.points_limit}
    fixed = ["switches", *(term for term, value in binding.items() if value)]
    draft = draft_battle(
        theatre,
        players,
        Belonging(fixed=fixed),
        confirm_after=CONFIRM_AFTER,
        switches=campaign.switches.get(theatre.slug, {}),
        name=f"The battle for {fixture.district}" if fixture.district else "",
        date=fixture.date or fixture.round.starts,
        **binding,
    )
    tell_battle(draft.battle, **label_of(campaign))
    return draft


def at_the_table(entrant: Entrant) -> Player:
    return entrant.stand_in or entrant.member.player


def label_of(campaign: Campaign) -> dict[str, object]:
    return {
        "name": campaign.name,
        "url": campaign.get_absolute_url(),
        "is_private": campaign.visibility == Campaign.Visibility.PRIVATE,
        "has_ended": campaign.ended,
    }


def tell_battle(battle: Battle, **values: object) -> None:
    battle.part_of = replace(belonging_of(battle), **values).dump()  # type: ignore[arg-type]
