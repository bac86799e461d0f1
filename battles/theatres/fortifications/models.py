"""What a battle of this theatre has beyond the shared models."""

from django.db import models

from battles.freeplay.models import FreeSetup
from battles.models import Side
from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token


class Setup(FreeSetup):
    pass


class Defences(models.Model):
    """One side's, once it has planned any. `rulesdata.fortifications.documents` reads them."""

    side = models.OneToOneField(Side, on_delete=models.CASCADE, related_name="+")
    faction = models.CharField(max_length=20, blank=True)
    structures = models.JSONField(default=dict)
    # Secret: what its markers stand for.
    concealed = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.side)


class SavedDatafax(models.Model):
    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    document = models.JSONField()

    def __str__(self) -> str:
        return self.public_id
