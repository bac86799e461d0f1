"""An organiser's results, checked one by one and then written together.

On SQLite every other write waits for this one, so it is done a kind of row at a time.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress

from battles.campaigns.models import Campaign, Fixture
from battles.campaigns.opening.drafts import Drafts
from battles.campaigns.results.tables import Table, scores_of
from battles.campaigns.writing import Writer
from battles.models import Result
from battles.services.results import rule_results
from hivewar_site.writes import Refused

Scores = tuple[int, int] | None


class Rulings:
    """The caller locks the tables' battles before reading them. Nothing is written until `save`."""

    def __init__(self, writer: Writer, *, mapped: bool = True) -> None:
        """Unless `mapped`, a table that has no battle yet gets one with no ruins to tick."""
        if not writer.is_organiser:
            raise Refused("Only an organiser can do that.")
        self._referee, self._drafts = writer.player, Drafts(writer.campaign, mapped=mapped)
        self._results: list[Result] = []
        self._opened: list[Fixture] = []
        self._postponed: list[int] = []

    def add(
        self,
        table: Table,
        winner: str,
        scores: Scores,
        fallen: Collection[str] = (),
        reason: str = "",
    ) -> Result:
        if table.bar:
            raise Refused(table.bar)
        if not reason.strip() and needs_reason(table, winner, scores):
            raise Refused("Give a reason. The players and the chronicle will show it.")
        # To agree with a report keeps its score, and the tracker's account of it.
        tracked, said = None, table.latest_claim
        if said and said.winner == winner:
            if said is table.open_report:
                scores = scores or scores_of(said)
            tracked = said.tracked if scores == scores_of(said) else None
        fixture = table.fixture
        if (battle := fixture.battle) is None:
            battle = self._drafts.add(fixture, table.entrants)
            if fixture.pk:
                self._opened.append(fixture)
        if fixture.state == Fixture.State.POSTPONED:
            self._postponed.append(fixture.pk)
        a, b = scores or (None, None)
        result = Result(battle=battle, winner=winner, score_a=a, score_b=b, notes=reason)
        result.fallen, result.tracked = list(fallen), tracked
        self._results.append(result)
        return result

    def save(self) -> None:
        """A fixture that has never been saved gains its battle, and is left to the caller."""
        self._drafts.save()
        Fixture.objects.bulk_update(self._opened, ["battle"])
        Fixture.objects.filter(pk__in=self._postponed).update(state=Fixture.State.SET)
        rule_results(self._referee, self._results)


def lay_out_ahead(campaign: Campaign, tables: Iterable[Table]) -> None:
    """Call it before taking the lock. Maps are slow to lay out, and the theatres remember them."""
    drafts = Drafts(campaign, mapped=True)
    for table in tables:
        if table.fixture.district and not table.fixture.battle:
            # The write itself refuses; and a district may be removed between two of these reads.
            with suppress(Refused, KeyError):
                drafts.add(table.fixture, table.entrants)


def needs_reason(table: Table, winner: str, scores: Scores) -> bool:
    """Anything does but a first result, or agreeing with an undisputed first report."""
    said = table.open_report
    if table.standing or said is None:
        return table.standing is not None
    differs = winner != said.winner or scores not in (None, scores_of(said))
    return differs or said.status == Result.Status.DISPUTED
