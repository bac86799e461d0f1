from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Slow work. Requests with the same kind and key share one."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=128)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    # Emptied when the job ends, since it may hold a secret.
    payload = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    percent = models.PositiveSmallIntegerField(default=0)
    # The step under way, or why the job failed.
    message = models.TextField(blank=True)
    failure = models.CharField(max_length=40, blank=True)
    # Also tells one claim from the next, so a worker that lost its claim can change nothing.
    attempts = models.PositiveSmallIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_per_key")]
        indexes = [models.Index(fields=["state", "kind"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)
