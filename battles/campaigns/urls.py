"""`key` is a campaign's public id. Each part adds its own routes."""

from django.urls import URLPattern, URLResolver, include, path

app_name = "campaigns"

PARTS: tuple[str, ...] = (
    "sheets",
    "running",
    "hive",
    "pairing",
    "opening",
    "results",
    "word",
    "files",
    "records",
)  # fmt: skip
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include(f"battles.campaigns.{part}.urls")) for part in PARTS
]
