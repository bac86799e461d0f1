"""What the terminal says when the site starts."""

import io
import os

import segno
from django.conf import settings
from django.db import connection

from hivewar_site import demo
from hivewar_site.accounts.links import first_admin_link, has_admin
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.address import absolute_url, phones_can_reach, site_address
from hivewar_site.outages import unless_disk_is_full


def entry_links() -> list[str]:
    lines, link = [], None
    with unless_disk_is_full("Making the admin's link"):
        link = first_admin_link()
    if link:
        lines += ["", "Create the site admin with this link. It works once:"]
        lines += [f"  {absolute_url(link.get_absolute_url())}"]
    elif not has_admin():
        lines += ["", "The disk is full. Free some space and start again for the admin's link."]
    if player := demo.example_player():
        lines += ["", "Explore the example armies and battles:"]
        lines += [f"  {absolute_url(guest_return_path(player))}"]
    return lines


def data_line() -> str:
    if connection.vendor == "sqlite":
        return f"Its data is in {settings.DATA_DIR}."
    line = f"Its data is in the PostgreSQL database {connection.settings_dict['NAME']}."
    if not os.environ.get("HIVEWAR_SECRET_KEY"):
        line += " Before adding a second host, give them all one HIVEWAR_SECRET_KEY."
    return line


def proxy_lines() -> list[str]:
    proxy = "any host" if settings.PROXY == "*" else settings.PROXY
    return [f"Players reach it as {site_address()}, through a proxy at {proxy}."]


def loopback_lines() -> list[str]:
    if phones_can_reach():
        return [f"Links use {site_address()}, but without --lan only this computer is let in."]
    return ["Only this computer can open it. Start it with --lan to let phones in."]


def lan_lines(addresses: list[str], *, encoding: str, colour: bool) -> list[str]:
    if not phones_can_reach():
        return [
            f"Links use {site_address()}, which phones cannot open. Change the configured address."
            if addresses
            else "This computer is on no network. Join one, and start the site again."
        ]
    address = site_address()
    lines = ["", "Phones on the same network can scan this code, or open", f"  {address}", ""]
    lines += terminal_qr(address, encoding=encoding, colour=colour)
    if others := [other for other in addresses if other != address]:
        lines += ["", f"If they cannot, try {' or '.join(others)}, and set that under Admin."]
    return lines


def terminal_qr(url: str, *, encoding: str, colour: bool) -> list[str]:
    has_blocks = b"?" not in "▀▄█".encode(encoding, errors="replace")
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(out=drawing, border=2, compact=has_blocks)
    # Blocks are the code's light squares, so they must be white whatever the terminal's theme.
    start, end = ("\033[97;40m", "\033[0m") if colour and has_blocks else ("", "")
    return [f"  {start}{line}{end}" for line in drawing.getvalue().splitlines()]
