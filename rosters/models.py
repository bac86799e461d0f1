from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token
from rosters.source.document import MAX_NAME, Source, load_source
from rulesdata.army import Army, load_army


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
        return self.revisions.defer("source_document").latest("number")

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

    roster = models.ForeignKey(Roster, on_delete=models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    # A short sentence for each thing that was done.
    changes = models.JSONField(default=list)
    points = models.DecimalField(max_digits=15, decimal_places=2)
    source_document = models.JSONField()
    army_document = models.JSONField()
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
    def source(self) -> Source:
        return load_source(self.source_document)

    @cached_property
    def army(self) -> Army:
        return load_army(self.army_document)
