"""Issuing and spending the links that work once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from hivewar_site.accounts.models import OneTimeLink, User
from hivewar_site.locks import hold, locking
from hivewar_site.writes import Refused

Kind = OneTimeLink.Kind

INVITATION_LIFE = timedelta(days=14)
RESET_LIFE = timedelta(days=2)
NOTICE_LIFE = timedelta(days=14)
NOTICE_SIGN_INS = 3


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def works(link: OneTimeLink) -> bool:
    return link.is_open and not (link.kind == Kind.ADMIN and has_admin())


def open_links(kind: Kind) -> QuerySet[OneTimeLink]:
    links = OneTimeLink.objects.filter(kind=kind, used_at=None)
    return links.exclude(expires_at__lte=timezone.now()).order_by("-pk")


@transaction.atomic
def first_admin_link() -> OneTimeLink | None:
    """The same link at every start, until there is an admin."""
    hold("first admin")
    if has_admin():
        open_links(Kind.ADMIN).delete()
        return None
    return open_links(Kind.ADMIN).first() or OneTimeLink.objects.create(kind=Kind.ADMIN)


def invite(*, admin: User, note: str) -> OneTimeLink:
    return OneTimeLink.objects.create(
        kind=Kind.INVITATION,
        note=note,
        issued_by=admin.username,
        expires_at=timezone.now() + INVITATION_LIFE,
    )


@transaction.atomic
def issue_reset(*, admin: User, account: User) -> OneTimeLink:
    locking(User.objects.filter(pk=account.pk)).first()
    withdraw_resets(account=account)
    return OneTimeLink.objects.create(
        kind=Kind.RESET,
        account=account,
        issued_by=admin.username,
        expires_at=timezone.now() + RESET_LIFE,
    )


def withdraw_resets(*, account: User) -> None:
    open_links(Kind.RESET).filter(account=account).update(expires_at=timezone.now())


def withdraw(*, token: str) -> None:
    OneTimeLink.objects.filter(token=token, used_at=None).update(expires_at=timezone.now())


@transaction.atomic
def spend(*, link: OneTimeLink) -> None:
    link = locking(OneTimeLink.objects.filter(pk=link.pk)).get()
    if not works(link):
        raise Refused("This link has been used or has run out. Ask the site admin for a new one.")
    link.used_at = timezone.now()
    link.save(update_fields=["used_at"])


def used_resets(account: User) -> QuerySet[OneTimeLink]:
    return account.resets.exclude(used_at=None).order_by("-used_at")


def recent_resets(account: User) -> QuerySet[OneTimeLink]:
    """No button clears these, as whoever used the link could press it."""
    return used_resets(account).filter(used_at__gt=timezone.now() - NOTICE_LIFE)


def resets_to_tell(*, account: User) -> list[OneTimeLink]:
    """For a sign-in: recent resets, and older ones that a player who was away has missed."""
    resets = recent_resets(account) | used_resets(account).filter(times_told__lt=NOTICE_SIGN_INS)
    told = list(resets)
    resets.update(times_told=F("times_told") + 1)
    return told
