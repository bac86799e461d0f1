"""The `hivewar` command: Django's management commands, outside a checkout too."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hivewar_site.settings")
    execute_from_command_line(["hivewar", *sys.argv[1:]])
