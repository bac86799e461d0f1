from django.db.models import QuerySet

from hivewar_site.accounts.models import Player
from rosters.models import Revision, Roster


def rosters_of(player: Player, *, archived: bool = False) -> QuerySet[Roster]:
    """The latest changed first. Name, faction and points are columns, so no tree is loaded."""
    return Roster.objects.filter(owner=player, archived=archived).order_by("-updated_at", "-pk")


def history_of(roster: Roster) -> QuerySet[Revision]:
    return roster.revisions.defer("source_document", "army_document").order_by("-number")
