"""What a battle of this theatre has beyond the shared models."""

from django.db import models

from battles.freeplay.models import FreeSetup


class Setup(FreeSetup):
    battlefield = models.CharField(max_length=40, blank=True)
    # The slugs of the set's effects that are in use.
    effects = models.JSONField(default=list)
    # By side's letter, how many buildings hold an Auxiliary Plasma Reactor.
    reactors = models.JSONField(default=dict)
    # What players have typed: see `engines.Typed`.
    units = models.JSONField(default=dict)
