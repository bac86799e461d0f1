"""Counting in the database, which all processes share.

This is the generic cell rate algorithm: each use puts off the time at which a share is whole
again, and a use that would put it off for more than `PERIOD` is refused.
"""

import logging
import time
from dataclasses import dataclass
from datetime import timedelta

from django.db import OperationalError, connection, transaction

from hivewar_site.limits.allowances import PERIOD, Allowance
from hivewar_site.limits.askers import Asker, hashed
from hivewar_site.limits.models import Tally
from hivewar_site.limits.refusals import PastLimit

logger = logging.getLogger(__name__)

SECOND = 1_000_000
REPEATS_WITHIN = 60 * SECOND
_PERIOD = PERIOD // timedelta(microseconds=1)
# The ORM has no conditional upsert. A row that would pass the ceiling is left out of the count.
_ADD = """
    INSERT INTO limits_tally AS tally ("key", due) VALUES {rows}
    ON CONFLICT ("key") DO UPDATE
    SET due = excluded.due + CASE WHEN tally.due > %s THEN tally.due - %s ELSE 0 END
    WHERE excluded.due + (tally.due - %s) <= %s
"""


@dataclass(frozen=True)
class Charge:
    """One use of an allowance.

    A repeat (a double tap, a retry, collecting a PDF) leaves the allowance alone. It does the work
    again all the same, so it draws on a second one of the same size.
    """

    allowance: Allowance
    asker: Asker
    fingerprint: str
    is_repeat: bool = False

    def check(self) -> None:
        """Raises `PastLimit` if nothing is left. It only reads, so it waits for no writer."""
        now = _now()
        keys = [self.fingerprint, *self._steps(repeat=False), *self._steps(repeat=True)]
        due = dict(Tally.objects.filter(key__in=keys, due__gt=now).values_list("key", "due"))
        steps = self._steps(repeat=self.is_repeat or self.fingerprint in due)
        own, *club = (due.get(key, now) + step - now - _PERIOD for key, step in steps.items())
        if (wait := max([own, *club])) > 0:
            raise self._refusal(wait, is_own=own > 0)

    def spend(self) -> None:
        """Call it outside the request's own transaction, so that a refused write still counts."""
        try:
            with transaction.atomic():
                seen = {self.fingerprint: REPEATS_WITHIN}
                is_first = not self.is_repeat and _add(seen, ceiling=REPEATS_WITHIN)
                steps = self._steps(repeat=not is_first)
                if not _add(steps, ceiling=_PERIOD):
                    raise self._refusal(max(steps.values()), is_own=True)
        except OperationalError as error:
            # A site with a full disk can still hand over its data.
            logger.warning("A costly request could not be counted: %s", error)

    def _steps(self, *, repeat: bool) -> dict[str, int]:
        shares = self.asker.shares(self.allowance.shares)
        things = self.allowance.things
        return {hashed(things, repeat, who): _PERIOD // share for who, share in shares.items()}

    def _refusal(self, wait: int, *, is_own: bool) -> PastLimit:
        who = "You have" if is_own and self.asker.is_player else "Your network has"
        reason = f"{who} asked for a lot of {self.allowance.things} in a short time."
        return PastLimit(reason, wait / SECOND)


def prune() -> None:
    Tally.objects.filter(due__lte=_now()).delete()


def _add(steps: dict[str, int], *, ceiling: int) -> bool:
    now = _now()
    rows = [value for key, step in steps.items() for value in (key, now + step)]
    sql = _ADD.format(rows=", ".join(["(%s, %s)"] * len(steps)))
    with connection.cursor() as cursor:
        cursor.execute(sql, [*rows, now, now, now, now + ceiling])
        return bool(cursor.rowcount == len(steps))


def _now() -> int:
    return time.time_ns() // 1000
