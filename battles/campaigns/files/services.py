"""Writing what a preview showed. The turn is one transaction, so it is all or nothing."""

from collections.abc import Mapping

from django.db.models import F, Max
from django.template.defaultfilters import pluralize

from battles.campaigns.files.reading.plan import Addition, Plan, plan_of
from battles.campaigns.files.reading.rows import Contents
from battles.campaigns.files.selectors import known_of
from battles.campaigns.models import Entrant, Fixture, Member, Round
from battles.campaigns.opening.services import battle_for
from battles.campaigns.pairing.services import add_round
from battles.campaigns.results.services import enter_result
from battles.campaigns.running.services import add_named
from battles.campaigns.writing import Turn
from hivewar_site.writes import Refused, Stale


def import_contents(turn: Turn, contents: Contents, answers: Mapping[str, str], seen: str) -> str:
    """`seen` is the stamp of the plan that was previewed. Returns a few words on what was added."""
    plan = plan_of(contents, known_of(turn.campaign), answers)
    if not plan.is_settled or plan.stamp != seen:
        raise Stale("The campaign or your answers have changed. Check the preview again.")
    factions = {each.pk: each for each in turn.campaign.factions.all()}
    members = {each.pk: each for each in turn.campaign.members.all()}
    for key, faction in plan.newcomers.items():
        members[key] = add_named(turn, plan.names[key], factions.get(faction or 0))
    for number in plan.rounds:
        add_round(turn, number)
    rounds = {each.number: each for each in turn.campaign.rounds.all()}
    for addition in plan.additions:
        try:
            _add(turn, addition, rounds[addition.game.round or 0], members)
        except Refused as refusal:
            raise Refused(f"{addition.where}: {refusal} Nothing was imported.") from None
    changed = {addition.game.round or 0 for addition in plan.additions}
    turn.campaign.rounds.filter(number__in=changed).update(version=F("version") + 1)
    if added := summary_of(plan):
        turn.note(f"imported {added}.")
    return added


def summary_of(plan: Plan) -> str:
    counts = {"player": len(plan.newcomers), "result": len(plan.additions)}
    return " and ".join(f"{n} {noun}{pluralize(n)}" for noun, n in counts.items() if n)


def _add(turn: Turn, addition: Addition, round: Round, members: dict[int, Member]) -> None:
    game = addition.game
    if addition.table:
        fixture = turn.campaign.fixtures.get(pk=addition.table.id)
    else:
        fixture = _seat(turn, addition, round, members)
    a, b = (tuple(members[key].pk for key in side) for side in (game.a, game.b))
    as_written = game._replace(a=a, b=b, round=game.round if addition.is_round_stated else None)
    if addition.table and set(addition.table.game.a) != set(a):
        game = game.turned()
    fixture.import_key, fixture.date = as_written.import_key, game.date or fixture.date
    kind, _, forfeited_by = game.verdict.partition(" ")
    if kind == "forfeit":
        fixture.state, fixture.forfeited_by = Fixture.State.FORFEITED, forfeited_by
    fixture.version += 1
    fixture.save()
    if kind not in ("forfeit", "bye"):
        # A past game was not played on a map of ours.
        battle_for(turn, fixture, set_up=False, mapped=False)
        enter_result(turn, fixture, game.verdict, game.scores)


def _seat(turn: Turn, addition: Addition, round: Round, members: dict[int, Member]) -> Fixture:
    game = addition.game
    last = round.fixtures.aggregate(last=Max("table"))["last"] or 0
    fixture = round.fixtures.create(
        campaign=turn.campaign,
        table=last + 1 if game.b else 0,
        kind=Fixture.Kind.PAIRED if game.b else Fixture.Kind.BYE,
        theatre=addition.theatre,
        mission=addition.mission,
        district_id=addition.district,
    )
    Entrant.objects.bulk_create(
        Entrant(
            fixture=fixture,
            letter=letter,
            member=members[key],
            faction_id=faction or members[key].faction_id,
        )
        for letter, side, faction in zip("AB", (game.a, game.b), addition.factions, strict=True)
        for key in side
    )
    return fixture
