"""All that has happened in a campaign, as plain rows, newest first."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, Deed
from battles.campaigns.records.games import Game, Report, games_of
from battles.campaigns.rules.war import War
from battles.models import Result
from battles.play.game import enemy
from battles.reports.models import Notes
from rulesdata.phrases import counted


class Story(NamedTuple):
    author: str
    text: str


@dataclass(frozen=True)
class Entry:
    """Every string is plain text. `text` and a story may hold line breaks."""

    kind: str
    """result, correction, void, dispute, forfeit, bye, points, holder, post or note."""
    at: datetime.datetime
    round: int
    headline: str
    text: str = ""
    """The reason, the objection or the post."""
    by: str = ""
    """Who did it, as a sentence's worth: "Corrected by ..."."""
    change: str = ""
    """What it changed on the map."""
    score: str = ""
    superseded: bool = False
    game: Game | None = None
    deed: int | None = None
    stories: tuple[Story, ...] = ()

    @property
    def label(self) -> str:
        return {"holder": "Handover"}.get(self.kind, self.kind.capitalize())

    @property
    def setting(self) -> str:
        game = self.game
        return " · ".join(filter(None, (game.mission, game.district))) if game else ""

    @property
    def has_report(self) -> bool:
        return self.kind in ("result", "correction") and not self.superseded


def chronicle_of(campaign: Campaign, war: War | None = None) -> list[Entry]:
    return with_stories(campaign, entries_of(campaign, war or war_of(campaign)))


def entries_of(campaign: Campaign, war: War) -> list[Entry]:
    """Without the players' stories, which a page reads only for the entries that it shows."""
    factions = dict(campaign.factions.values_list("pk", "name"))
    entries: list[Entry] = []
    for game in games_of(campaign):
        entries += _of_game(game, _change(game, war, factions))
    deeds = campaign.deeds.select_related("by", "member__player", "faction", "district")
    entries += map(_of_deed, deeds)
    # Sorted and then turned, so that the later of two made in one instant still comes first.
    return sorted(entries, key=lambda entry: entry.at)[::-1]


def with_stories(campaign: Campaign, entries: Sequence[Entry]) -> list[Entry]:
    battles = [each.game.battle if each.game and each.has_report else None for each in entries]
    notes = Notes.objects.filter(seat__battle__in=campaign.fixtures.values("battle"))
    if len(battles) <= 500:  # SQLite limits a query's parameters.
        notes = notes.filter(seat__battle__in=[key for key in battles if key])
    stories = defaultdict[int | None, tuple[Story, ...]](tuple)
    rows = notes.exclude(text="").order_by("seat")
    for battle, author, text in rows.values_list("seat__battle", "author__name", "text"):
        stories[battle] += (Story(author, text),)
    return [
        replace(entry, stories=stories[battle]) if battle in stories else entry
        for entry, battle in zip(entries, battles, strict=True)
    ]


def _of_game(game: Game, change: str) -> Iterator[Entry]:
    if game.is_bye:
        yield Entry("bye", game.made, game.round, f"{game.names('A')} had a bye")
        return
    has_earlier, is_disputed = False, False
    for report in game.reports:
        # Whoever disputed a report can still confirm it, and its objection stays.
        if report.objection:
            is_disputed = True
            yield _of_dispute(game, report)
        if report.status != Result.Status.CONFIRMED:
            continue
        kind = "void" if report.winner == "void" else "correction" if has_earlier else "result"
        verb = {"void": "Voided", "correction": "Corrected"}.get(kind, "Entered")
        if is_disputed and kind == "result":
            verb = "Settled"
        stands = report is game.result
        yield Entry(
            kind,
            report.at,
            game.round,
            _verdict(game, report),
            text=report.notes if report.referee else "",
            by=f"{verb} by {report.referee}" if report.referee else "",
            change=change if stands else "",
            score=_score(report),
            superseded=not stands,
            game=game,
        )
        has_earlier, is_disputed = True, False
    if game.is_forfeit:
        # A forfeit has no time of its own, so it follows whatever its table last reported.
        at = max((game.made, *(report.at for report in game.reports)))
        yield Entry("forfeit", at, game.round, _forfeit(game), game=game)


def _of_dispute(game: Game, report: Report) -> Entry:
    objector = game.names(enemy(report.reported_by))
    headline = f"{objector} disputed a report that {_verdict(game, report, opening=False)}"
    return Entry(
        "dispute",
        report.at,
        game.round,
        headline,
        report.objection,
        score=_score(report),
        game=game,
    )


def _verdict(game: Game, report: Report, *, opening: bool = True) -> str:
    a, b = game.names("A"), game.names("B")
    if report.winner in ("A", "B"):
        return f"{a} beat {b}" if report.winner == "A" else f"{b} beat {a}"
    if report.winner == "draw":
        return f"{a} drew with {b}"
    end = "is void" if report.winner == "void" else "was abandoned"
    return f"{'The' if opening else 'the'} battle between {a} and {b} {end}"


def _score(report: Report) -> str:
    """In the order of the verdict's names."""
    if report.score_a is None or report.score_b is None or report.winner == "void":
        return ""
    first, second = (report.score_a, report.score_b)[:: -1 if report.winner == "B" else 1]
    return f"{first:,}\N{EN DASH}{second:,}"


def _forfeit(game: Game) -> str:
    if game.forfeited_by in ("A", "B"):
        winner = game.names(enemy(game.forfeited_by))
        return f"{game.names(game.forfeited_by)} forfeited to {winner}"
    return f"{game.names('A')} and {game.names('B')} both forfeited"


def _change(game: Game, war: War, factions: dict[int, str]) -> str:
    if game.fixture not in war.captures:
        return ""
    loser, victor = war.captures[game.fixture]
    taken = f"{factions.get(victor, 'A faction')} took {game.district}"
    return f"{taken} from {factions[loser]}." if loser in factions else f"{taken}."


def _of_deed(deed: Deed) -> Entry:
    entry = Entry(deed.kind, deed.created_at, deed.round_number, "", deed.text, deed=deed.pk)
    who = deed.by.name
    if deed.kind == Deed.Kind.POST:
        return replace(entry, headline=deed.title, by=f"Posted by {who}")
    if deed.kind == Deed.Kind.HOLDER:
        fate = f"handed to {deed.faction}" if deed.faction else "left to nobody"
        return replace(entry, headline=f"{deed.district} was {fate}", by=f"Ruled by {who}")
    if deed.kind == Deed.Kind.POINTS:
        whom = " and ".join(str(each) for each in (deed.member, deed.faction) if each)
        points = counted(abs(deed.amount), "point")
        headline = f"{whom} {'gained' if deed.amount > 0 else 'lost'} {points}"
        return replace(entry, headline=headline, by=f"Ruled by {who}")
    return replace(entry, headline=f"{who} {deed.text}", text="")
