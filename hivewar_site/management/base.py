import os
from pathlib import Path

from django.core.management import BaseCommand


def file_argument(text: str) -> Path:
    """As in a shell, "~club.zip" is a plain name. `Path.expanduser` would raise."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


class PlainCommand(BaseCommand):
    """A command for players: Django's own options work, but stay out of its --help."""

    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }
