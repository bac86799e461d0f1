"""How far a battle has come, for lists and page heads."""

from django.db import models

from battles.models import Result


class Stage(models.TextChoices):
    SETTING_UP = "setting-up", "Setting up"
    READY = "ready", "Ready to play"
    REPORTED = "reported", "Result to confirm"
    DISPUTED = "disputed", "Result disputed"
    FINISHED = "finished", "Finished"


BY_RESULT: dict[str, Stage] = {
    Result.Status.REPORTED: Stage.REPORTED,
    Result.Status.DISPUTED: Stage.DISPUTED,
    Result.Status.CONFIRMED: Stage.FINISHED,
}


def stage_of(revealed: bool, last_result_status: str | None) -> Stage:
    if last_result_status:
        return BY_RESULT[last_result_status]
    return Stage.READY if revealed else Stage.SETTING_UP
