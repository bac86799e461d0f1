from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from hivewar_site.accounts.models import Player
from hivewar_site.prepared import Prepared
from hivewar_site.tokens import new_token
from rosters.armydata.models import DataSet
from rosters.contents import Contents, keep, recall
from rosters.source.document import MAX_NAME, Source
from rulesdata.army import Army


class Roster(models.Model):
    """One army of one player. Its content is its newest revision."""

    public_id = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="rosters")
    archived = models.BooleanField(default=False)
    # Empty while the roster is private.
    share_token = models.CharField(max_length=32, blank=True, db_index=True)
    # Which of the demo's armies this began as.
    example = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    # Copied from the army at each write, so that a list of rosters loads no trees.
    name = models.CharField(max_length=MAX_NAME)
    faction = models.CharField(max_length=MAX_NAME, blank=True)
    points = models.DecimalField(max_digits=15, decimal_places=2, default=0)
    points_limit = models.PositiveIntegerField(null=True, blank=True)
    unit_count = models.PositiveIntegerField(default=0)
    repriced = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rosters:edit", args=[self.public_id])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.__dict__.pop("current", None)

    @cached_property
    def current(self) -> "Revision":
        revision = _newest.first(self.pk)
        if revision is None:
            raise Revision.DoesNotExist
        revision.roster = self
        return revision

    @property
    def army(self) -> Army:
        return self.current.army


class Revision(models.Model):
    """An entry in a roster's history: a source, and the army resolved from it."""

    class Kind(models.TextChoices):
        STARTED = "started"
        IMPORTED = "imported"
        COPIED = "copied"
        EDITED = "edited"
        RESTORED = "restored"
        UPDATED = "updated"

    roster = models.ForeignKey(Roster, on_delete=models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    # A short sentence for each thing that was done.
    changes = models.JSONField(default=list)
    points = models.DecimalField(max_digits=15, decimal_places=2)
    source_document = models.BinaryField()
    army_document = models.BinaryField()
    # New at each save, since a run of edits shares one revision.
    stamp = models.CharField(max_length=32, default=new_token, editable=False)
    data_set = models.ForeignKey(DataSet, models.PROTECT, null=True, related_name="revisions")
    # What the army data changed by itself in the latest edit.
    notice = models.TextField(blank=True)
    # The original is stored under its digest, and shared by the revisions that come from it.
    file = models.FileField(blank=True)
    file_name = models.CharField(max_length=200, blank=True)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["roster", "number"], name="one_revision_per_number")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @cached_property
    def contents(self) -> Contents:
        if found := recall(self.stamp):
            return found
        # The stamp is read again with them, in case the row has been saved since.
        row = Revision.objects.values_list("stamp", "source_document", "army_document")
        self.stamp, source, army = row.get(pk=self.pk)
        return keep(self.stamp, Contents(bytes(source), bytes(army)))

    @property
    def source(self) -> Source:
        return self.contents.source

    @property
    def army(self) -> Army:
        return self.contents.army


@Prepared
def _newest(roster_id: int) -> models.QuerySet[Revision]:
    revisions = Revision.objects.filter(roster=roster_id).order_by("-number")
    return revisions.defer("source_document", "army_document")[:1]


class Step(models.Model):
    """A state that undo or redo leads to. Of each direction, the newest is taken first."""

    class Direction(models.TextChoices):
        UNDO = "undo"
        REDO = "redo"

    roster = models.ForeignKey(Roster, on_delete=models.CASCADE, related_name="steps")
    direction = models.CharField(max_length=4, choices=Direction)
    change = models.TextField()
    data_set = models.ForeignKey(DataSet, models.PROTECT, null=True, related_name="steps")
    file = models.CharField(max_length=100, blank=True)
    file_name = models.CharField(max_length=200, blank=True)
    source_document = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_direction_display()}: {self.change}"
