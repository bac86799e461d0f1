"""A player's own pages: their account, their password, and a guest's way back."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from hivewar_site.accounts import links, services
from hivewar_site.accounts.forms import ChangePasswordForm, DetailsForm
from hivewar_site.accounts.models import Player, User
from hivewar_site.accounts.players import (
    GUEST_KEY,
    account_required,
    browser_guest,
    current_player,
    guest_return_path,
    player_required,
)
from hivewar_site.accounts.views.common import (
    form_page,
    get_or_post,
    is_password,
    next_path,
    posted,
    submit,
)
from hivewar_site.address import absolute_url
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited


@get_or_post
@player_required
def account(request: HttpRequest, player: Player) -> HttpResponse:
    user = player.user
    if user is None:
        link = absolute_url(guest_return_path(player))
        return render(request, "accounts/guest.html", {"guest": player, "link": link})
    form = DetailsForm(posted(request), initial={"name": user.username, "email": user.email})

    def write() -> str:
        services.change_details(user=user, **form.cleaned_data)
        messages.success(request, "Your details are saved.")
        return request.path

    return submit(request, form, write) or form_page(
        request, "account", form, resets=links.used_resets(user), guest=browser_guest(request)
    )


@get_or_post
@account_required
@limited(allowances.PASSWORDS)
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    user = User.objects.get(player=player)
    form = ChangePasswordForm(posted(request))
    if not form.is_valid():
        return form_page(request, "password", form)
    if not is_password(request, user, form.data["current"]):
        form.add_error("current", "That is not your current password.")
        return form_page(request, "password", form)
    user.password = make_password(form.cleaned_data["password"])
    services.set_password(user=user, password_hash=user.password)
    request.user = user
    auth.update_session_auth_hash(request, user)
    messages.success(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("accounts:account")


@get_or_post
@never_cache
def guest_return(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, as chat apps fetch links to draw their previews."""
    guest = get_object_or_404(Player, return_token=token, user=None)
    asker = current_player(request)
    destination = next_path(request) or reverse("home")
    if asker == guest:
        return HttpResponseRedirect(destination)
    choice = request.POST.get("choice")
    form = forms.Form(posted(request))
    if choice == "continue":
        auth.logout(request)
        request.session[GUEST_KEY] = token
        return HttpResponseRedirect(destination)
    if choice == "leave":
        if request.session.get(GUEST_KEY) == token:
            del request.session[GUEST_KEY]
        return HttpResponseRedirect(destination)
    if choice == "move" and asker and asker.user:

        def write() -> str:
            services.adopt_guest(guest=guest, player=asker)
            messages.success(request, f"What you had as {guest.name} is now in your account.")
            return destination

        if response := submit(request, form, write):
            return response
    link = absolute_url(request.path)
    return form_page(request, "guest_return", form, guest=guest, asker=asker, link=link)
