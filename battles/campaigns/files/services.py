"""Writing what a preview showed. It is one transaction, so all or nothing."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import F, Max
from django.template.defaultfilters import pluralize

from battles.campaigns.files.reading.plan import Addition, Plan, plan_of
from battles.campaigns.files.reading.rows import Contents
from battles.campaigns.files.selectors import known_of
from battles.campaigns.models import Entrant, Fixture, Member
from battles.campaigns.pairing.services import add_round
from battles.campaigns.results.rulings import Rulings
from battles.campaigns.results.tables import Table, tables_in
from battles.campaigns.running.services import add_named
from battles.campaigns.writing import Writer, lock_battles
from hivewar_site.writes import Refused, Stale


def import_contents(
    writer: Writer, contents: Contents, answers: Mapping[str, str], seen: str
) -> str:
    """`seen` is the stamp of the plan that was previewed. Returns a few words on what was added."""
    # The plan depends on which tables have a report, and a battle's own pages can add one.
    lock_battles(writer.campaign.fixtures.only("campaign", "battle"))
    plan = plan_of(contents, known_of(writer.campaign), answers)
    if not plan.is_settled or plan.stamp != seen:
        raise Stale("The campaign or your answers have changed. Check the preview again.")
    factions = {each.pk: each for each in writer.campaign.factions.all()}
    members = {each.pk: each for each in writer.campaign.members.select_related("player")}
    for key, faction in plan.newcomers.items():
        members[key] = add_named(writer, plan.names[key], factions.get(faction or 0))
    for number in plan.rounds:
        add_round(writer, number)
    _add_games(writer, plan.additions, members)
    changed = {addition.game.round or 0 for addition in plan.additions}
    writer.campaign.rounds.filter(number__in=changed).update(version=F("version") + 1)
    if added := summary_of(plan):
        writer.note(f"imported {added}.")
    return added


def summary_of(plan: Plan) -> str:
    counts = {"player": len(plan.newcomers), "result": len(plan.additions)}
    return " and ".join(f"{n} {noun}{pluralize(n)}" for noun, n in counts.items() if n)


def _add_games(writer: Writer, additions: Sequence[Addition], members: dict[int, Member]) -> None:
    tables = list(_tables_for(writer, additions, members))
    # A past game was not played on a map of ours.
    rulings = Rulings(writer, mapped=False)
    for addition, table in zip(additions, tables, strict=True):
        try:
            _fill(addition, table, members, rulings)
        except Refused as refusal:
            raise Refused(f"{addition.where}: {refusal} Nothing was imported.") from None
    rulings.save()
    new = [table for table in tables if not table.fixture.pk]
    Fixture.objects.bulk_create(table.fixture for table in new)
    Entrant.objects.bulk_create(entrant for table in new for entrant in table.entrants)


def _fill(addition: Addition, table: Table, members: dict[int, Member], rulings: Rulings) -> None:
    game, fixture = addition.game, table.fixture
    a, b = (tuple(members[key].pk for key in side) for side in (game.a, game.b))
    as_written = game._replace(a=a, b=b, round=game.round if addition.is_round_stated else None)
    if addition.table and set(addition.table.game.a) != set(a):
        game = game.turned()
    fixture.import_key, fixture.date = as_written.import_key, game.date or fixture.date
    kind, _, forfeited_by = game.verdict.partition(" ")
    if kind == "forfeit":
        fixture.state, fixture.forfeited_by = Fixture.State.FORFEITED, forfeited_by
    fixture.version += 1
    if fixture.pk:
        fixture.save(update_fields=["import_key", "date", "state", "forfeited_by", "version"])
    if kind not in ("forfeit", "bye"):
        rulings.add(table, game.verdict, game.scores)


def _tables_for(
    writer: Writer, additions: Sequence[Addition], members: dict[int, Member]
) -> Iterator[Table]:
    """For each, the table that it fills, or else a new one that is not saved yet."""
    campaign = writer.campaign
    filled = campaign.fixtures.filter(pk__in=[each.table.id for each in additions if each.table])
    existing = {table.fixture.pk: table for table in tables_in(filled)}
    rounds = {each.number: each for each in campaign.rounds.all()}
    districts = campaign.districts.in_bulk()
    last = dict(campaign.fixtures.order_by().values_list("round").annotate(Max("table")))
    for addition in additions:
        if addition.table:
            yield existing[addition.table.id]
            continue
        game, round = addition.game, rounds[addition.game.round or 0]
        last[round.pk] = last.get(round.pk, 0) + bool(game.b)
        fixture = Fixture(
            campaign=campaign,
            round=round,
            table=last[round.pk] if game.b else 0,
            kind=Fixture.Kind.PAIRED if game.b else Fixture.Kind.BYE,
            theatre=addition.theatre,
            mission=addition.mission,
            district=districts.get(addition.district),
        )
        entrants = [
            Entrant(
                fixture=fixture,
                letter=letter,
                member=members[key],
                faction_id=faction or members[key].faction_id,
            )
            for letter, side, faction in zip("AB", (game.a, game.b), addition.factions, strict=True)
            for key in side
        ]
        yield Table(fixture, entrants, [])
