"""The `hivewar` command: Django's management commands, outside a checkout too."""

import os
import sys
import textwrap
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)

LISTED_FIRST = ("serve", "demo", "roster", "print")
KEEPING = ("backup", "restore")
FOR_ADMINS = {
    "createsuperuser": "Create a site admin.",
    "changepassword": "Set an account's password.",
    "axes_reset": "Lift every pause on signing in.",
}
# Our own commands prepare the database themselves; these are other people's.
NEED_DATABASE = {*FOR_ADMINS, "clearsessions", "dumpdata", "loaddata", "runserver", "shell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hivewar_site.settings")
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"hivewar {version('hivewar')}")
        return
    try:
        django.setup()
        if arguments in ([], ["-h"], ["--help"]):
            print(overview())
            return
        if arguments[0] in NEED_DATABASE:
            from hivewar_site.database import prepare_database

            prepare_database()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"hivewar: {error}")
    execute_from_command_line(["hivewar", *arguments])


def overview() -> str:
    commands = get_commands()
    ours = {
        name: load_command_class(commands[name], name).help.partition("\n")[0]
        for name in dict.fromkeys([*LISTED_FIRST, *sorted(commands)])
        if name in commands
        and name not in ("migrate", "runserver")
        and not commands[name].startswith(("django", "axes"))
    }
    keeping = {name: ours.pop(name) for name in KEEPING} | FOR_ADMINS
    return (
        "Hive War: armies, battles and printed sheets for tabletop wargame clubs.\n\n"
        "Usage: hivewar COMMAND [options]\n\n"
        f"{_table(ours)}\n\nLooking after a site:\n{_table(keeping)}\n\n"
        "`hivewar COMMAND --help` gives a command's options.\n"
        "`hivewar help` lists Django's commands too, all of which work here."
    )


def _table(rows: dict[str, str]) -> str:
    return "\n".join(
        textwrap.fill(text, 80, initial_indent=f"  {name:<17}", subsequent_indent=" " * 19)
        for name, text in rows.items()
    )
