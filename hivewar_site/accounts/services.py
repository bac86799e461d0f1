"""Writes to accounts. Passwords arrive hashed: hashing is too slow to do under the lock."""

from collections.abc import Mapping
from typing import Any

from axes.utils import reset as forget_failures
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from hivewar_site.accounts import links
from hivewar_site.accounts.belongings import move_belongings
from hivewar_site.accounts.models import OneTimeLink, Player, SiteConfig, User
from hivewar_site.accounts.names import name_key
from hivewar_site.locks import locking
from hivewar_site.writes import Refused

LONGEST_KEY = 255
"""Of a throttled name. PostgreSQL cannot index a very long one."""


@transaction.atomic
def create_account(
    *, name: str, password_hash: str, email: str, guest: Player | None, link: OneTimeLink | None
) -> User:
    """A guest who signs up stays the same Player, and their guest link dies."""
    if link:
        links.spend(link=link)
    elif SiteConfig.read().invitation_only:
        raise Refused("Signing up takes an invitation. Ask the site admin for a link.")
    is_admin = link is not None and link.kind == OneTimeLink.Kind.ADMIN
    user = User(username=name, password=password_hash, email=email, is_superuser=is_admin)
    _save_under_free_name(user)
    if guest and _lock_guest(guest):
        Player.objects.filter(user=user).delete()
        Player.objects.filter(pk=guest.pk).update(
            user=user, name=name, return_token="", is_example=False
        )
    forget_failures(username=user.name_key[:LONGEST_KEY])
    return user


@transaction.atomic
def make_admin(*, user: User, link: OneTimeLink) -> None:
    links.spend(link=link)
    User.objects.filter(pk=user.pk).update(is_superuser=True)


@transaction.atomic
def change_details(*, user: User, name: str, email: str) -> None:
    user = locking(User.objects.filter(pk=user.pk)).get()
    user.username, user.email = name, email
    _save_under_free_name(user)
    Player.objects.filter(user=user).update(name=name)


@transaction.atomic
def set_password(*, user: User, password_hash: str, link: OneTimeLink | None = None) -> None:
    """This signs the account out of every browser, and lifts any lock-out."""
    # The account is locked before its links, as when one is issued.
    User.objects.filter(pk=user.pk).update(password=password_hash)
    if link:
        links.spend(link=link)
    links.withdraw_resets(account=user)
    forget_failures(username=user.name_key[:LONGEST_KEY])


@transaction.atomic
def adopt_guest(*, guest: Player, player: Player) -> None:
    """Move all that a guest has to a player with an account. The guest is then gone."""
    if not _lock_guest(guest):
        raise Refused("That guest's things have already moved to an account.")
    try:
        with transaction.atomic():
            move_belongings(source=guest, target=player)
    except IntegrityError:
        raise Refused(
            f"Nothing was moved: {guest.name} and {player.name} both have a part in "
            "something that cannot hold the same player twice."
        ) from None
    guest.delete()


def throttled_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that failed sign-ins count against, so that changing its case gains no tries."""
    return name_key((credentials or request.POST).get("username") or "")[:LONGEST_KEY]


def _lock_guest(guest: Player) -> bool:
    # The full lock, which also keeps out new rows that refer to the guest.
    return Player.objects.select_for_update().filter(pk=guest.pk, user=None).exists()


def _save_under_free_name(user: User) -> None:
    try:
        user.save()
    except IntegrityError:
        raise Refused(
            f"There is already an account called {user.username}. Choose another name."
        ) from None
