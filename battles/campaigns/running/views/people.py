"""The list of players, and one player's place."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from battles.campaigns.access import Visitor, campaign_page, insider_page, organiser_page
from battles.campaigns.models import Member
from battles.campaigns.pages import act, posted, show, submit
from battles.campaigns.running import membership, services
from battles.campaigns.running.people_forms import MemberForm, NamesForm
from battles.campaigns.writing import organising, taking_part
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.address import absolute_url, phones_can_reach
from hivewar_site.writes import Refused
from rulesdata.phrases import counted


def invitation_of(visitor: Visitor) -> dict[str, Any]:
    """What campaigns/running/invitation.html needs. Only an organiser gets the link."""
    token = visitor.is_organiser and visitor.campaign.invite_token
    url = absolute_url(reverse("campaigns:join", args=[token])) if token else ""
    return {"invite_url": url, "phones_can_reach": bool(url) and phones_can_reach(url)}


@require_GET
@campaign_page
def players(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _players(request, visitor, NamesForm(None, campaign=visitor.campaign), None)


def _players(
    request: HttpRequest, visitor: Visitor, form: NamesForm, refusal: Refused | None
) -> HttpResponse:
    members = visitor.campaign.members.select_related("player", "faction")
    return show(
        request,
        visitor,
        "campaigns/running/players.html",
        "settings" if visitor.is_organiser else "overview",
        refusal,
        section="players",
        members=sorted(members, key=lambda each: (each.dropped, each.player.name.casefold())),
        names_form=form,
        **invitation_of(visitor),
    )


@require_POST
@organiser_page
def add_names(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    form = NamesForm(request.POST, campaign=visitor.campaign)

    def write(values: dict[str, Any]) -> str:
        with organising(visitor.campaign, visitor.actor) as writer:
            faction = membership.faction_in(writer.campaign, values.get("faction"))
            services.add_names(writer, values["names"], faction)
        messages.success(request, f"Entered {counted(len(values['names']), 'player')}.")
        return visitor.url("overview" if "from-overview" in request.POST else "players")

    return submit(request, form, write, lambda refusal: _players(request, visitor, form, refusal))


@require_POST
@organiser_page
def enlist(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    def write() -> str:
        with organising(visitor.campaign, visitor.actor) as writer:
            membership.enlist(writer, None)
        return visitor.url("players")

    return act(request, write, visitor.url("players"))


@require_POST
@organiser_page
def invitation(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    def write() -> str:
        if request.POST.get("do") not in ("renew", "close"):
            raise Refused("Choose whether to replace the invitation or close it.")
        is_open = request.POST["do"] == "renew"
        with organising(visitor.campaign, visitor.actor, even_ended=True) as writer:
            membership.set_invitation(writer, is_open=is_open)
        messages.success(
            request, "Only this new link works now." if is_open else "Joining is closed."
        )
        return visitor.url("players")

    return act(request, write, visitor.url("players"))


def _place(visitor: Visitor, pk: int) -> Member:
    members = visitor.campaign.members.select_related("player", "roster", "faction")
    found = get_object_or_404(members, pk=pk)
    if not visitor.is_organiser and found != visitor.member:
        raise Http404
    return found


@require_http_methods(["GET", "POST"])
@insider_page
def place(request: HttpRequest, visitor: Visitor, member: int) -> HttpResponse:
    shown = _place(visitor, member)
    is_own = shown == visitor.member
    form = MemberForm(posted(request), member=shown, is_own=is_own)

    def write(values: dict[str, Any]) -> str:
        with taking_part(visitor.campaign, visitor.actor) as writer:
            locked = membership.member_of(writer, member)
            if "name" in values:
                membership.rename(writer, locked, values["name"])
            # A side that was left as the form showed it does not undo another's change.
            if request.POST.get("faction", "") != request.POST.get("seen"):
                faction = membership.faction_in(writer.campaign, values["faction"])
                membership.change_side(writer, locked, faction)
            if "roster" in values:
                membership.set_roster(locked, values["roster"])
        messages.success(request, "Saved.")
        return visitor.url("place", member)

    def page(refusal: Refused | None) -> HttpResponse:
        links = {}
        if shown.claim_token:
            links["claim_url"] = absolute_url(reverse("campaigns:claim", args=[shown.claim_token]))
        if is_own and shown.player.user_id is None and shown.player.return_token:
            links["return_url"] = absolute_url(guest_return_path(shown.player))
        return show(
            request,
            visitor,
            "campaigns/running/place.html",
            "overview" if is_own else "settings",
            refusal,
            member=shown,
            is_own=is_own,
            form=form,
            can_remove=visitor.is_organiser and not shown.entries.exists(),
            phones_can_reach=phones_can_reach(),
            **links,
        )

    return submit(request, form, write, page)


@require_POST
@insider_page
def change_place(request: HttpRequest, visitor: Visitor, member: int) -> HttpResponse:
    _place(visitor, member)
    back, action = visitor.url("place", member), request.POST.get("do")

    def write() -> str:
        door = taking_part if action in ("drop", "return") else organising
        with door(visitor.campaign, visitor.actor, even_ended=action == "relink") as writer:
            locked = membership.member_of(writer, member)
            if action == "remove":
                membership.remove_member(writer, locked)
                return visitor.url("players")
            if action == "relink":
                membership.replace_claim_link(locked)
                messages.success(request, "Only this new link works now.")
            elif action in ("drop", "return"):
                membership.set_dropped(writer, locked, action == "drop")
            else:
                raise Refused("Choose what to do with this place.")
        return back

    return act(request, write, back)
