"""How far a battle has come, for lists and page heads."""

from collections.abc import Sequence

from django.db import models

from battles.models import Battle, Result


class Stage(models.TextChoices):
    SETTING_UP = "setting-up", "Setting up"
    READY = "ready", "Ready to play"
    IN_PLAY = "in-play", "In play"
    REPORTED = "reported", "Result to confirm"
    DISPUTED = "disputed", "Result disputed"
    FINISHED = "finished", "Finished"


BY_RESULT: dict[str, Stage] = {
    Result.Status.REPORTED: Stage.REPORTED,
    Result.Status.DISPUTED: Stage.DISPUTED,
    Result.Status.CONFIRMED: Stage.FINISHED,
}


def standing_result(results: Sequence[Result]) -> Result | None:
    """The last that was confirmed, or failing that the last reported."""
    return max(results, key=lambda r: (r.status == Result.Status.CONFIRMED, r.pk), default=None)


def stage_of(battle: Battle, result: Result | None) -> Stage:
    if result and result.status in BY_RESULT:
        return BY_RESULT[result.status]
    if battle.in_play:
        return Stage.IN_PLAY
    return Stage.READY if battle.revealed else Stage.SETTING_UP
