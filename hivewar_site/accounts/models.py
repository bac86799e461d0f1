from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. Everything that a person owns or plays hangs on their Player."""


class Player(models.Model):
    """A person at the table: with an account, a guest, or only a name."""

    name = models.CharField(max_length=60)
    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.SET_NULL)
    return_token = models.CharField(max_length=32, blank=True, db_index=True)
    is_example = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
