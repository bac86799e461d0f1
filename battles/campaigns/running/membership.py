"""Joining, claiming a place, changing sides and leaving."""

from django.db import transaction
from django.db.models import Q

from battles.campaigns.models import Campaign, Entrant, Faction, Fixture, Member
from battles.campaigns.running.selectors import smallest_faction
from battles.campaigns.running.services import forget_name, require_room
from battles.campaigns.writing import Writer
from battles.models import Battle, Result, Seat
from battles.services.acting import Act
from battles.services.arranged import stop_keeping
from hivewar_site.accounts.belongings import move_belongings
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.names import name_key
from hivewar_site.locks import locking
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale
from rosters.models import Roster


def member_of(writer: Writer, pk: int) -> Member:
    """A place that the writer may change: their own, or anyone's for an organiser."""
    member = writer.campaign.members.select_related("player").filter(pk=pk).first()
    if member is None:
        raise Stale("That player is no longer in the campaign.")
    if not writer.is_organiser and member != writer.member:
        raise Refused("Only an organiser can do that.")
    return member


def faction_in(campaign: Campaign, pk: int | None) -> Faction | None:
    faction = campaign.factions.filter(pk=pk or 0).first()
    if pk and faction is None:
        raise Stale("That faction has just been removed. Choose another.")
    return faction


@transaction.atomic
def join(*, invite_token: str, player: Player, faction: int | None) -> Campaign:
    campaign = locking(Campaign.objects.filter(invite_token=invite_token)).first()
    if campaign is None or not invite_token:
        raise Stale("This invitation has been withdrawn. Ask the organiser for a new one.")
    if campaign.ended:
        raise Refused("This campaign has ended.")
    enlist(Writer(campaign, player, None, False), faction)
    return campaign


def enlist(writer: Writer, faction: int | None) -> None:
    campaign, player = writer.campaign, writer.player
    if campaign.members.filter(player=player).exists():
        return
    unclaimed = campaign.members.exclude(claim_token="").values_list("player__name", flat=True)
    if name_key(player.name) in map(name_key, unclaimed):
        raise Refused(
            f"{player.name} has already been entered by name. If that is you, ask the organiser "
            "for your own link, which keeps your results."
        )
    require_room(campaign, player.name)
    side = faction_in(campaign, faction) or smallest_faction(campaign)
    campaign.members.create(player=player, faction=side)
    writer.note(f"joined the {side} side." if side else "joined.")


@transaction.atomic
def claim(*, claim_token: str, player: Player) -> Campaign:
    places = Member.objects.filter(claim_token=claim_token).exclude(claim_token="")
    campaign = locking(Campaign.objects.filter(pk__in=places.values("campaign"))).first()
    member = places.select_related("player").first()
    if campaign is None or member is None:
        raise Stale("This link has been used or replaced. Ask the organiser for a new one.")
    if campaign.members.filter(player=player).exists():
        raise Refused("You already have a place in this campaign. This link is for someone else.")
    require_room(campaign, player.name, but=member)
    named = member.player
    _take_seats(named, player)
    # The name-only player exists for this one place, so all that hangs on it is the claimant's.
    move_belongings(source=named, target=player)
    places.update(claim_token="", feed_token=new_token())
    Writer(campaign, player, member, False).note(f"claimed the place entered as {named.name}.")
    named.delete()
    return campaign


def _take_seats(named: Player, player: Player) -> None:
    theirs = Seat.objects.filter(player=named)
    battles = locking(Battle.objects.filter(pk__in=theirs.values("battle")))
    locked = {battle.pk: battle for battle in battles}
    if Seat.objects.filter(battle__in=locked, player=player).exists():
        raise Refused(f"You have played in a battle with {named.name}, so cannot take their place.")
    for seat in theirs.select_related("side"):
        seat.player = player
        stop_keeping(locked[seat.battle_id], seat)
        act = Act(locked[seat.battle_id], seat.side, seat, player)
        act.log("joined", f"took the seat kept for {named.name}.")


def set_invitation(writer: Writer, *, is_open: bool) -> None:
    was_open = bool(writer.campaign.invite_token)
    writer.campaign.invite_token = new_token() if is_open else ""
    writer.campaign.save(update_fields=["invite_token"])
    if was_open != is_open:
        writer.note(f"{'opened' if is_open else 'closed'} the campaign to new players.")


def replace_claim_link(member: Member) -> None:
    _require_unclaimed(member)
    member.claim_token = new_token()
    member.save(update_fields=["claim_token"])


def rename(writer: Writer, member: Member, name: str) -> None:
    if name != member.player.name:
        _require_unclaimed(member)
        require_room(writer.campaign, name, but=member)
        writer.note(f"renamed {member} to {name}.")
        member.player.name = name
        member.player.save(update_fields=["name"])


def _require_unclaimed(member: Member) -> None:
    if not member.claim_token:
        raise Stale(f"{member} has claimed that place, so it is theirs to name.")


def change_side(writer: Writer, member: Member, faction: Faction | None) -> None:
    if member.faction_id == (faction and faction.pk):
        return
    member.faction = faction
    member.save(update_fields=["faction"])
    # A report that is waiting or disputed is of a game already played.
    reported = Result.objects.exclude(status=Result.Status.LAPSED).values("battle")
    Entrant.objects.filter(member=member).exclude(
        Q(fixture__battle__in=reported)
        | Q(fixture__state=Fixture.State.FORFEITED)
        | Q(fixture__kind=Fixture.Kind.BYE)
    ).update(faction=faction)
    side = f"the {faction} side" if faction else "no side"
    writer.note(
        f"went over to {side}." if member == writer.member else f"moved {member} to {side}."
    )


def set_roster(member: Member, roster: Roster | None) -> None:
    member.roster = roster
    member.save(update_fields=["roster"])


def set_dropped(writer: Writer, member: Member, dropped: bool) -> None:
    """Their tables stay, for the organiser to forfeit, fill or pair again."""
    if member.dropped == dropped:
        return
    if member.player.is_deleted:
        raise Refused(f"{member} has left the site, and cannot play again.")
    member.dropped = dropped
    member.save(update_fields=["dropped"])
    if member == writer.member:
        writer.note("dropped out." if dropped else "came back.")
    else:
        writer.note(f"marked {member} as dropped out." if dropped else f"brought {member} back.")


def remove_member(writer: Writer, member: Member) -> None:
    if member.entries.exists() or writer.campaign.deeds.filter(member=member).exists():
        raise Refused(f"{member} is in the campaign's records. Mark them as dropped out instead.")
    writer.note(f"removed {member} from the players.")
    member.delete()
    if member.claim_token:
        forget_name(member.player)
