"""The ways in and out: signing up, signing in, and the links that work once."""

from urllib.parse import urlencode, urlsplit

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import is_valid_path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from hivewar_site.accounts import links, services
from hivewar_site.accounts.belongings import has_belongings
from hivewar_site.accounts.forms import NewPasswordForm, SignInForm, SignUpForm
from hivewar_site.accounts.models import OneTimeLink, SiteConfig, User
from hivewar_site.accounts.players import browser_guest, guest_return_path
from hivewar_site.accounts.views.common import form_page, get_or_post, next_path, posted, submit
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited

Kind = OneTimeLink.Kind
# What takes an account, by the first part of its address.
ERRANDS = {"battles": "set up a battle", "campaigns": "run a campaign", "rosters": "add a roster"}


@get_or_post
@limited(allowances.SIGN_UPS)
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return HttpResponseRedirect(next_path(request) or "/")
    if SiteConfig.read().invitation_only:
        return render(request, "accounts/invitation_only.html", status=403)
    return _new_account(request, None, next_path(request) or "/")


@get_or_post
@never_cache
@limited(allowances.SIGN_UPS)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(OneTimeLink, kind=Kind.INVITATION, token=token)
    if request.user.is_authenticated:
        messages.info(request, "You have an account already. Sign out to use that invitation.")
        return redirect("home")
    return _dead_link(request, link) or _new_account(request, link, next_path(request) or "/")


@get_or_post
@never_cache
@limited(allowances.SIGN_UPS)
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(OneTimeLink, kind=Kind.ADMIN, token=token)
    user = request.user
    if not isinstance(user, User):
        return _dead_link(request, link) or _new_account(request, link, "/")

    def promote() -> str:
        services.make_admin(user=user, link=link)
        return reverse("accounts:admin")

    form = forms.Form(posted(request))
    return (
        _dead_link(request, link)
        or submit(request, form, promote)
        or form_page(request, "become_admin", form)
    )


@get_or_post
@never_cache
@limited(allowances.PASSWORDS)
def reset(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(OneTimeLink, kind=Kind.RESET, token=token)
    account = get_object_or_404(User, pk=link.account_id)
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        password_hash = make_password(form.cleaned_data["password"])

        def write() -> str:
            services.set_password(user=account, password_hash=password_hash, link=link)
            return reverse("home")

        if response := submit(request, form, write):
            _enter(request, account.username, form.cleaned_data["password"])
            messages.success(request, "Your new password is set.")
            return response
    return _dead_link(request, link) or form_page(request, "reset", form, account=account)


@get_or_post
@limited(allowances.PASSWORDS)
def sign_in(request: HttpRequest) -> HttpResponse:
    destination = next_path(request) or "/"
    if request.user.is_authenticated:
        return HttpResponseRedirect(destination)
    form = SignInForm(request, posted(request))
    if not form.is_valid():
        return form_page(request, "sign_in", form, **_reasons(request, destination))
    user = form.get_user()
    auth.login(request, user)
    # The home page has its own notice of recent resets.
    shown = links.recent_resets(user) if destination == "/" else []
    for link in links.resets_to_tell(account=user):
        if link not in shown:
            messages.warning(request, link.notice)
    guest = browser_guest(request)
    if guest and has_belongings(guest):
        destination = f"{guest_return_path(guest)}?{urlencode({'next': destination})}"
    return HttpResponseRedirect(destination)


def locked_out(request: HttpRequest, *_axes_arguments: object) -> HttpResponse:
    wait = int(settings.AXES_COOLOFF_TIME.total_seconds())
    context = {"minutes": wait // 60, "next": next_path(request)}
    response = render(request, "accounts/locked_out.html", context, status=429)
    response["Retry-After"] = wait
    return response


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    messages.info(request, "You are signed out.")
    return redirect("home")


def _new_account(request: HttpRequest, link: OneTimeLink | None, destination: str) -> HttpResponse:
    guest = browser_guest(request)
    initial = {"name": guest.name} if guest and not guest.is_example else {}
    form = SignUpForm(posted(request), initial=initial)
    if form.is_valid():
        name, password, email = (form.cleaned_data[key] for key in ("name", "password", "email"))
        password_hash = make_password(password)

        def write() -> str:
            user = services.create_account(
                name=name, password_hash=password_hash, email=email, guest=guest, link=link
            )
            if user.is_superuser:
                messages.success(request, "You are the site admin. Site settings are under Admin.")
            return destination

        if response := submit(request, form, write):
            _enter(request, name, password)
            return response
    for_admin = link is not None and link.kind == Kind.ADMIN
    return form_page(request, "sign_up", form, guest=guest, for_admin=for_admin)


def _reasons(request: HttpRequest, destination: str) -> dict[str, object]:
    """What someone who was sent to sign in came for."""
    path = urlsplit(destination).path
    route = is_valid_path(path)
    if route and hasattr(route.func, "needs_account"):
        return {
            "errand": ERRANDS.get(path.split("/")[1]),
            "guest": browser_guest(request),
            "invitation_only": SiteConfig.read().invitation_only,
        }
    lists = {reverse(f"{name}:list"): name for name in ("battles", "rosters")}
    return {"wanted": lists.get(path)}


def _enter(request: HttpRequest, name: str, password: str) -> None:
    # By password and outside the write, so that the second of a double tap gets in too.
    if user := auth.authenticate(request, username=name, password=password):
        auth.login(request, user)


def _dead_link(request: HttpRequest, link: OneTimeLink) -> HttpResponse | None:
    # A POST goes on to the write, which tells a double tap from a second use.
    if request.method == "POST" or links.works(link):
        return None
    return render(request, "accounts/dead_link.html", status=410)
