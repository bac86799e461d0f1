"""What becomes of a deleted player's campaigns. Nothing that standings are folded from changes."""

import re
from collections.abc import Iterator

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from battles.campaigns.models import Campaign, Deed, Entrant, Fixture, Member
from battles.campaigns.pairing.rounds import touch
from battles.campaigns.writing import Writer
from battles.models import Battle, Seat
from battles.personal.leaving import delete_battles
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted, others_than
from hivewar_site.locks import locking
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused

_CLAIMED = re.compile(r"claimed the place entered as (.+)\.")


def _organised_by(players: QuerySet[Player]) -> Q:
    return Q(pk__in=Campaign.objects.filter(organisers__in=players).values("pk"))


def _has_any_of(players: QuerySet[Player]) -> Q:
    kept = Seat.objects.filter(keeper__in=players).values("battle")
    return (
        _organised_by(players)
        | Q(pk__in=Member.objects.filter(player__in=players).values("campaign"))
        | Q(pk__in=Entrant.objects.filter(stand_in__in=players).values("fixture__campaign"))
        | Q(pk__in=Fixture.objects.filter(battle__in=kept).values("campaign"))
    )


def _naming(player: Player) -> QuerySet[Campaign]:
    wrote = Q(pk__in=Deed.objects.filter(by=player).values("campaign"))
    theirs = _has_any_of(Player.objects.filter(pk=player.pk)) | wrote
    return Campaign.objects.filter(theirs).defer("hive").order_by("pk")


def _alone(player: Player) -> QuerySet[Campaign]:
    return _naming(player).exclude(_has_any_of(others_than(player)))


def _shared(player: Player) -> QuerySet[Campaign]:
    return _naming(player).filter(_has_any_of(others_than(player)))


def _needing(player: Player) -> QuerySet[Campaign]:
    """Those that would run on with players and no organiser."""
    running = _shared(player).filter(ended=False, organisers=player)
    return running.exclude(_organised_by(others_than(player)))


def _hand_over(campaign: Campaign) -> str:
    return (
        f"You are the only organiser of {campaign.name}, and others play in it. "
        "Add another organiser, or end the campaign."
    )


def forecast(player: Player) -> Iterator[Prospect]:
    for campaign in _needing(player):
        url = reverse("campaigns:organisers", args=[campaign.public_id])
        yield Prospect("blocks", _hand_over(campaign), url, "Hand it over")
    for campaign in _alone(player):
        yield Prospect(
            "goes",
            f"The campaign “{campaign.name}” with its battles and standings, as nobody else "
            "in it has an account or a guest pass",
        )
    shared = _shared(player)
    rest = " that others are in, with your battles, results and place in the standings"
    yield from counted("stays", shared.count(), "campaign", "campaigns", rest)
    posts = Deed.objects.filter(campaign__in=shared.values("pk"), by=player, kind=Deed.Kind.POST)
    yield from counted("stays", posts.count(), "post", "posts", " that you wrote there")
    places = player.memberships.filter(campaign__in=shared.values("pk"))
    yield from counted("goes", places.count(), "calendar feed", "calendar feeds")
    rest = (
        " running. You drop out, and your unrevealed secrets are erased. An organiser can "
        "forfeit, fill or pair again any table that you have not played"
    )
    running = places.filter(campaign__ended=False).count()
    yield from counted("changes", running, "campaign is", "campaigns are", rest)


def erase(leaving: Leaving) -> None:
    player = leaving.player
    locked = list(locking(_naming(player)))
    if campaign := _needing(player).first():
        raise Refused(_hand_over(campaign))
    claims = Deed.objects.filter(by=player, kind=Deed.Kind.NOTE).values_list("text", flat=True)
    leaving.names |= {found[1] for text in claims if (found := _CLAIMED.fullmatch(text))}
    alone = set(_alone(player).values_list("pk", flat=True))
    for campaign in locked:
        (_delete if campaign.pk in alone else _withdraw)(leaving, campaign)


def _delete(leaving: Leaving, campaign: Campaign) -> None:
    stand_ins = Entrant.objects.filter(fixture__campaign=campaign).exclude(stand_in=None)
    leaving.bystanders |= {
        *campaign.members.values_list("player", flat=True),
        *campaign.organisers.values_list("pk", flat=True),
        *campaign.deeds.values_list("by", flat=True),
        *stand_ins.values_list("stand_in", flat=True),
    }
    battles = list(campaign.fixtures.exclude(battle=None).values_list("battle", flat=True))
    campaign.delete()
    delete_battles(leaving, Battle.objects.filter(pk__in=battles))


def _withdraw(leaving: Leaving, campaign: Campaign) -> None:
    player = leaving.player
    _rename_in_chronicle(leaving, campaign)
    # The last organiser of a campaign that has ended stays on its record.
    if campaign.organisers.exclude(pk=player.pk).exists():
        campaign.organisers.remove(player)
    _stop_standing_in(player, campaign)
    if member := campaign.members.filter(player=player).first():
        campaign.fixtures.filter(state=Fixture.State.OFFERED, entrants__member=member).delete()
        if not campaign.ended and not member.dropped:
            member.dropped = True
            Writer(campaign, player, member, False).note("left the site, and so dropped out.")
        member.wants_email, member.feed_token = False, new_token()
        member.save()


def _stop_standing_in(player: Player, campaign: Campaign) -> None:
    """Tables that have no battle yet go back to their own players."""
    to_play = (Fixture.State.SET, Fixture.State.POSTPONED)
    waiting = campaign.fixtures.filter(state__in=to_play, battle=None, entrants__stand_in=player)
    for fixture in waiting.select_related("round"):
        fixture.entrants.filter(stand_in=player).update(stand_in=None)
        campaign.fixtures.filter(pk=fixture.pk).update(version=F("version") + 1)
        touch(fixture.round)


def _rename_in_chronicle(leaving: Leaving, campaign: Campaign) -> None:
    rename = leaving.renamer(
        [
            *campaign.members.values_list("player__name", flat=True),
            *campaign.organisers.values_list("name", flat=True),
            *campaign.factions.values_list("name", flat=True),
            *campaign.districts.values_list("name", flat=True),
            *map(str, campaign.rounds.all()),
        ]
    )
    changed = []
    for deed in campaign.deeds.filter(kind=Deed.Kind.NOTE):
        if (text := rename(deed.text)) != deed.text:
            deed.text = text
            changed.append(deed)
    Deed.objects.bulk_update(changed, ["text"], batch_size=200)
