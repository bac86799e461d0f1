"""A site with everything on it: the demo, and the stages that the demo lacks."""

from dataclasses import replace
from io import BytesIO

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from battles.campaigns.models import Campaign
from battles.campaigns.pairing.services import pair_round
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.services import add_names, create_campaign
from battles.campaigns.word.mail import stop_token
from battles.campaigns.writing import organising
from battles.models import Battle, Mode, Seat
from battles.reports.images import develop
from battles.reports.services import add_photos
from battles.services import results
from battles.services.acting import Actor
from battles.theatres.base import theatres
from hivewar_site.accounts.models import OneTimeLink, Player, User
from hivewar_site.demo import load_demo
from hivewar_site.tokens import new_token
from rosters.models import Roster
from tests.builder.other_sets import edited_set
from tests.campaigns.club import table
from tests.conftest import make_account
from tests.reports.helpers import picture

THEATRES = (
    ("hive-war", {"mission": "desperate-defence", "density": "rubble"}),
    ("zone-mortalis", {"mission": "sector-sweep"}),
    ("hostile-battlefields", {}),
    ("fortifications", {}),
    ("terrain-40k", {}),
)


def set_scene():
    """Each viewer's client, and the (viewer, address) pairs that no link may lead to."""
    viewers = {"admin": make_account("Admin"), "player": make_account("Player")}
    viewers |= {"visitor": Client(), "guest": Client()}
    admin, player = viewers["admin"].player, viewers["player"].player
    User.objects.filter(pk=admin.user_id).update(is_staff=True, is_superuser=True)
    load_demo(player=admin)
    doors = [
        *_accounts(viewers["guest"], player),
        *_rosters(admin),
        *_battles(admin, player),
        *_campaigns(admin, player),
    ]
    return viewers, doors


def _accounts(client, player):
    guest = Player.objects.create(name="Guest", return_token=new_token())
    link = reverse("accounts:guest", args=[guest.return_token])
    client.post(link, {"choice": "continue"})
    yield "visitor", link
    for kind in (OneTimeLink.Kind.INVITATION, OneTimeLink.Kind.RESET):
        account = player.user if kind == OneTimeLink.Kind.RESET else None
        yield "visitor", OneTimeLink.objects.create(kind=kind, account=account).get_absolute_url()
    used = OneTimeLink.objects.create(kind=OneTimeLink.Kind.INVITATION, used_at=timezone.now())
    yield "visitor", used.get_absolute_url()


def _rosters(admin):
    roster, built = admin.rosters.order_by("pk").first(), admin.rosters.get(example="built")
    Roster.objects.filter(pk=roster.pk).update(share_token=(token := new_token()))
    yield "visitor", reverse("rosters:shared", args=[token])
    yield "admin", reverse("rosters:revision", args=[roster.public_id, 1])
    yield "admin", reverse("rosters:compare", args=[roster.public_id])
    newer = edited_set(lambda documents: documents.pop())
    yield "admin", reverse("rosters:data-move", args=[built.public_id, newer.digest])
    admin.layouts.filter(pk=admin.layouts.first().pk).update(share_token=(token := new_token()))
    yield "player", reverse("terrain:shared", args=[token])


def _battles(admin, player):
    for battle in Battle.objects.filter(host=admin).exclude(example="").order_by("pk"):
        yield "admin", battle.get_absolute_url()
    for slug, given in THEATRES:
        keeper = theatres()[slug].terms
        terms = replace(keeper.blank, **given)
        host = keeper.create(host=admin, terms=terms, mode=Mode.LINKED)
        yield "admin", Battle.objects.get(pk=host.battle_id).get_absolute_url()
    invited = Seat.objects.get(battle=host.battle_id, player=None)
    yield "visitor", reverse("battles:join", args=[invited.invite_token])
    yield "visitor", reverse("battles:join", args=["withdrawn"])
    watched = Battle.objects.get(example="playing")
    yield "visitor", reverse("battles:watch", args=[watched.watch_token])

    # One whose result waits for an answer.
    host = keeper.create(host=admin, terms=terms, mode=Mode.LINKED)
    Seat.objects.filter(battle=host.battle_id, player=None).update(player=player, invite_token="")
    actor = Actor(host.battle_id, admin, host.seat_id)
    results.report_result(actor=actor, replaces="", winner="A", scores=(9, 4), notes="Close.")
    add_photos(actor=actor, pictures=[develop(BytesIO(picture()))], caption="The last turn")
    for page in ("battles:album", "battles:story"):
        yield "admin", reverse(page, args=[Battle.objects.get(pk=host.battle_id).public_id])
    yield "player", Battle.objects.get(pk=host.battle_id).get_absolute_url()


def _campaigns(admin, player):
    season = Campaign.objects.get(example="season")
    member = season.members.create(player=player, faction=season.factions.first())
    unclaimed = season.members.exclude(claim_token="").first()
    yield "admin", season.get_absolute_url()
    yield "player", season.get_absolute_url()
    yield "player", reverse("campaigns:reminders", args=[season.public_id])
    yield "visitor", reverse("campaigns:join", args=[season.invite_token])
    yield "visitor", reverse("campaigns:join", args=["withdrawn"])
    yield "visitor", reverse("campaigns:claim", args=[unclaimed.claim_token])
    yield "visitor", reverse("campaigns:stop-email", args=[stop_token(member)])
    for preset, kind in PRESETS.items():
        if kind.has_hive:
            continue
        campaign = create_campaign(organiser=admin, name=kind.name, preset=preset, plays=True)
        campaign.members.create(player=player, faction=campaign.factions.last())
        with organising(campaign, admin) as writer:
            add_names(writer, ["Example 1", "Example 2", "Example 3"], None)
            if preset == "event":
                pair_round(writer, campaign.rounds.first(), seed=preset)
        yield "admin", campaign.get_absolute_url()
        yield "player", campaign.get_absolute_url()

    # A service record needs an army that has fought in a campaign.
    league, fought = Campaign.objects.get(preset="league"), Battle.objects.get(example="finished")
    own, other = fought.seats.order_by("side__letter")
    rival = league.members.create(player=other.player, faction=league.factions.last())
    table(league, league.members.get(player=admin), rival, battle=fought)
    yield "admin", reverse("campaigns:fielded", args=[league.public_id, own.roster.public_id])
    yield "admin", reverse("campaigns:hive", args=[league.public_id])
