from django.db import models
from django.utils import timezone

from rosters.engine.audit import Finding
from rulesdata.phrases import counted


class DataSet(models.Model):
    """One game system and its catalogues. The content is in storage, and never changes."""

    digest = models.CharField(max_length=64, unique=True)
    game_id = models.TextField()
    game_name = models.CharField(max_length=200)
    # Where it came from: a repository, or the name of a folder or zip.
    origin = models.CharField(max_length=200)
    is_example = models.BooleanField(default=False)
    files = models.PositiveIntegerField()
    factions = models.PositiveIntegerField()
    left_out = models.JSONField(default=list)
    audit = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # The example's row is made on first use, which does not make it the newest.
        ordering = ["is_example", "-created_at", "-pk"]

    def __str__(self) -> str:
        return f"{self.game_name}, {self.label}"

    @property
    def short_digest(self) -> str:
        return self.digest[:8]

    @property
    def label(self) -> str:
        """Tells it from the game's other sets."""
        return f"{'built in' if self.is_example else self.day} ({self.short_digest})"

    @property
    def day(self) -> str:
        installed = timezone.localtime(self.created_at)
        return f"{installed.day} {installed:%B %Y}"

    @property
    def findings(self) -> list[Finding]:
        return [Finding(**finding) for finding in self.audit]

    @property
    def report(self) -> list[tuple[str, list[Finding]]]:
        """The findings under a heading for each kind that has any."""
        nouns = {
            "dangling": "dangling link",
            "missing": "missing id",
            "unknown": "unknown construct",
        }
        sections = []
        for kind, noun in nouns.items():
            findings = [finding for finding in self.findings if finding.kind == kind]
            if count := sum(finding.count for finding in findings):
                sections.append((counted(count, noun), findings))
        return sections
