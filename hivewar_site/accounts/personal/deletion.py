"""Deleting a player. What they shared stays, under a name that says nothing."""

from itertools import count

from django.db import transaction

from hivewar_site.accounts.belongings import forget_unused_names
from hivewar_site.accounts.models import Player, User
from hivewar_site.accounts.personal import personal_modules
from hivewar_site.accounts.personal.leaving import Leaving, Prospect
from hivewar_site.locks import hold, locking
from hivewar_site.writes import Stale

NEUTRAL_NAME = "Deleted player"


def forecast(player: Player) -> list[Prospect]:
    return [each for module in personal_modules() for each in module.forecast(player)]


@transaction.atomic
def delete_player(*, player: Player) -> None:
    # One deletion at a time, so that two who leave together do not each count on the other.
    hold("deleting a player")
    account = locking(User.objects.filter(pk=player.user_id or 0)).first()
    # A guest who has just signed up now has a password, which was not asked for.
    same = Player.objects.filter(pk=player.pk, user=player.user_id, is_deleted=False)
    found = locking(same).first()
    if found is None:
        raise Stale("This account has just changed, so nothing was deleted.")
    leaving = Leaving(found, _free_name(), {found.name})
    for module in personal_modules():
        module.erase(leaving)
    same.update(name=leaving.new_name, user=None, return_token="", is_deleted=True)
    if account:
        account.delete()
    forget_unused_names({found.pk, *leaving.bystanders})


def _free_name() -> str:
    """Numbered across the site, so that no two can meet under one name."""
    alike = Player.objects.filter(name__startswith=NEUTRAL_NAME)
    taken = set(alike.values_list("name", flat=True))
    names = (f"{NEUTRAL_NAME} {n}" if n > 1 else NEUTRAL_NAME for n in count(1))
    return next(name for name in names if name not in taken)
