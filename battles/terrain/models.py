from django.db import models
from django.urls import reverse

from battles.models import Battle
from battles.terrain.document import size_in_words
from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token


class OwnedTerrain(models.Model):
    """One or more like pieces on a player's shelf."""

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="terrain")
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=30)
    width = models.FloatField()
    depth = models.FloatField()
    levels = models.PositiveSmallIntegerField(default=0)
    count = models.PositiveSmallIntegerField(default=1)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "owned terrain"

    def __str__(self) -> str:
        return self.name


class Layout(models.Model):
    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="layouts")
    # Empty while it is private.
    share_token = models.CharField(max_length=32, blank=True, db_index=True)
    theatre = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    document = models.JSONField()
    # Which of the demo's layouts this began as.
    example = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("terrain:layout", args=[self.public_id])

    @property
    def table(self) -> tuple[int, int]:
        width, depth = self.document["table"]
        return width, depth

    @property
    def size(self) -> str:
        return size_in_words(self.table)


class LaidMap(models.Model):
    """How a battle's map stood when it was last laid whole, to tell if it was edited since."""

    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.fingerprint


class EarlierMap(models.Model):
    """A battle's map as it stood when another replaced it."""

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="+")
    document = models.JSONField()
    seed = models.CharField(max_length=40, blank=True)
    is_edited = models.BooleanField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.seed or self.public_id


class RemovedPiece(models.Model):
    """A piece taken off a battle's map, kept so that it can be put back."""

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="+")
    piece = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.public_id
