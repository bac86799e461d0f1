from django.contrib.staticfiles.management.commands import runserver
from django.db import DatabaseError

from hivewar_site import greeting
from hivewar_site.accounts.models import SiteConfig


class Command(runserver.Command):
    """Django's development server, with working links and the admin's first one."""

    addr: str

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        host = "127.0.0.1" if self.addr in ("0", "0.0.0.0") else self.addr
        host = "[::1]" if host == "::" else f"[{host}]" if ":" in host else host
        try:
            SiteConfig.write(served_address=f"http://{host}:{server_port}")
            self.stdout.write("\n".join(greeting.entry_links()))
        except DatabaseError:
            return  # Django has just said that the migrations need running.
        self.stdout.flush()
