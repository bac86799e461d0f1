from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from hivewar_site.accounts import names
from hivewar_site.prepared import Prepared
from hivewar_site.tokens import new_token


class AccountManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.name_key(username or ""))


class User(AbstractUser):
    """An account. Everything that a person owns or plays hangs on their Player."""

    username = models.CharField(
        "name", max_length=names.LONGEST_NAME, unique=True, validators=[names.validate_name]
    )
    name_key = models.CharField(max_length=255, unique=True, editable=False)

    objects: ClassVar[AccountManager] = AccountManager()

    def save(self, **kwargs: Any) -> None:
        # Here and not in a service, so that it holds for Django's own commands too.
        self.name_key = names.name_key(self.username)
        is_new = self._state.adding
        with transaction.atomic():
            super().save(**kwargs)
            if is_new:
                Player.objects.create(user=self, name=self.username)


class Player(models.Model):
    """A person at the table: with an account, a guest, or only a name."""

    name = models.CharField(max_length=names.LONGEST_NAME)
    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.SET_NULL)
    return_token = models.CharField(max_length=32, blank=True, db_index=True)
    is_example = models.BooleanField(default=False)
    # Kept for what they shared with others. Nobody can act for them or take their place.
    is_deleted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class OneTimeLink(models.Model):
    """A link that makes the first admin, lets a player sign up, or sets a new password."""

    class Kind(models.TextChoices):
        ADMIN = "first-admin"
        INVITATION = "invitation"
        RESET = "reset"

    kind = models.CharField(max_length=16, choices=Kind)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    note = models.CharField(max_length=names.LONGEST_NAME, blank=True)
    account = models.ForeignKey(
        User, null=True, blank=True, on_delete=models.CASCADE, related_name="resets"
    )
    # A name and not a key: the record of a reset outlives the admin who issued it.
    issued_by = models.CharField(max_length=names.LONGEST_NAME, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    used_at = models.DateTimeField(null=True, blank=True)
    times_told = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} link"

    def get_absolute_url(self) -> str:
        return reverse(f"accounts:{self.kind}", args=[self.token])

    @property
    def is_open(self) -> bool:
        return not self.used_at and (not self.expires_at or self.expires_at > timezone.now())

    @property
    def notice(self) -> str:
        """What a player is told about a reset link that was used on their account."""
        when = date_format(timezone.localtime(self.used_at), "j F Y, H:i")
        return (
            f"Your password was set with a reset link from {self.issued_by} on {when}. "
            "If you did not do that, someone else has been in your account: change your password."
        )


class SiteConfig(models.Model):
    """The one row of choices that hold for the whole site."""

    invitation_only = models.BooleanField(default=False)
    address = models.CharField(max_length=200, blank=True)
    served_address = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return "site settings"

    @classmethod
    def read(cls) -> "SiteConfig":
        return _site_config.first(1) or cls(pk=1)

    @classmethod
    def write(cls, **values: str | bool) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)


_site_config = Prepared(lambda pk: SiteConfig.objects.filter(pk=pk))
