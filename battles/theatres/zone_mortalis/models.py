"""What a Zone Mortalis battle has beyond the shared models."""

from django.db import models

from battles.models import Battle


class Setup(models.Model):
    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, related_name="+")
    # Empty for the mission's own map.
    configuration = models.CharField(max_length=20, blank=True)
    top_side = models.CharField(max_length=1, blank=True)
    # The seed that the board was last generated from.
    seed = models.CharField(max_length=40, blank=True)
    # [x, y] by the marker's number. A change of mission empties it.
    moved_markers = models.JSONField(default=dict)
    # Numbers of Sections, or None for the mission's own.
    conduits = models.JSONField(null=True, blank=True)
    # By side's letter and then by unit's id, how many models carry them.
    breacher_charges = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.configuration
