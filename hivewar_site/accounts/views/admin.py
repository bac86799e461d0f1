"""The site admin's page. It shows accounts, and nothing that a player owns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from hivewar_site.accounts import links
from hivewar_site.accounts.forms import AddressForm, InvitationForm
from hivewar_site.accounts.models import OneTimeLink, SiteConfig, User
from hivewar_site.accounts.views.common import submit
from hivewar_site.address import phones_can_reach, site_address
from hivewar_site.backups import keys
from hivewar_site.backups.forms import DownloadForm
from hivewar_site.writes import write_once

Kind = OneTimeLink.Kind


def admin_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            return redirect_to_login(reverse("accounts:admin"))
        if not request.user.is_superuser:
            raise Http404
        return view(request, request.user, **kwargs)

    return guarded


@require_safe
@admin_required
def overview(request: HttpRequest, admin: User) -> HttpResponse:
    return _page(request)


@require_POST
@admin_required
def set_sign_up(request: HttpRequest, admin: User) -> HttpResponse:
    def write() -> str:
        SiteConfig.write(invitation_only=request.POST.get("sign_up") == "invitation")
        return _back("sign-up")

    return write_once(request, write)


@require_POST
@admin_required
def set_address(request: HttpRequest, admin: User) -> HttpResponse:
    form = AddressForm(request.POST)

    def write() -> str:
        SiteConfig.write(address=form.cleaned_data["address"])
        messages.success(request, f"Links and QR codes now use {site_address()}.")
        return reverse("accounts:admin")

    return submit(request, form, write) or _page(request, address_form=form)


@require_POST
@admin_required
def invite(request: HttpRequest, admin: User) -> HttpResponse:
    form = InvitationForm(request.POST)

    def write() -> str:
        links.invite(admin=admin, note=form.cleaned_data["note"])
        return _back("invitations")

    return submit(request, form, write) or _page(request, invitation_form=form)


@require_POST
@admin_required
def issue_reset(request: HttpRequest, admin: User, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)

    def write() -> str:
        links.issue_reset(admin=admin, account=account)
        return _back(f"account-{pk}")

    return write_once(request, write)


@require_POST
@admin_required
def withdraw(request: HttpRequest, admin: User, token: str) -> HttpResponse:
    def write() -> str:
        links.withdraw(token=token)
        messages.success(request, "That link no longer works.")
        return reverse("accounts:admin")

    return write_once(request, write)


def _back(anchor: str) -> str:
    return f"{reverse('accounts:admin')}#{anchor}"


def _page(request: HttpRequest, **refused_form: forms.Form) -> HttpResponse:
    config = SiteConfig.read()
    resets = {link.account_id: link for link in links.open_links(Kind.RESET)}
    context = {
        "config": config,
        "address": site_address(),
        "address_is_fixed": bool(settings.SITE_ADDRESS),
        "phones_can_reach": phones_can_reach(),
        "address_form": AddressForm(initial={"address": config.address}),
        "invitation_form": InvitationForm(),
        "invitations": links.open_links(Kind.INVITATION),
        "accounts": [(user, resets.get(user.pk)) for user in User.objects.order_by("name_key")],
        "backup_form": DownloadForm(),
        "key_is_given": keys.is_given(),
        **refused_form,
    }
    return render(request, "accounts/admin.html", context, status=422 if refused_form else 200)
