"""What the apps' `personal` modules share when a player is deleted."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from django.db.models import Q, QuerySet

from hivewar_site.accounts.models import Player

# The site's own sentences end a name with one of these. Asking for one spares their other
# words from a player called "table" or "1".
_AFTER_A_NAME = r"(?=$|[.,)']| (?:v|&|an|and|as|at|back|from|in|stand|to)[ .])"


@dataclass(frozen=True)
class Prospect:
    """A line on the page that asks. One that `blocks` must be dealt with first."""

    fate: Literal["goes", "stays", "changes", "blocks"]
    text: str
    url: str = ""
    action: str = ""


@dataclass
class Leaving:
    player: Player
    new_name: str
    names: set[str]
    """Those that stored text may know them by."""
    bystanders: set[int] = field(default_factory=set)
    """Players in what was deleted. Any who is only a name goes too, if nothing else names them."""

    def renamer(self, others: Iterable[str]) -> Callable[[str], str]:
        """For sentences that the site wrote. `others` are names that may contain theirs."""
        spared = {other for other in others if any(name in other for name in self.names)}
        longest_first = sorted(spared | self.names | {self.new_name}, key=len, reverse=True)
        choices = (
            re.escape(name) + (_AFTER_A_NAME if name in self.names else r"(?!\w)")
            for name in longest_first
        )
        pattern = re.compile(rf"(?<=[ (])(?:{'|'.join(choices)})")
        return lambda text: pattern.sub(
            lambda found: self.new_name if found[0] in self.names else found[0], text
        )


def others_than(player: Player) -> QuerySet[Player]:
    """Those who can still come to the site: no mere names, and nobody who was deleted."""
    return Player.objects.filter(Q(user__isnull=False) | ~Q(return_token="")).exclude(pk=player.pk)


def counted(
    fate: Literal["goes", "stays", "changes"], count: int, one: str, many: str, rest: str = ""
) -> Iterator[Prospect]:
    """Nothing, where there are none."""
    if count:
        yield Prospect(fate, f"{count:,} {one if count == 1 else many}{rest}")
