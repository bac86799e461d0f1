"""A campaign as files. Each field is named here, so no token or address can slip in."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F

from battles.campaigns.files.selectors import Played, names_of, played_in
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign
from battles.campaigns.rules.standings import Standing, faction_standings, member_standings
from battles.theatres.base import theatres

FORMAT = 1
Row = Sequence[str | int | None]
RESULT_HEADINGS = (
    "Round", "Date", "Player A", "Player B", "Result", "Score A", "Score B",
    "Faction A", "Faction B", "Theatre", "Mission", "District",
)  # fmt: skip
_RESULTS = {
    "A": "A won",
    "B": "B won",
    "draw": "Draw",
    "bye": "Bye",
    "forfeit A": "A forfeited",
    "forfeit B": "B forfeited",
    "forfeit AB": "Both forfeited",
}
# Where the separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
_SETTINGS = (
    "name description preset visibility theatres missions switches win_points draw_points "
    "loss_points bye_points challenge_cap districts_remember districts_worsen ended created_at hive"
)


def as_csv(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    # Without the mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str | int | None) -> str | int | None:
    return _FORMULA.sub(r"\1'", " ".join(cell.split())) if isinstance(cell, str) else cell


def _factions(campaign: Campaign) -> dict[int | None, str]:
    return dict(campaign.factions.values_list("pk", "name"))


def players(campaign: Campaign) -> Iterator[Row]:
    names = names_of(campaign)
    yield "Player", "Faction", "Status"
    for key, faction, dropped in campaign.members.values_list("pk", "faction__name", "dropped"):
        yield names[key], faction, "Dropped out" if dropped else "Playing"


def standings(campaign: Campaign) -> Iterator[Row]:
    ranked, names = member_standings(war_of(campaign)), names_of(campaign)
    factions = dict(campaign.members.values_list("pk", "faction__name"))
    yield (
        "Rank", "Player", "Faction", "Points", "Won", "Drawn", "Lost", "Byes", "Awarded",
        "Strength of schedule",
    )  # fmt: skip
    for rank, key, each, figures in ranked:
        games = each.won, each.drawn, each.lost, each.byes
        yield rank, names[key], factions[key], each.points, *games, each.awarded, figures[2]


def results(campaign: Campaign) -> Iterator[Row]:
    played, names, factions = played_in(campaign), names_of(campaign), _factions(campaign)
    districts = dict[int | None, str](campaign.districts.values_list("pk", "name"))
    missions = {slug: theatre.missions() for slug, theatre in theatres().items()}
    yield RESULT_HEADINGS
    for fixture, table, entrants, _ in played:
        if not (game := table.game).verdict:
            continue
        sides = [{each.faction_id for each in entrants if each.letter == side} for side in "AB"]
        source = fixture.battle or fixture
        yield (
            game.round,
            game.date.isoformat() if game.date else "",
            *(" & ".join(names[key] for key in side) for side in (game.a, game.b)),
            _RESULTS[game.verdict],
            *(game.scores or (None, None)),
            *(factions.get(*side) if len(side) == 1 else "" for side in sides),
            theatres()[source.theatre].name if source.theatre in missions else "",
            missions.get(source.theatre, {}).get(source.mission),
            districts.get(fixture.district_id),
        )


def template(campaign: Campaign) -> Iterator[Row]:
    """Headings alone, so that no example row is imported by mistake."""
    yield RESULT_HEADINGS


TABLES: dict[str, Callable[[Campaign], Iterator[Row]]] = {
    "standings": standings,
    "players": players,
    "results": results,
    "template": template,
}


def as_json(campaign: Campaign) -> bytes:
    war = war_of(campaign)
    districts = campaign.districts.prefetch_related("neighbours")
    document = {
        "format": FORMAT,
        "campaign": _fields(campaign, _SETTINGS),
        "organisers": list(campaign.organisers.order_by("name").values_list("name", flat=True)),
        "factions": list(campaign.factions.values("id", "name", "position")),
        "players": list(
            campaign.members.values("id", "faction", "dropped", "joined_at", name=F("player__name"))
        ),
        "rounds": [
            _fields(each, "number name starts ends points_limit")
            | {"absent": [member.pk for member in each.absent.all()]}
            for each in campaign.rounds.prefetch_related("absent")
        ],
        "districts": [
            _fields(each, "id name kind theatre shape above_id first_holder_id first_level bonus")
            | {"neighbours": [other.pk for other in each.neighbours.all()]}
            | {"holder": ground.holder, "fallen": sorted(ground.fallen)}
            for each in districts
            if (ground := war.districts.get(each.pk))
        ],
        "fixtures": [_fixture(each) for each in played_in(campaign)],
        "deeds": [
            _fields(each, "kind round_number title text member_id faction_id district_id amount")
            | {"by": each.by.name, "created_at": each.created_at}
            for each in campaign.deeds.select_related("by")
        ],
        "standings": {
            "players": [_standing(each) for each in member_standings(war)],
            "factions": [_standing(each) for each in faction_standings(war)],
        },
    }
    return json.dumps(document, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()


def _fields(row: object, names: str) -> dict[str, Any]:
    return {name.removesuffix("_id"): getattr(row, name) for name in names.split()}


def _fixture(played: Played) -> dict[str, Any]:
    fixture = played.fixture
    return {
        "round": fixture.round.number,
        **_fields(fixture, "id table kind state forfeited_by district_id attacker date created_at"),
        **_fields(fixture.battle or fixture, "theatre mission"),
        "entrants": [
            _fields(each, "letter member_id faction_id")
            | {"stand_in": each.stand_in.name if each.stand_in else None}
            for each in played.entrants
        ],
        "results": [
            _fields(each, "winner score_a score_b fallen status reported_by notes created_at")
            | {"objection": each.objection, "by_organiser": each.referee_id is not None}
            for each in played.results
        ],
    }


def _standing(standing: Standing) -> dict[str, Any]:
    return _fields(standing, "rank id") | _fields(
        standing.record, "points won drawn lost byes awarded"
    )
