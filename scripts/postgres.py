"""A throwaway PostgreSQL on loopback, for the tests and the benchmarks. Standard library only.

postgres.py COMMAND...    runs the command with HIVEWAR_TEST_POSTGRES naming the server
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DEBIAN_HOME = Path("/usr/lib/postgresql")


def programs() -> Path | None:
    """The folder with the server's programs, which Debian keeps off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    versions = sorted(DEBIAN_HOME.glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return versions[-1].parent if versions else None


@contextmanager
def server(*, durable: bool = True) -> Iterator[str]:
    """The URL of a new, empty server. One that is not `durable` never waits for the disk."""
    if (folder := programs()) is None:
        sys.exit("PostgreSQL is not installed. On Debian: sudo apt-get install postgresql")
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    password, port = secrets.token_hex(16), _free_port()
    with tempfile.TemporaryDirectory(prefix="hivewar-postgres-") as home:
        if user:
            shutil.chown(home, user)
        Path(home, "password").write_text(password)

        def run(program: str, *arguments: str) -> None:
            command = [folder / program, "--pgdata=data", *arguments]
            subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

        access = ["--username=hivewar", "--pwfile=password", "--auth=scram-sha-256"]
        run("initdb", *access, "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories="
        if not durable:
            options += " -c fsync=off -c synchronous_commit=off -c full_page_writes=off"
        run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")
        try:
            yield f"postgres://hivewar:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    # So that the server is stopped too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with server(durable=False) as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"HIVEWAR_TEST_POSTGRES": url}))
