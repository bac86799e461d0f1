import pytest
from django.urls import reverse

from rosters.builder.binding.imports import import_roster
from rosters.models import Roster
from tests.rosters.samples import small_rosz


@pytest.fixture
def roster(owner):
    return import_roster(owner=owner.player, filename="gate-watch.rosz", data=small_rosz())


def url(name, roster, *args):
    return reverse(f"rosters:{name}", args=[roster.public_id, *args])


def fresh(roster):
    return Roster.objects.get(pk=roster.pk)


def unit_named(roster, name):
    return next(unit for unit in fresh(roster).army.units if unit.name == name)


def values_of(*forms):
    """What a browser would send back for forms that a page drew."""
    fields = [field for form in forms for field in form]
    return {field.html_name: field.value() for field in fields if field.value() is not None}


def open_unit(client, roster, name):
    """Opens a unit's form, and returns a function that saves it with some fields changed."""
    address = url("unit", roster, unit_named(roster, name).id)
    shown = values_of(client.get(address).context["form"])
    return lambda **changes: client.post(address, {**shown, **changes})


def set_details(client, roster, **changes):
    shown = values_of(client.get(url("details", roster)).context["form"])
    return client.post(url("details", roster), {**shown, **changes})
