"""Who runs a campaign."""

from battles.campaigns.writing import Writer
from hivewar_site.accounts.models import User
from hivewar_site.accounts.names import name_key
from hivewar_site.writes import Refused, Stale


def add_organiser(writer: Writer, name: str) -> None:
    user = User.objects.filter(name_key=name_key(name), is_active=True).first()
    if user is None:
        raise Refused(f"No account is called {name}. An organiser needs an account on this site.")
    if not writer.campaign.organisers.filter(user=user).exists():
        writer.campaign.organisers.add(user.player)
        writer.note(f"made {user.player} an organiser.")


def remove_organiser(writer: Writer, pk: int) -> None:
    organisers = writer.campaign.organisers
    leaving = organisers.filter(pk=pk).first()
    if leaving is None:
        raise Stale("They are no longer an organiser.")
    # One whose account has been deleted can no longer act.
    if not organisers.exclude(pk=pk).filter(user__isnull=False).exists():
        raise Refused("A campaign needs an organiser. Add another first.")
    organisers.remove(leaving)
    is_self = leaving == writer.player
    writer.note("stood down as an organiser." if is_self else f"removed {leaving} as an organiser.")
