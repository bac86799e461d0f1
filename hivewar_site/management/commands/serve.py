import errno
import ipaddress
import logging
import signal
import socket
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import supports_color
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from waitress.server import create_server

from hivewar_site import greeting, outages, spool, tuning, turns
from hivewar_site.accounts.models import SiteConfig
from hivewar_site.address import DEFAULT_PORT
from hivewar_site.database import prepare_database, prune
from hivewar_site.jobs.worker import MOST_WAITING, start_worker, stop_worker
from hivewar_site.lan import lan_addresses
from hivewar_site.limits import gates
from hivewar_site.management.base import PlainCommand

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
# Costly requests can hold only so many, mostly while they wait. The rest are for taps and polls.
THREADS = gates.MOST_THREADS + MOST_WAITING + 4
# 100 phones hold up to 6 connections each. Windows can watch only 512 sockets at once.
CONNECTIONS = 500 if sys.platform == "win32" else 1000
IDLE_SECONDS = 30
PRUNE_SECONDS = 6 * 60 * 60

logger = logging.getLogger(__name__)


def port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port number (1 to 65535, or 0 for any)")
    return int(text)


def ipv4_address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not an IPv4 address such as 10.0.0.5") from None


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise CommandError(f"{host} is not one of this computer's addresses.") from None
        if error.errno == errno.EADDRINUSE:
            cause = "is taken. Hive War may be running already"
        else:
            cause = f"cannot be used ({error.strerror})"
        other = DEFAULT_PORT + (port == DEFAULT_PORT)
        raise CommandError(f"Port {port} {cause}. Try another, as in --port {other}.") from None


class Command(PlainCommand):
    help = "Start the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=port_number, default=DEFAULT_PORT, metavar="N", help="default: 8000"
        )
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument(
            "--lan", action="store_true", help="let in phones on the same network, with a QR code"
        )
        reach.add_argument(
            "--bind",
            type=ipv4_address,
            default=LOOPBACK,
            metavar="IP",
            help="listen here, for a proxy on another host (default: 127.0.0.1)",
        )

    def handle(self, *args: Any, port: int, lan: bool, bind: str, **options: Any) -> None:
        handlers = {
            number: signal.signal(number, signal.default_int_handler)
            for number in (signal.SIGINT, signal.SIGTERM)
        }
        stopped = threading.Event()
        try:
            with listen(EVERY_INTERFACE if lan else bind, port) as listener:
                self.serve(listener, lan, stopped)
        except KeyboardInterrupt:
            pass
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            stopped.set()
            # Not left to atexit: from Python 3.12, a worker still starting up fails there.
            stop_worker()
        self.stdout.write("Hive War has stopped.")

    def serve(self, listener: socket.socket, lan: bool, stopped: threading.Event) -> None:
        bound, port = listener.getsockname()
        local = f"http://{LOOPBACK if bound == EVERY_INTERFACE else bound}:{port}"
        addresses = [f"http://{host}:{port}" for host in lan_addresses()] if lan else []
        prepare_database()
        try:
            SiteConfig.write(served_address=addresses[0] if addresses else local)
        except DatabaseError as error:
            # With a full disk, players can still read.
            if not outages.log_outage(error, "Starting"):
                raise
        _allow_open_files(CONNECTIONS * 4)
        server: Any = create_server(
            tuning.with_room(get_wsgi_application()),
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            asyncore_use_poll=True,
            # Well above our own limit, whose page explains itself; waitress only hangs up.
            max_request_body_size=settings.LARGEST_REQUEST * 8,
            # A reply is in memory already. Copied to a file, it would fail on a full disk.
            outbuf_overflow=2**30,
            ident="hivewar",
            **_behind_proxy(),
        )
        server.channel_class = spool.Channel
        server.add_task = turns.Turns(server.add_task, **settings.REQUEST_ORDER).add_task
        start_worker()
        tuning.settle_in()
        threading.Thread(target=_keep_pruning, args=[stopped], daemon=True).start()
        self.greet(local, addresses if lan else None, is_private=bound == LOOPBACK)
        server.run()

    def greet(self, local: str, addresses: list[str] | None, *, is_private: bool) -> None:
        lines = [f"Hive War is running at {local}/"]
        if addresses is not None:
            encoding = getattr(self.stdout, "encoding", None) or "utf-8"
            lines += greeting.lan_lines(addresses, encoding=encoding, colour=supports_color())
        elif settings.PROXY:
            lines += greeting.proxy_lines()
        elif is_private:
            lines += greeting.loopback_lines()
        lines += greeting.entry_links()
        lines += ["", f"{greeting.data_line()} Press Ctrl-C to stop."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _behind_proxy() -> dict[str, Any]:
    """waitress then puts the visitor's address and scheme where Django reads them."""
    if not settings.PROXY:
        return {}
    return {
        "trusted_proxy": settings.PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        # A proxy that names no scheme would otherwise be sent to HTTPS for ever.
        "url_scheme": "https" if settings.IS_HOSTED else "http",
    }


def _allow_open_files(count: int) -> None:
    # macOS starts a process with 256.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _keep_pruning(stopped: threading.Event) -> None:
    while not stopped.is_set():
        try:
            prune()
        except DatabaseError as error:
            if not outages.log_outage(error, "Clearing old records"):
                logger.exception("Old records could not be cleared.")
        finally:
            connection.close()
        stopped.wait(PRUNE_SECONDS)
