"""Both tables hold only keyed hashes, and can be emptied at any time."""

from django.db import models


class Tally(models.Model):
    """How much of one allowance somebody has spent."""

    key = models.CharField(max_length=32, primary_key=True)
    # When the allowance will be whole again, in microseconds since 1970.
    due = models.BigIntegerField()

    def __str__(self) -> str:
        return self.key


class Ticket(models.Model):
    """Somebody's place in a queue: the job that one of their requests waits for."""

    request = models.CharField(max_length=32, primary_key=True)
    who = models.CharField(max_length=32, db_index=True)
    address = models.CharField(max_length=32, db_index=True)
    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=128)
    issued_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.request
