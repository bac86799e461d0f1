"""Imports the site once, then forks a real `hivewar serve` for each line on standard input.

A line is JSON: the server's log file, and its kinds of job. The answer is the server's process id.
"""

import fcntl
import gc
import json
import os
import sys
import threading
import time
import traceback

import django
from django.conf import settings
from django.core.management import load_command_class
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from hivewar_site import cli
from hivewar_site.jobs import process


def warm_up():
    """Nothing here opens the database, so each server recovers it for itself."""
    django.setup()
    reverse("home")
    MigrationLoader(None)
    load_command_class("hivewar_site", "serve")
    folder = settings.ASSETS_DIR / "templates"
    for path in folder.glob("battles/**/*.html"):
        get_template(path.relative_to(folder).as_posix())
    gc.collect()
    gc.freeze()


def serve(log, kinds):
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND)
    # Workers inherit the log, so this lock lasts until the last of them has gone.
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    for stream in (1, 2):
        os.dup2(descriptor, stream)
    threading.Thread(target=end_with, args=[os.getppid()], daemon=True).start()
    settings.JOB_KINDS = {kind: settings.JOB_KINDS[kind] for kind in kinds}
    # Or a worker would wait for every other test on the machine.
    process.NICENESS = 0
    sys.argv = ["hivewar", "serve", "--port", "0"]
    cli.main()


def end_with(parent):
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    warm_up()
    while line := sys.stdin.readline():
        if pid := os.fork():
            print(pid, flush=True)
            os.waitpid(pid, 0)
            continue
        try:
            serve(**json.loads(line))
        except BaseException:
            traceback.print_exc()
        os._exit(0)
