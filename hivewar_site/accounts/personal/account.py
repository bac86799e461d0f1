"""The site's own part: the account, its links, its browsers and its mail."""

from collections.abc import Iterator
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from hivewar_site import mail
from hivewar_site.accounts import links
from hivewar_site.accounts.models import OneTimeLink, Player, User
from hivewar_site.accounts.personal.archive import Archive, fields_of
from hivewar_site.accounts.personal.leaving import Leaving, Prospect
from hivewar_site.accounts.players import GUEST_KEY
from hivewar_site.accounts.services import LONGEST_KEY
from hivewar_site.jobs.models import Job
from hivewar_site.locks import locking

ORDER = 0
RELATIONS = (
    "accounts.Player.user",
    "accounts.OneTimeLink.account",
    # Django's own, which the site never fills.
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
)


def export(player: Player, archive: Archive) -> dict[str, Any]:
    account = None
    if user := player.user:
        account = {
            "email": user.email,
            "is_admin": user.is_superuser,
            "created_at": user.date_joined,
            "last_signed_in_at": user.last_login,
            "password_resets": [
                fields_of(link, "issued_by used_at") for link in links.used_resets(user)
            ],
        }
    return {"player": fields_of(player, "name created_at") | {"account": account}}


def forecast(player: Player) -> Iterator[Prospect]:
    user = player.user
    if user is None:
        yield Prospect("goes", "Your name and your private link, in every browser")
        return
    email = ", email address, unsent mail" if user.email else ""
    yield Prospect("goes", f"Your name{email} and password. Every browser is signed out")
    admins = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not admins.exclude(pk=user.pk).exists():
        yield Prospect(
            "changes",
            "You are the only site admin. The site will have none until it is next started, "
            "when it prints a link that makes a new one",
        )


def erase(leaving: Leaving) -> None:
    """All but the User and the Player, which `deletion` leaves until last."""
    user, token = leaving.player.user, leaving.player.return_token
    key = str(user.pk) if user else None
    # It reads every session, which is too slow to do under the lock. They are dead by then.
    transaction.on_commit(lambda: _drop_sessions(key, token), robust=True)
    if user is None:
        return
    for records in (AccessAttempt, AccessFailureLog, AccessLog):
        records.objects.filter(username__in=(user.name_key[:LONGEST_KEY], user.username)).delete()
    OneTimeLink.objects.filter(issued_by=user.username).update(issued_by=leaving.new_name)
    OneTimeLink.objects.filter(note__iexact=user.username).update(note="")
    if user.is_superuser:
        # One left over from the first start would work again once there is no admin.
        links.open_links(OneTimeLink.Kind.ADMIN).delete()
    if user.email:
        _drop_letters(user.email)


def _drop_sessions(user_key: str | None, guest_token: str) -> None:
    # A browser that has since signed in to an account is that account's.
    wanted = (user_key, None if user_key else guest_token)
    theirs = []
    for session in Session.objects.iterator():
        data = session.get_decoded()
        signed_in = data.get(SESSION_KEY)
        if (signed_in, None if signed_in else data.get(GUEST_KEY)) == wanted:
            theirs.append(session.pk)
    Session.objects.filter(pk__in=theirs).delete()


def _drop_letters(address: str) -> None:
    waiting = Job.objects.filter(kind=mail.KIND, state__in=(Job.State.QUEUED, Job.State.RUNNING))
    for job in locking(waiting):
        letters = [letter for letter in job.payload["letters"] if letter["to"] != address]
        if letters != job.payload["letters"]:
            job.payload["letters"] = letters
            job.save(update_fields=["payload"])
