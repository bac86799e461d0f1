"""The address that links and QR codes carry. It never comes from a request's Host header.

Tests choose one with `settings.SITE_ADDRESS`, for instance `live_server.url`.
"""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings

from hivewar_site.accounts.models import SiteConfig

DEFAULT_PORT = 8000


def site_address() -> str:
    """HIVEWAR_ADDRESS, else the admin's choice, else where the site was last served."""
    if settings.SITE_ADDRESS:
        return str(settings.SITE_ADDRESS)
    config = SiteConfig.read()
    return config.address or config.served_address or f"http://127.0.0.1:{DEFAULT_PORT}"


def absolute_url(path: str) -> str:
    return site_address() + path


def phones_can_reach(address: str = "") -> bool:
    """False while the address is loopback, which only this computer can open."""
    host = urlsplit(address or site_address()).hostname or "localhost"
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] != "localhost"
