"""Writing play into the log. Either side may record for both, and anything can be undone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from battles.log import Entry, Happening, Note, Undo, undone_ids
from battles.log_store import PLAY, kinds_of
from battles.models import Event, Result
from battles.services.acting import Act, Actor, acting
from battles.visibility import BattleView, view_of
from hivewar_site.writes import Refused
from rulesdata.dice import throw

MOST_ENTRIES = 20_000


def record(*, actor: Actor, kind: str, fields: Mapping[str, Any]) -> BattleView:
    """Log one happening, unless it stands already, and return the actor's view after it.

    A happening that needs dice and brings none has them thrown by the app.
    """
    with acting(actor) as act:
        view = view_of(act.battle, act.letters_held)
        if view.is_closed:
            raise Refused("The result is confirmed, so the log is closed.")
        if len(view.entries) >= MOST_ENTRIES:
            raise Refused(f"A log holds at most {MOST_ENTRIES:,} entries.")
        happening = _read(view, kind, fields)
        if isinstance(happening, Undo):
            return _undo(act, view, happening)
        happening = view.theatre.complete(view, happening)
        by_app = not happening.dice and happening.next_die(()) is not None
        happening = _with_dice(happening)
        earlier = view.game.answer_to(happening) if happening.ONCE else None
        # When two phones ask the app for the same roll, the first roll is the one.
        if (earlier and by_app) or view.game.has(happening):
            return view
        place = (earlier.replaces or earlier.id) if earlier else ""
        after = _append(act, view, happening, by_app=by_app, replaces=place)
        if reason := after.game.flagged.get(after.entries[-1].id):
            raise Refused(reason)
        return after


def _read(view: BattleView, kind: str, fields: Mapping[str, Any]) -> Happening:
    model = kinds_of(view.theatre).get(kind)
    if model is None:
        raise Refused("That tap did not arrive whole. Reload the page and try again.")
    try:
        return model.model_validate({k: v for k, v in fields.items() if k in model.model_fields})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]).replace("_", " ").capitalize() if fault["loc"] else "That"
        raise Refused(f"{name}: {fault['msg'].removeprefix('Value error, ')}.") from None


def _with_dice(happening: Happening) -> Happening:
    typed = list(happening.dice)
    thrown: list[int] = []
    while (faces := happening.next_die(thrown)) is not None:
        if happening.dice and not typed:
            raise Refused(f"This roll needs one more die: a D{faces}.")
        die = typed.pop(0) if happening.dice else throw(faces)
        if not 1 <= die <= faces:
            raise Refused(f"A D{faces} cannot show {die}.")
        thrown.append(die)
    # A form may offer a second die that the first made needless.
    return happening.model_copy(update={"dice": tuple(thrown)})


def _undo(act: Act, view: BattleView, undo: Undo) -> BattleView:
    entry = next((entry for entry in view.entries if entry.id == undo.entry), None)
    if entry is None or isinstance(entry.happening, Note | Undo):
        raise Refused("That is not something that can be undone.")
    if undo.undone == (entry.id in undone_ids(view.entries)):
        return view
    after = _append(act, view, undo.model_copy(update={"dice": ()}))
    if after.game.started:
        view.theatre.require_ready(view)
    return after


def _append(act: Act, view: BattleView, happening: Happening, **marks: Any) -> BattleView:
    who = act.seat.player or act.player
    event = Event.objects.create(
        battle=act.battle,
        kind=PLAY + happening.KIND,
        side=act.side.letter,
        actor=who,
        data=happening.model_dump(mode="json"),
        **marks,
    )
    entry = Entry(event.public_id, happening, event.side, who.name, event.created_at, **marks)
    after = replace(view, version=view.version + 1, entries=(*view.entries, entry))
    battle = act.battle
    battle.in_play = after.game.started
    # Undoing the deployment does not free a secret to be moved unseen.
    battle.deployed |= after.game.deployed
    act.changed_openly("in_play", "deployed")
    if view.result and view.result.is_tracked and view.result.status != Result.Status.LAPSED:
        battle.results.filter(public_id=view.result.id).update(status=Result.Status.LAPSED)
        return view_of(battle, act.letters_held)
    return after
