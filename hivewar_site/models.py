from django.db import models


class Receipt(models.Model):
    """Proof that a submitted form was carried out, so that sending it again does nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    location = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest
