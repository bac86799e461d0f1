"""A Hostile Battlefields battle, set up through its real routes."""

from tests.freeplay import tabletop as free

UNITS = (
    {"side": "A", "name": "Tall", "scale": 10, "speed": 4, "boosted": 6},
    {"side": "B", "name": "Quick", "scale": 6, "speed": 8, "boosted": 12},
    {"side": "B", "name": "Lances", "scale": 4, "speed": 10, "knight": "on"},
)


def send(seat, route, **data):
    return seat.post(f"hostile_battlefields:{route}", **data)


def open_on(client, battlefield, units=UNITS, **terms):
    seat = free.open_battle(client, "hostile-battlefields", **terms)
    if battlefield:
        assert send(seat, "battlefield", battlefield=battlefield).status_code == 302
    for unit in units:
        assert send(seat, "unit", **unit).status_code == 302
    return seat


def begin(client, battlefield):
    """The seat, and then the ids of UNITS."""
    seat = open_on(client, battlefield)
    seat.play("start")
    return seat, *(engine.id for engine in seat.view.details.engines)
