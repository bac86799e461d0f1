"""Founding a campaign, entering players by name, and closing it."""

import datetime
from collections.abc import Sequence

from django.db import transaction

from battles.campaigns.hive.kinds import kinds_of
from battles.campaigns.hive.services import raise_hive
from battles.campaigns.models import Campaign, Faction, Member, Round
from battles.campaigns.opening.services import relabel
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.selectors import has_been_played, smallest_faction
from battles.campaigns.writing import Writer
from battles.theatres.base import theatres as all_theatres
from hivewar_site.accounts.belongings import has_belongings
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.names import name_key
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused

MOST_MEMBERS = 256


@transaction.atomic
def create_campaign(
    *,
    organiser: Player,
    name: str,
    preset: str = "map",
    theatres: Sequence[str] = (),
    starts: datetime.date | None = None,
    plays: bool = False,
    visibility: str = Campaign.Visibility.LINK,
    description: str = "",
    seed: str = "",
    example: str = "",
) -> Campaign:
    """With no `theatres`, all those of the first game. With no `starts`, rounds have no dates."""
    kind = PRESETS[preset]
    chosen = list(theatres or next(iter(games().values())))
    require_one_game(chosen)
    first_theatre = all_theatres()[chosen[0]]
    hooks = first_theatre.campaigning
    if kind.has_hive and not kinds_of(chosen):
        raise Refused(
            f"{first_theatre.game} has no hive to fight over. Choose a league, ladder or event."
        )
    campaign = Campaign.objects.create(
        name=name,
        description=description,
        preset=preset,
        visibility=visibility,
        theatres=chosen,
        challenge_cap=kind.challenge_cap,
        example=example,
    )
    campaign.organisers.add(organiser)
    factions = [
        campaign.factions.create(name=each, position=position)
        for position, each in enumerate(hooks.factions)
    ]
    for number, limit in enumerate(kind.limits, 1):
        first, last = kind.dates(starts, number) if starts else (None, None)
        Round.objects.create(
            campaign=campaign,
            number=number,
            starts=first,
            ends=last,
            points_limit=limit if hooks.takes_preset_limits else None,
        )
    if plays:
        campaign.members.create(player=organiser, faction=next(iter(factions), None))
    if kind.has_hive:
        raise_hive(campaign, seed or new_token()[:8])
        campaign.refresh_from_db()
    Writer(campaign, organiser, None, True).note("founded the campaign.")
    return campaign


def games() -> dict[str, list[str]]:
    """Each game's theatres."""
    found: dict[str, list[str]] = {}
    for slug, theatre in all_theatres().items():
        found.setdefault(theatre.game, []).append(slug)
    return found


def require_one_game(slugs: Sequence[str]) -> None:
    if not slugs:
        raise Refused("Choose at least one theatre.")
    if len({all_theatres()[slug].game for slug in slugs}) > 1:
        raise Refused("Those theatres belong to different games, and a campaign keeps to one.")


def add_named(writer: Writer, name: str, faction: Faction | None) -> Member:
    """A place that its player can claim later. It adds no note, so that many can share one."""
    require_room(writer.campaign, name)
    return writer.campaign.members.create(
        player=Player.objects.create(name=name), faction=faction, claim_token=new_token()
    )


def add_names(writer: Writer, names: Sequence[str], faction: Faction | None) -> None:
    """With no `faction`, each goes to whichever is then the smallest."""
    for name in names:
        add_named(writer, name, faction or smallest_faction(writer.campaign))
    writer.note(f"entered {', '.join(names)}.")


def require_room(campaign: Campaign, name: str, *, but: Member | None = None) -> None:
    """Pairings and imports tell players apart by name, so no two may share one."""
    others = campaign.members.exclude(pk=but.pk if but else 0)
    names = list(others.values_list("player__name", flat=True))
    if name_key(name) in map(name_key, names):
        raise Refused(f"There is already a player called {name}. Add an initial or a nickname.")
    if len(names) >= MOST_MEMBERS:
        raise Refused(f"A campaign holds at most {MOST_MEMBERS} players.")


def set_ended(writer: Writer, ended: bool) -> None:
    if writer.campaign.ended != ended:
        writer.campaign.ended = ended
        writer.campaign.save(update_fields=["ended"])
        relabel(writer.campaign)
        writer.note("ended the campaign." if ended else "reopened the campaign.")


def delete_campaign(writer: Writer) -> None:
    if has_been_played(writer.campaign):
        raise Refused("Battles have begun, so the campaign is its players' too. End it instead.")
    unclaimed = writer.campaign.members.exclude(claim_token="").select_related("player")
    names = [member.player for member in unclaimed]
    writer.campaign.delete()
    for player in names:
        forget_name(player)


def forget_name(player: Player) -> None:
    """A name-only player exists for their place, and goes with it unless a record names them."""
    if not has_belongings(player):
        player.delete()
