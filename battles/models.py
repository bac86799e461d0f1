"""What every theatre's battles share. Density, roles and picks belong to the theatre."""

from functools import lru_cache

from django.db import models
from django.urls import reverse

from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token
from rosters.models import Roster
from rulesdata.army import Army, load_army

FORMAT = 1


class Mode(models.TextChoices):
    LINKED = "linked", "Each on their own device"
    SHARED = "shared", "Sharing one device"
    SOLO = "solo", "Run by one player"


class Battle(models.Model):
    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    watch_token = models.CharField(max_length=32, unique=True, default=new_token)
    theatre = models.CharField(max_length=40)
    name = models.CharField(max_length=80, blank=True)
    mission = models.CharField(max_length=60, blank=True)
    points_limit = models.PositiveIntegerField(null=True, blank=True)
    table_width = models.PositiveSmallIntegerField()
    table_depth = models.PositiveSmallIntegerField()
    date = models.DateField(null=True, blank=True)
    switches = models.JSONField(default=dict)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.LINKED)
    host = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    unseated = models.ManyToManyField(Player, related_name="+", blank=True)
    revealed = models.BooleanField(default=False)
    # Play freezes the set-up. Once the armies are deployed, a secret moves only by consent.
    in_play = models.BooleanField(default=False)
    deployed = models.BooleanField(default=False)
    reopen_asked_by = models.CharField(max_length=1, blank=True)
    reopen_reason = models.CharField(max_length=200, blank=True)
    # Counts what spectators can see. A secret act raises only its own Side.version.
    version = models.PositiveIntegerField(default=1)
    terms_version = models.PositiveIntegerField(default=1)
    # The hours after which an unanswered report confirms itself; never, if empty.
    confirm_after = models.PositiveSmallIntegerField(null=True, blank=True)
    # What it is part of, such as a campaign, which wrote this and is never asked: `belonging.py`.
    part_of = models.JSONField(default=dict)
    # Which of the demo's battles this began as.
    example = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or self.public_id

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", args=[self.public_id])


class Side(models.Model):
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="sides")
    letter = models.CharField(max_length=1)
    committed = models.BooleanField(default=False)
    waiver = models.CharField(max_length=200, blank=True)
    waived = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["letter"]
        constraints = [models.UniqueConstraint("battle", "letter", name="one_side_a_letter")]

    def __str__(self) -> str:
        return f"Side {self.letter}"


class FrozenArmy(models.Model):
    """A roster as it stood when it was taken into a battle. Never changed, only replaced."""

    id = models.CharField(max_length=32, primary_key=True, default=new_token)
    document = models.JSONField()

    def __str__(self) -> str:
        return self.id


@lru_cache(maxsize=128)
def thaw(frozen_id: str) -> Army:
    return load_army(FrozenArmy.objects.get(pk=frozen_id).document)


class Seat(models.Model):
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="seats")
    side = models.ForeignKey(Side, on_delete=models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="seats")
    # Acts for a player who is only a name: on a shared device, or in a battle run alone.
    keeper = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    invite_token = models.CharField(max_length=32, blank=True, db_index=True)
    roster = models.ForeignKey(Roster, null=True, on_delete=models.SET_NULL, related_name="+")
    frozen = models.OneToOneField(FrozenArmy, null=True, on_delete=models.SET_NULL)
    army_name = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]
        # It also keeps a guest's seat, with its secrets, from moving to the opponent's account.
        constraints = [models.UniqueConstraint("battle", "player", name="one_seat_a_player")]

    def __str__(self) -> str:
        return self.player.name if self.player else "Open seat"

    @property
    def is_open(self) -> bool:
        """Empty, or arranged for a player who is only a name and for whom nobody acts yet."""
        player = self.player
        if player is None:
            return True
        return not (self.keeper_id or player.user_id or player.return_token or player.is_deleted)

    def is_held_by(self, player: Player) -> bool:
        return player.pk in (self.player_id, self.keeper_id)


class TerrainPiece(models.Model):
    """The stored form of `table.pieces.Piece`."""

    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="pieces")
    piece_id = models.CharField(max_length=32, default=new_token)
    kind = models.CharField(max_length=30)
    x = models.FloatField()
    y = models.FloatField()
    width = models.FloatField()
    depth = models.FloatField()
    angle = models.FloatField(default=0)
    levels = models.PositiveSmallIntegerField(default=0)
    number = models.PositiveSmallIntegerField(default=0)
    name = models.CharField(max_length=60, blank=True)
    version = models.PositiveIntegerField(default=1)
    rating = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("battle", "piece_id", name="one_piece_an_id")]

    def __str__(self) -> str:
        return self.name or self.kind


class Event(models.Model):
    """One line of a battle's log."""

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="events")
    kind = models.CharField(max_length=40)
    side = models.CharField(max_length=1)
    actor = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    audience = models.CharField(max_length=1, blank=True, help_text="A side, or everyone.")
    data = models.JSONField(default=dict)
    by_app = models.BooleanField(default=False, help_text="The app threw its dice.")
    replaces = models.CharField(max_length=32, blank=True)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind


class Result(models.Model):
    """One report of how a battle ended. A correction adds another and keeps this one."""

    class Status(models.TextChoices):
        REPORTED = "reported", "Waiting for confirmation"
        CONFIRMED = "confirmed", "Confirmed"
        DISPUTED = "disputed", "Disputed"
        LAPSED = "lapsed", "Overtaken by the log"

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="results")
    winner = models.CharField(max_length=10, help_text="A, B, draw, abandoned or void.")
    score_a = models.PositiveIntegerField(null=True, blank=True)
    score_b = models.PositiveIntegerField(null=True, blank=True)
    notes = models.TextField(blank=True)
    # A tracked result's verdict, score lines and fallen pieces, safe from later changes of code.
    tracked = models.JSONField(null=True, blank=True)
    # The ids of the pieces that collapsed, whether tracked or ticked.
    fallen = models.JSONField(default=list)
    # A side; or empty, where a referee entered it.
    reported_by = models.CharField(max_length=1, blank=True)
    referee = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    # When a report that nobody answers confirms itself, in a battle that allows that.
    confirms_at = models.DateTimeField(null=True, blank=True, db_index=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.REPORTED)
    objection = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.winner
