"""Opening a Hive War battle, and changing its terms."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from battles.access import Viewer, put_secrets_away, seat_page
from battles.forms import OpponentForm, RosterChoiceForm
from battles.models import LETTERS, Battle
from battles.services.armies import take_roster
from battles.theatres.hive_war.forms import BINDING, TermsForm
from battles.theatres.hive_war.services import terms as services
from battles.theatres.hive_war.services.terms import ROLL, BattleTerms
from battles.views.overview import act_on_overview
from battles.views.pages import page_context, seen_number
from battles.visibility import view_of
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required
from hivewar_site.writes import Refused, write_once
from rosters.loadouts.switch_form import SwitchesForm

USUAL_POINTS_LIMIT = 3000


@require_http_methods(["GET", "POST"])
@account_required
def new(request: HttpRequest, player: Player) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    offered = BattleTerms(ROLL, ROLL, ROLL, USUAL_POINTS_LIMIT, date=timezone.localdate())
    form = TermsForm(data, terms=offered, names=("me", "my opponent"))
    switches = SwitchesForm(data, initial=offered.switches.model_dump())
    opponent = OpponentForm(data)
    army = RosterChoiceForm(data, player=player, wanted=request.GET.get("roster", ""))

    def create() -> str:
        actor = services.create_battle(
            host=player, terms=form.terms(switches.switches()), **opponent.cleaned_data
        )
        if roster := army.cleaned_data["roster"]:
            take_roster(actor=actor, roster=roster)
        return Battle.objects.get(pk=actor.battle_id).get_absolute_url()

    if all(each.is_valid() for each in (form, switches, opponent, army)):
        return write_once(request, create)
    context = {"form": form, "switches": switches, "opponent": opponent, "army": army}
    return render(
        request, "battles/hive_war/new.html", context, status=200 if data is None else 422
    )


@require_http_methods(["GET", "POST"])
@seat_page
def terms(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    data = request.POST if request.method == "POST" else None
    view, current = view_of(viewer.battle), services.terms_of(viewer.battle)
    locked = view.revealed or view.in_play or view.is_closed
    form = TermsForm(data, terms=current, names=(view.sides[0].name, view.sides[1].name))
    switches = SwitchesForm(data, initial=current.switches.model_dump())
    # A form drawn before the reveal still sends these fields; the service then refuses a change.
    if locked if data is None else "mission" not in data:
        for field in (*(form.fields[key] for key in BINDING), *switches.fields.values()):
            field.disabled = True
    seen = viewer.battle.terms_version if data is None else seen_number(request)
    refusal, status = None, 200 if data is None else 422

    def change() -> str:
        terms = form.terms(switches.switches())
        services.change_terms(actor=viewer.acting_as(), terms=terms, seen=seen)
        return viewer.url("battles:battle")

    if form.is_valid() and switches.is_valid():
        try:
            return write_once(request, change)
        except Refused as refused:
            refusal, status, seen = refused, refused.status, viewer.battle.terms_version
    context = {
        "form": form,
        "switches": switches,
        "seen": seen,
        "refusal": refusal,
        "locked": locked,
    }
    context |= page_context(viewer, view, "battle")
    return render(request, "battles/hive_war/terms.html", context, status=status)


@require_POST
@seat_page
def roles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def choose() -> None:
        attacker = request.POST.get("attacker", "")
        if attacker not in (*LETTERS, ROLL):
            raise Refused("Choose the Attacker, or roll off.")
        services.choose_attacker(actor=viewer.acting_as(), attacker=attacker)

    return act_on_overview(request, viewer, choose)
