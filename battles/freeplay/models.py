from django.db import models

from battles.freeplay.brief import TURNS, Objective
from battles.models import Battle


class FreeSetup(models.Model):
    """A theatre's `Setup` adds its own columns to these."""

    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, related_name="+")
    turns = models.PositiveSmallIntegerField(default=TURNS)
    # Each a name, and its usual VP or None.
    objectives = models.JSONField(default=list)
    # The seed that the map was last generated from.
    seed = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.battle)

    def named_objectives(self) -> tuple[Objective, ...]:
        return tuple(Objective(name, vp) for name, vp in self.objectives)
