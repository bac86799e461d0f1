"""The home page, made of a panel from each app that has one, and its button for the demo."""

from django.apps import apps
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.views.decorators.http import require_POST, require_safe

from hivewar_site import demo
from hivewar_site.accounts import links
from hivewar_site.accounts.belongings import has_belongings
from hivewar_site.accounts.models import SiteConfig
from hivewar_site.accounts.players import GUEST_KEY, current_player
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused

FIRST_PANELS = ("battles", "rosters")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        context = {
            "panels": _panels("home_guest_panel.html"),
            "offer_demo": demo.is_open_to_visitors(),
            "invitation_only": SiteConfig.read().invitation_only,
            "has_admin": links.has_admin(),
        }
        return render(request, "site/welcome.html", context)
    context = {
        "panels": _panels("home_panel.html"),
        "offer_demo": not has_belongings(player),
        "player": player,
        "resets": links.recent_resets(player.user) if player.user else (),
    }
    return render(request, "site/home.html", context)


@require_POST
@limited(allowances.EXAMPLES)
def load_examples(request: HttpRequest) -> HttpResponse:
    # No receipt is needed: loading the examples twice changes nothing.
    if player := current_player(request):
        demo.load_demo(player=player)
        messages.success(request, "The examples are loaded. Change them as you like.")
        return redirect("home")
    try:
        request.session[GUEST_KEY] = demo.start_example_visit().return_token
    except Refused as refusal:
        messages.warning(request, str(refusal))
    return redirect("home")


def _panels(file_name: str) -> list[str]:
    labels = dict.fromkeys([*FIRST_PANELS, *(app.label for app in apps.get_app_configs())])
    return [name for label in labels if _exists(name := f"{label}/{file_name}")]


def _exists(template_name: str) -> bool:
    try:
        get_template(template_name)
    except TemplateDoesNotExist:
        return False
    return True
