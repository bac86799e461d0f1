"""What the players add to a battle's report. It belongs to a seat, under its author's name."""

from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from battles.models import Seat
from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token

LONGEST_NOTES = 6000
LONGEST_CAPTION = 200


class Notes(models.Model):
    seat = models.OneToOneField(Seat, on_delete=models.CASCADE, related_name="+")
    author = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "notes"

    def __str__(self) -> str:
        return f"Notes of {self.author}"


class Photo(models.Model):
    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    author = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    caption = models.CharField(max_length=LONGEST_CAPTION, blank=True)
    large = models.FileField(upload_to="photos")
    small = models.FileField(upload_to="photos")
    # Of the small copy.
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.caption or self.public_id

    def delete_files(self) -> None:
        for file in (self.large, self.small):
            file.delete(save=False)


@receiver(post_delete, sender=Photo)
def _files_go_with_their_row(instance: Photo, **kwargs: Any) -> None:
    transaction.on_commit(instance.delete_files, robust=True)
