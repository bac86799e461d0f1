"""The address that links and QR codes carry."""

import ipaddress
import os
from urllib.parse import urlsplit


def site_address() -> str:
    return os.environ.get("HIVEWAR_ADDRESS", "http://127.0.0.1:8000").rstrip("/")


def absolute_url(path: str) -> str:
    return site_address() + path


def phones_can_reach() -> bool:
    """False while the address is loopback, which only this computer can open."""
    host = urlsplit(site_address()).hostname or "localhost"
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host != "localhost"
