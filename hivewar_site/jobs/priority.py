"""Making a worker process give way to the server and its database."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

# Linux lets the whole machine change one session's niceness every tenth of a second.
ATTEMPTS, PAUSE_SECONDS = 10, 0.1


def start_options() -> dict[str, Any]:
    """For `Popen`. Linux shares the cores among sessions first, and PostgreSQL has its own.

    Niceness counts only within a session, so the worker needs one that can be lowered as a whole.
    """
    return {
        "creationflags": getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        "start_new_session": sys.platform == "linux",
    }


def lower(pid: int, steps: int) -> None:
    """To `steps` below this process. It must have been started with `start_options`."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + steps)
            _lower_session(pid, steps)


def _lower_session(pid: int, niceness: int) -> None:
    for _ in range(ATTEMPTS):
        try:
            Path(f"/proc/{pid}/autogroup").write_text(str(niceness), "ascii")
        except BlockingIOError:
            time.sleep(PAUSE_SECONDS)
        else:
            return
