from django.core.management import BaseCommand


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
