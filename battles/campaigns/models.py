"""A campaign's stored facts. Standings, holders and ruins are folded from them, never stored."""

from django.db import models
from django.urls import reverse

from battles.campaigns.hive.colours import COLOURS
from battles.models import Battle
from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token
from rosters.models import Roster


class Campaign(models.Model):
    class Visibility(models.TextChoices):
        PUBLIC = "public", "Public"
        LINK = "link", "By link"
        PRIVATE = "private", "Private"

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    preset = models.CharField(max_length=20)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.LINK)
    organisers = models.ManyToManyField(Player, related_name="organised_campaigns")
    # Empty while nobody can join.
    invite_token = models.CharField(max_length=32, blank=True, db_index=True, default=new_token)
    theatres = models.JSONField(default=list)
    # By theatre. A theatre that has no list allows all of its missions.
    missions = models.JSONField(default=dict)
    switches = models.JSONField(default=dict)
    win_points = models.SmallIntegerField(default=3)
    draw_points = models.SmallIntegerField(default=1)
    loss_points = models.SmallIntegerField(default=0)
    bye_points = models.SmallIntegerField(default=3)
    # The challenges that a player may take part in, each round.
    challenge_cap = models.PositiveSmallIntegerField(default=0)
    # The drawing's own document, with its format version. Empty in a campaign with no map.
    hive = models.JSONField(default=dict)
    districts_remember = models.BooleanField(default=True)
    districts_worsen = models.BooleanField(default=True)
    ended = models.BooleanField(default=False)
    # Of the settings, for forms that overwrite them.
    version = models.PositiveIntegerField(default=1)
    example = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:overview", args=[self.public_id])


class Faction(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="factions")
    name = models.CharField(max_length=40)
    # Chooses its colour and hatch, and stays when others are removed.
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

    @property
    def swatch(self) -> int:
        """The number of its `.faction-n` class. The colours cycle."""
        return self.position % len(COLOURS)


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="memberships")
    faction = models.ForeignKey(Faction, null=True, on_delete=models.RESTRICT, related_name="+")
    # Set while the place is only a name, which its player can claim.
    claim_token = models.CharField(max_length=32, blank=True, db_index=True)
    dropped = models.BooleanField(default=False)
    # Brought to each battle unless the player chooses another.
    roster = models.ForeignKey(Roster, null=True, on_delete=models.SET_NULL, related_name="+")
    wants_email = models.BooleanField(default=False)
    feed_token = models.CharField(max_length=32, unique=True, default=new_token)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "player", name="one_place_a_player")]

    def __str__(self) -> str:
        return self.player.name


class Round(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=60, blank=True)
    starts = models.DateField(null=True, blank=True)
    ends = models.DateField(null=True, blank=True)
    points_limit = models.PositiveIntegerField(null=True, blank=True)
    absent = models.ManyToManyField(Member, related_name="+", blank=True)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="one_round_a_number")]

    def __str__(self) -> str:
        return self.name or f"Round {self.number}"


class District(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="districts")
    name = models.CharField(max_length=60)
    # What it is, such as hab-blocks, and so where battles for it are played.
    kind = models.CharField(max_length=30)
    theatre = models.CharField(max_length=40)
    # Where it lies in the campaign's drawing.
    shape = models.JSONField(default=dict)
    neighbours = models.ManyToManyField("self", blank=True)
    # For tunnels, the district that they run under.
    above = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")
    first_holder = models.ForeignKey(
        Faction, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Where it starts on its theatre's scale of ruin, counting from 0.
    first_level = models.PositiveSmallIntegerField(default=0)
    bonus = models.CharField(max_length=30, blank=True)
    seed = models.CharField(max_length=40, default=new_token)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Fixture(models.Model):
    """A table in a round, or a bye. Its result is its battle's."""

    class Kind(models.TextChoices):
        PAIRED = "paired"
        CHALLENGE = "challenge"
        BYE = "bye"

    class State(models.TextChoices):
        OFFERED = "offered", "Waiting to be accepted"
        SET = "set", "To play"
        POSTPONED = "postponed", "Postponed"
        FORFEITED = "forfeited", "Forfeited"
        CANCELLED = "cancelled", "Cancelled"

    public_id = models.CharField(max_length=32, unique=True, default=new_token)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, on_delete=models.RESTRICT, related_name="fixtures")
    table = models.PositiveSmallIntegerField(default=0)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PAIRED)
    state = models.CharField(max_length=10, choices=State, default=State.SET)
    forfeited_by = models.CharField(max_length=2, blank=True, help_text="A, B or AB.")
    theatre = models.CharField(max_length=40, blank=True)
    mission = models.CharField(max_length=60, blank=True)
    district = models.ForeignKey(District, null=True, on_delete=models.RESTRICT, related_name="+")
    attacker = models.CharField(max_length=1, blank=True)
    date = models.DateField(null=True, blank=True)
    # Made when its set-up begins, or when a result is typed in.
    battle = models.OneToOneField(Battle, null=True, on_delete=models.RESTRICT, related_name="+")
    # Names the row of a file that it came from, so that importing twice adds nothing.
    import_key = models.CharField(max_length=64, blank=True)
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Table {self.table}"


class Entrant(models.Model):
    """A member's place on one side of a fixture. A bye has only side A."""

    fixture = models.ForeignKey(Fixture, on_delete=models.CASCADE, related_name="entrants")
    letter = models.CharField(max_length=1)
    member = models.ForeignKey(Member, on_delete=models.RESTRICT, related_name="entries")
    # As it was then, so that changing sides rewrites no history.
    faction = models.ForeignKey(Faction, null=True, on_delete=models.RESTRICT, related_name="+")
    # Plays in the member's place. The result is still the member's.
    stand_in = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["letter", "pk"]
        constraints = [models.UniqueConstraint("fixture", "member", name="one_entry_a_member")]

    def __str__(self) -> str:
        return f"{self.member} on side {self.letter}"


class Deed(models.Model):
    """Something that an organiser or a player did, other than a result. The chronicle shows all."""

    class Kind(models.TextChoices):
        POINTS = "points"
        HOLDER = "holder"
        POST = "post"
        NOTE = "note"

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="deeds")
    kind = models.CharField(max_length=10, choices=Kind)
    round_number = models.PositiveSmallIntegerField(default=0)
    by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    title = models.CharField(max_length=120, blank=True)
    # The reason, the post, or words that follow the player's name.
    text = models.TextField(blank=True)
    member = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="+")
    faction = models.ForeignKey(Faction, null=True, on_delete=models.RESTRICT, related_name="+")
    district = models.ForeignKey(District, null=True, on_delete=models.CASCADE, related_name="+")
    amount = models.SmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title or self.text


class UnitRecord(models.Model):
    """What became of one of a roster's units in a battle. Unit ids outlive revisions."""

    roster = models.ForeignKey(Roster, on_delete=models.CASCADE, related_name="+")
    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="+")
    unit_id = models.CharField(max_length=40)
    fate = models.CharField(max_length=20, blank=True)
    honour = models.CharField(max_length=120, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("roster", "battle", "unit_id", name="one_record_a_unit")
        ]

    def __str__(self) -> str:
        return self.honour or self.fate
