"""What a battle of this theatre has beyond the shared models."""

from battles.freeplay.models import FreeSetup


class Setup(FreeSetup):
    pass
