"""The Attack page. It reads what is public of the battle, and writes nothing."""

from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.access import Viewer, battle_page
from battles.theatres.fortifications.attack.forms import (
    CARRIED,
    CHOSEN,
    AttackForm,
    Target,
    target_of,
)
from battles.theatres.fortifications.attack.tables import odds_tables
from battles.theatres.fortifications.play.bunkers import as_known
from battles.views.pages import page_context, show
from battles.visibility import BattleView, view_of
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.attack.resolve import resolve
from rulesdata.fortifications.attack.working import Step, Working
from rulesdata.fortifications.pack import pack


@require_safe
@battle_page
def attack(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    view = view_of(viewer.battle)
    form = AttackForm(request.GET, _targets(view))
    asked = form.attack()
    working = resolve(asked) if asked else Working()
    shown = {*CHOSEN, *(name for step in working.steps for name in step.asks)}
    faulty = [name for name in form.errors if name not in shown]
    context = {
        "form": form,
        "working": working,
        "outcomes": [(label, _odds(chance)) for label, chance in working.outcomes],
        "steps": [_step(step, form) for step in working.steps],
        "faulty": [form[name] for name in faulty],
        "carried": [form[name] for name in CARRIED if name not in shown and name not in faulty],
        "materials": asked and asked.kind == kinds.BUILDING and pack().tables["armour-table"],
        "tables": odds_tables(),
    }
    context |= page_context(viewer, view, "attack")
    return show(request, "battles/fortifications/attack.html", context)


def _targets(view: BattleView) -> dict[str, Target]:
    return {each.id: target_of(as_known(view.game, each)) for each in view.details.structures}


def _odds(chance: Fraction | None) -> dict[str, str] | None:
    """Rounding never makes a chance look impossible or certain."""
    if chance is None:
        return None
    if chance in (0, 1):
        return {"rough": "Certain" if chance else "No chance", "exact": ""}
    percent = round(chance * 100)
    rough = {0: "<1", 100: ">99"}.get(percent, percent)
    return {"rough": f"{rough}%", "exact": f"{chance.numerator:,} in {chance.denominator:,}"}


def _step(step: Step, form: AttackForm) -> dict[str, Any]:
    return {
        "step": step,
        "odds": _odds(step.chance),
        "rows": [(label, _odds(chance)) for label, chance in step.rows],
        "fields": [form[name] for name in step.asks],
        "missing": pack().missing.get(step.missing),
        "rule": pack().rules[step.rule],
    }
