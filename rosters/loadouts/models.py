from django.db import models

from rosters.models import Roster
from rulesdata.hive_war.loadout import Loadout, load_loadout


class PreparedLoadout(models.Model):
    """Picks made ahead of a battle. They stand apart from the army, which gets shared."""

    roster = models.ForeignKey(Roster, on_delete=models.CASCADE, related_name="loadouts")
    density = models.CharField(max_length=40)
    # Empty for missions without roles.
    role = models.CharField(max_length=10, blank=True)
    document = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["roster", "density", "role"], name="one_loadout_per_density_and_role"
            )
        ]

    def __str__(self) -> str:
        return f"{self.density}, {self.role or 'no role'}"

    @property
    def loadout(self) -> Loadout:
        return load_loadout(self.document)
