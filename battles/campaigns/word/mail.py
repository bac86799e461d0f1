"""Email to those members who asked for it."""

from collections.abc import Iterable

from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.urls import reverse

from battles.campaigns.models import Member
from hivewar_site import mail
from hivewar_site.address import site_address


def tell(members: Iterable[Member], subject: str, text: str, path: str) -> None:
    """Sends once the write commits, and never fails it. Give no secret in `text` or `path`."""
    if mail.is_set_up():
        keys = [member.pk for member in members]
        transaction.on_commit(lambda: mail.post(_letters(keys, subject, text, path)), robust=True)


def stop_token(member: Member) -> str:
    """Turns this member's email off, and can do nothing else."""
    return _signer().sign(str(member.pk))


def member_to_stop(token: str) -> Member | None:
    try:
        key = _signer().unsign(token)
    except BadSignature:
        return None
    return Member.objects.select_related("campaign").filter(pk=key).first()


def _letters(keys: list[int], subject: str, text: str, path: str) -> list[mail.Letter]:
    willing = Member.objects.filter(pk__in=keys, wants_email=True, player__user__is_active=True)
    site, letters = site_address(), []
    for member in willing.select_related("campaign", "player__user"):
        if (user := member.player.user) and user.email:
            stop = site + reverse("campaigns:stop-email", args=[stop_token(member)])
            name = member.campaign.name
            body = (
                f"{text}\n\n{site}{path}\n\n-- \n"
                f"You asked for email about {name}. To stop it:\n{stop}\n"
            )
            title = subject if name in subject else f"{name}: {subject}"
            letters.append(mail.Letter(user.email, title, body, stop))
    return letters


def _signer() -> Signer:
    # After a slash, the log's formatter knows the signature for a secret.
    return Signer(salt="campaigns.stop-email", sep="/")
