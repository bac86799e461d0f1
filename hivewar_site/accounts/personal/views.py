"""Downloading one's data, and deleting one's account."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from django import forms
from django.contrib import auth, messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from hivewar_site.accounts.forms import password_field
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import write_archive
from hivewar_site.accounts.personal.deletion import NEUTRAL_NAME, delete_player, forecast
from hivewar_site.accounts.players import player_required
from hivewar_site.accounts.views.common import form_page, get_or_post, is_password, posted, submit
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited


class AccountForm(forms.Form):
    # Under this name, the record of a wrong guess leaves it out.
    current = password_field("Your password", is_new=False)


class GuestForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to go ahead."},
    )


@require_GET
@never_cache
@player_required
@limited(allowances.DOWNLOADS, reads=True)
def download(request: HttpRequest, player: Player) -> HttpResponseBase:
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        write_archive(player, file)
        unless_sent.pop_all()
    file.seek(0)
    name = f"hivewar-data-{timezone.localdate()}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@get_or_post
@never_cache
@player_required
@limited(allowances.PASSWORDS)
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    user = player.user
    form = (AccountForm if user else GuestForm)(posted(request))
    if user and form.is_valid() and not is_password(request, user, form.cleaned_data["current"]):
        form.add_error("current", "That is not your password.")

    def write() -> str:
        delete_player(player=player)
        return reverse("home")

    if response := submit(request, form, write):
        auth.logout(request)
        messages.success(request, f"Your {'account' if user else 'guest pass'} is deleted.")
        return response
    fates: dict[str, list[object]] = {}
    for prospect in forecast(player):
        fates.setdefault(prospect.fate, []).append(prospect)
    return form_page(request, "delete", form, player=player, neutral_name=NEUTRAL_NAME, **fates)
