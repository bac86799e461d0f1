"""Once the armies are deployed, a secret moves only with the opponent's consent.

The requests stand in the log and nowhere else. One consent covers one pick, which only a secret
line names. It ends in the same ways whatever the pick, or its ending would tell traps from a ruin.
"""

from dataclasses import dataclass, replace

from battles.log_store import PLAY
from battles.models import Battle, Mode
from battles.play.game import LETTERS, enemy
from battles.services.acting import Act, Actor, acting
from battles.theatres.hive_war.markers.kinds import Siting
from hivewar_site.writes import Refused, Stale

ASKED, ALLOWED, BEGUN, CLOSED = "move-asked", "move-allowed", "move-begun", "move-closed"
CHOSEN, TURN_ENDED = "move-chosen", f"{PLAY}end-turn"
SECRET = "set or move one pick's secret target or traps"


@dataclass(frozen=True)
class MoveRequest:
    id: str
    letter: str
    """The side that wants to move."""
    is_allowed: bool
    is_begun: bool = False
    """Something has been saved under it, so it now covers only that pick."""


def move_requests(battle: Battle) -> dict[str, MoveRequest]:
    """By side, those still open. Reopening the set-up ends all, and a turn's end those begun."""
    requests: dict[str, MoveRequest] = {}
    if not battle.deployed:
        return requests
    kinds = [f"{step}-{letter}" for step in (ASKED, ALLOWED, BEGUN, CLOSED) for letter in LETTERS]
    events = battle.events.filter(kind__in=[*kinds, "reopened", TURN_ENDED])
    for event_id, kind in events.values_list("public_id", "kind"):
        step, _, letter = kind.rpartition("-")
        if step in (ASKED, ALLOWED):
            requests[letter] = MoveRequest(event_id, letter, is_allowed=step == ALLOWED)
        elif step == BEGUN:
            requests[letter] = replace(requests[letter], is_begun=True)
        elif kind == TURN_ENDED:
            requests = {side: each for side, each in requests.items() if not each.is_begun}
        elif step == CLOSED:
            requests.pop(letter, None)
        else:
            requests.clear()
    return requests


def covers(battle: Battle, request: MoveRequest | None, pick_id: str) -> bool:
    """It reads a secret line, so the answer is only for the side that asked."""
    if request is None or not request.is_begun:
        return bool(request and request.is_allowed)
    chosen = battle.events.filter(kind=CHOSEN, audience=request.letter).last()
    return chosen is not None and chosen.data["about"] == pick_id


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
        if len(act.letters_held) > 1:
            if not both_ticked:
                raise Refused("Both players must tick.")
            if request is None or request.is_begun or not request.is_allowed:
                _log(act, ALLOWED, letter, f"has both players' consent to {SECRET}.")
        elif request is None:
            _log(act, ASKED, letter, f"asked to {SECRET}.")


def answer_move(*, actor: Actor, request_id: str, agree: bool) -> None:
    """The side that asked can only withdraw. Consent stands until used; then either ends it."""
    with acting(actor) as act:
        act.require_unfinished()
        request = next((r for r in move_requests(act.battle).values() if r.id == request_id), None)
        if request is None:
            raise Stale("That request has been answered or withdrawn.")
        if request.is_begun and not agree:
            _log(act, CLOSED, request.letter, f"ended side {request.letter}'s move of a secret.")
        elif request.letter in act.letters_held and not agree:
            _log(act, CLOSED, request.letter, "no longer wants to move a secret.")
        elif request.is_allowed or act.side.letter != enemy(request.letter):
            raise Refused("That is for the other side to decide.")
        elif agree:
            _log(act, ALLOWED, request.letter, f"agreed that side {request.letter} may {SECRET}.")
        else:
            _log(act, CLOSED, request.letter, "declined the request to move a secret.")


def use_consent(act: Act, siting: Siting) -> None:
    """Call it for every change to a secret."""
    if not needs_consent(act.battle):
        return
    request = move_requests(act.battle).get(act.side.letter)
    if request is None or not request.is_allowed:
        raise Refused(
            "The armies are deployed, so setting or moving a secret takes your opponent's consent."
        )
    if not covers(act.battle, request, siting.pick.id):
        raise Refused("That consent was used for another pick. Finish with it, then ask again.")
    if not request.is_begun:
        _log(act, BEGUN, act.side.letter, "set or moved one secret, as agreed.")
        act.log(CHOSEN, f"used that consent for {siting.name}.", secret=True, about=siting.pick.id)


def _log(act: Act, step: str, letter: str, text: str) -> None:
    # An open tracker redraws itself whole when this changes.
    act.battle.terms_version += 1
    act.log(f"{step}-{letter}", text)
