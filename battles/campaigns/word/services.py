"""A member's choices about how word reaches them."""

from battles.campaigns.models import Member
from battles.campaigns.writing import Writer
from hivewar_site import mail
from hivewar_site.accounts.models import User
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused


def choose_email(writer: Writer, *, wanted: bool, address: str) -> None:
    """The address is the account's, and so serves every campaign. An empty one changes nothing."""
    member, user = _member(writer), writer.player.user
    if not mail.is_set_up():
        raise Refused("This site sends no email.")
    if user is None:
        raise Refused("Email needs an account. Sign up, and your place comes with you.")
    if address:
        User.objects.filter(pk=user.pk).update(email=address)
    Member.objects.filter(pk=member.pk).update(wants_email=wanted)


def stop_email(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(wants_email=False)


def replace_feed(writer: Writer) -> None:
    Member.objects.filter(pk=_member(writer).pk).update(feed_token=new_token())


def _member(writer: Writer) -> Member:
    if writer.member is None:
        raise Refused("You are not playing in this campaign.")
    return writer.member
