"""What a Hive War battle has beyond the shared models."""

from django.db import models

from battles.models import Battle, Side


class Setup(models.Model):
    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, related_name="+")
    density = models.CharField(max_length=20, blank=True)
    # Kept through a change to a mission without roles, where it has no effect.
    attacker = models.CharField(max_length=1, blank=True)
    roll_off_winner = models.CharField(max_length=1, blank=True)
    zones_swapped = models.BooleanField(default=False)
    zone_depth = models.PositiveSmallIntegerField(null=True, blank=True)
    # The seed that the map was last generated from.
    seed = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return self.density


class Picks(models.Model):
    side = models.OneToOneField(Side, on_delete=models.CASCADE, related_name="+")
    loadout = models.JSONField(default=dict)
    # By `markers.kinds.roll_keys`. They outlive their picks, so retaking one brings its roll back.
    rolls = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "picks"

    def __str__(self) -> str:
        return f"Picks of {self.side}"


class PickTarget(models.Model):
    """Apart from the loadout, since a target is named after the reveal."""

    picks = models.ForeignKey(Picks, on_delete=models.CASCADE, related_name="targets")
    pick = models.CharField(max_length=40)
    ruins = models.JSONField(default=list)
    note = models.CharField(max_length=200, blank=True)
    shown = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("picks", "pick", name="one_target_a_pick")]

    def __str__(self) -> str:
        return self.pick


class Marker(models.Model):
    """The stored form of `brief.Marker`."""

    picks = models.ForeignKey(Picks, on_delete=models.CASCADE, related_name="markers")
    pick = models.CharField(max_length=40)
    index = models.PositiveSmallIntegerField()
    x = models.FloatField()
    y = models.FloatField()
    facing = models.FloatField(default=0)
    level = models.PositiveSmallIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["index", "pk"]
        constraints = [models.UniqueConstraint("picks", "pick", "index", name="one_marker_a_slot")]

    def __str__(self) -> str:
        return f"{self.pick} {self.index}"
