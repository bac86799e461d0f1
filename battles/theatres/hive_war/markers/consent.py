"""Once the armies are deployed, a secret moves only with the opponent's consent.

The requests stand in the log and nowhere else. None of them names a pick or a place.
"""

from dataclasses import dataclass

from battles.models import LETTERS, Battle, Mode, other
from battles.services.acting import Act, Actor, acting
from hivewar_site.writes import Refused, Stale

ASKED, ALLOWED, CLOSED = "move-asked", "move-allowed", "move-closed"
SECRET = "set or move one secret target or trap"


@dataclass(frozen=True)
class MoveRequest:
    id: str
    letter: str
    """The side that wants to move."""
    is_allowed: bool


def move_requests(battle: Battle) -> dict[str, MoveRequest]:
    """By side, those that wait for an answer or for their move. Reopening the set-up ends them."""
    requests: dict[str, MoveRequest] = {}
    if not battle.deployed:
        return requests
    kinds = [f"{step}-{letter}" for step in (ASKED, ALLOWED, CLOSED) for letter in LETTERS]
    events = battle.events.filter(kind__in=[*kinds, "reopened"])
    for event_id, kind in events.values_list("public_id", "kind"):
        step, _, letter = kind.rpartition("-")
        if step in (ASKED, ALLOWED):
            requests[letter] = MoveRequest(event_id, letter, is_allowed=step == ALLOWED)
        elif step == CLOSED:
            requests.pop(letter, None)
        else:
            requests.clear()
    return requests


def needs_consent(battle: Battle) -> bool:
    return battle.deployed and battle.mode != Mode.SOLO


def ask_to_move(*, actor: Actor, both_ticked: bool = False) -> None:
    """`both_ticked` is for one device that holds both sides, where asking is done aloud."""
    with acting(actor) as act:
        act.require_unfinished()
        letter = act.side.letter
        if not needs_consent(act.battle):
            raise Stale("You can move your secrets without asking.")
        request = move_requests(act.battle).get(letter)
        if act.battle.mode == Mode.SHARED:
            if not both_ticked:
                raise Refused("Both players must tick.")
            if not (request and request.is_allowed):
                _log(act, ALLOWED, letter, f"has both players' consent to {SECRET}.")
        elif request is None:
            _log(act, ASKED, letter, f"asked to {SECRET}.")


def answer_move(*, actor: Actor, request_id: str, agree: bool) -> None:
    """The side that asked can only withdraw, and consent once given is not taken back."""
    with acting(actor) as act:
        act.require_unfinished()
        request = next((r for r in move_requests(act.battle).values() if r.id == request_id), None)
        if request is None:
            raise Stale("That request has been answered or withdrawn.")
        if request.letter in act.letters_held and not agree:
            _log(act, CLOSED, request.letter, "no longer wants to move a secret.")
        elif request.is_allowed or act.side.letter != other(request.letter):
            raise Refused("That is for the other side to decide.")
        elif agree:
            _log(act, ALLOWED, request.letter, f"agreed that side {request.letter} may {SECRET}.")
        else:
            _log(act, CLOSED, request.letter, "declined the request to move a secret.")


def spend_consent(act: Act) -> None:
    """Call it for every change to a secret."""
    if not needs_consent(act.battle):
        return
    request = move_requests(act.battle).get(act.side.letter)
    if request is None or not request.is_allowed:
        raise Refused(
            "The armies are deployed, so setting or moving a secret takes your opponent's consent."
        )
    _log(act, CLOSED, act.side.letter, "set or moved one secret, as agreed.")


def _log(act: Act, step: str, letter: str, text: str) -> None:
    # An open tracker redraws itself whole when this changes.
    act.battle.terms_version += 1
    act.log(f"{step}-{letter}", text)
