"""What a visitor to the overview should do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battles.campaigns.access import Visitor
from battles.campaigns.models import Fixture, Round
from battles.campaigns.pairing.tables import Table
from battles.campaigns.running.selectors import is_by_challenge
from battles.campaigns.word.engagements import last_status
from battles.models import Result
from rulesdata.phrases import counted


class Step(NamedTuple):
    title: str
    text: str
    action: str = ""
    url: str = ""


def next_steps(
    visitor: Visitor, rounds: Sequence[Round], current: Round, tables: Sequence[Table], players: int
) -> list[Step]:
    if visitor.campaign.ended:
        return [
            Step(
                "The war is over", "The standings are final.", "See them", visitor.url("standings")
            )
        ]
    steps = list(_of_player(visitor, current, tables))
    if visitor.is_insider:
        steps += _of_earlier_rounds(visitor, rounds, current)
    if visitor.is_organiser and (players >= 2 or tables):
        following = next((each for each in rounds if each.number > current.number), None)
        steps += _of_organiser(
            visitor, current, following, [each for each in tables if each.status != "offered"]
        )
    if not visitor.is_insider:
        text = "Ask an organiser for the invitation link. You need no account."
        is_open = bool(visitor.campaign.invite_token)
        steps.append(
            Step("Want to play?", text if is_open else "It is closed to new players for now.")
        )
    return steps


def _of_player(visitor: Visitor, current: Round, tables: Sequence[Table]) -> Iterator[Step]:
    member, page = visitor.member, visitor.url("round", current.number)
    own = [each for each in tables if each.seats(visitor.player.pk if visitor.player else None)]
    for table in own:
        facts = (f"Table {table.number}", table.mission, table.district)
        where = ", ".join(str(each) for each in facts if each)
        url = visitor.url("table", table.key)
        if table.is_bye:
            yield Step("You have the bye", f"There is no table for you in {current}.")
        elif table.status == "offered":
            yield Step(table.title, "A challenge waits for its answer.", "See it", page)
        elif table.is_to_play:
            yield Step(
                table.title,
                f"{where}.",
                "Go to your table",
                url,
            )
        elif table.status in ("reported", "disputed"):
            waits = "waits to be confirmed" if table.status == "reported" else "is disputed"
            yield Step(table.title, f"The result {waits}.", "See the result", url)
        else:
            yield Step(table.title, f"{table.result or table.state}.")
    if member is None:
        return
    if member.dropped:
        text = "Your results stand, and you are left out of new pairings."
        yield Step("You have dropped out", text, "Come back", visitor.url("place", member.pk))
    elif visitor.campaign.challenge_cap and not any(each.is_to_play for each in own):
        yield Step("Find a game", "Choose an opponent yourself.", "Challenge a player", page)
    elif not own and not visitor.is_organiser:
        text = "Your table appears here when the organiser pairs you."
        # A guest keeps no rosters, and needs their way back in.
        action = "Choose your roster" if visitor.actor.user_id else "Keep your link"
        yield Step("You are in", text, action, visitor.url("place", member.pk))


def _of_earlier_rounds(visitor: Visitor, rounds: Sequence[Round], current: Round) -> Iterator[Step]:
    """Pairing a round does not finish those before it."""
    late = (
        visitor.campaign.fixtures.filter(round__number__lt=current.number)
        .filter(state__in=(Fixture.State.SET, Fixture.State.POSTPONED))
        .exclude(kind=Fixture.Kind.BYE)
        .alias(last=last_status("battle"))
        .exclude(last=Result.Status.CONFIRMED)
    )
    if not visitor.is_organiser:
        late = late.filter(entrants__member=visitor.member)
    counts = Counter(late.values_list("round", flat=True))
    for each in rounds:
        if count := counts[each.pk]:
            text = f"{counted(count, 'result')} to come. A late one counts in its own round."
            title = f"{each} is not finished" if visitor.is_organiser else f"Your game in {each}"
            yield Step(title, text, "See the round", visitor.url("round", each.number))


def _of_organiser(
    visitor: Visitor, current: Round, following: Round | None, tables: Sequence[Table]
) -> Iterator[Step]:
    by_challenge = is_by_challenge(visitor.campaign)
    for table in tables:
        if table.status == "disputed":
            url = visitor.url("table", table.key)
            yield Step("A result is disputed", f"{table.title}.", "Settle it", url)
        gone = [place.name for place in table.places if place.dropped and not place.stand_in]
        if gone and table.is_to_play:
            text = f"Table {table.number} needs a stand-in, a forfeit or a new pairing."
            url = visitor.url("round", current.number)
            yield Step(f"{' and '.join(gone)} dropped out", text, "See the round", url)
    waiting = sum(each.is_outstanding for each in tables)
    if not tables:
        page = visitor.url("round", current.number)
        if by_challenge:
            yield Step(
                "The ladder is open", "Players challenge one another.", "See the round", page
            )
        else:
            text = "Tick who is here, and the site sets the tables."
            yield Step("Ready when you are", text, f"Pair {current}", page)
    elif waiting:
        title = f"{counted(waiting, 'result')} to come"
        text = "Players can report their own, or you can type in the whole round."
        yield Step(title, text, "Enter results", visitor.url("enter", current.number))
        if following and not by_challenge and not any(each.is_to_play for each in tables):
            text, page = (
                "A late result counts in its own round.",
                visitor.url("round", following.number),
            )
            yield Step(f"{following} need not wait", text, f"Pair {following}", page)
    elif following is None and not by_challenge:
        text = "End the campaign to make its standings final, or add another round."
        yield Step("That was the last round", text, "End it", visitor.url("settings") + "#end")
    elif following and not by_challenge:
        page = visitor.url("round", following.number)
        yield Step(
            f"{current} has no games left", "The next can be paired.", f"Pair {following}", page
        )
