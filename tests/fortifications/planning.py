"""Plans defences through the real routes. Every datafax here is made up for the tests."""

from hivewar_site.tokens import new_token
from tests.battles.tabletop import field
from tests.freeplay.tabletop import as_drawn


def plan(seat, **data):
    return seat.post("fortifications:plan", seat.letter, **data)


def add(seat, kind, **typed):
    """The address of the new structure's page."""
    url = plan(seat, add=kind).url
    if typed:
        assert save(seat, url, **typed).status_code == 302
    return url


def save(seat, url, **typed):
    """A datafax's fields are named with `fax_` before them."""
    page = seat.client.get(url)
    drawn = as_drawn(page.context["form"], page.context["datafax_form"])
    typed = {name.replace("fax_", "datafax-"): value for name, value in typed.items()}
    data = {**drawn, "seen": field(page, "seen"), "write_key": new_token(), **typed}
    return seat.client.post(url, data)
