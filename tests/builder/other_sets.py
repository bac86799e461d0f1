"""Edited copies of the example army, and a roster's way from one set to another."""

import copy
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rosters.armydata import library, store
from rosters.files.army_data import Reading, read_folder, root_of
from rosters.files.export import as_saved, write_ros
from rosters.models import Roster

DOCUMENTS = read_folder(library.EXAMPLE_FOLDER)


def edited_set(*edits):
    """Installs the example army after each edit has had its way with the documents."""
    documents = copy.deepcopy(DOCUMENTS)
    for edit in edits:
        edit(documents)
    library.example_set()
    return library.shelve(Reading(documents, []), store.pack(documents), origin="a copy")[0]


def holder_of(documents, wanted):
    """The list that holds the element with this id, and the element."""
    waiting = [[root_of(each) for each in documents]]
    for items in waiting:
        for item in (each for each in items if isinstance(each, dict)):
            if item.get("id") == wanted:
                return items, item
            waiting += (value for value in item.values() if isinstance(value, list))
    raise LookupError(wanted)


def without(wanted):
    def edit(documents):
        items, item = holder_of(documents, wanted)
        items.remove(item)
        documents[:] = [each for each in documents if root_of(each) is not item]

    return edit


def changed(wanted, **values):
    return lambda documents: holder_of(documents, wanted)[1].update(values)


def costing(points):
    return [{"name": "Point(s)", "typeId": "points", "value": str(points)}]


def repriced(wanted, points):
    return changed(wanted, costs=costing(points))


def move_url(roster, data_set):
    return reverse("rosters:data-move", args=[roster.public_id, data_set.digest])


def version_in(page):
    return re.search(r'name="version" value="(\w+)"', page.text)[1]


def move(client, roster, data_set, **typed):
    """Previews and accepts. Returns what the preview showed."""
    page = client.get(move_url(roster, data_set))
    done = client.post(move_url(roster, data_set), {"version": version_in(page), **typed})
    assert done.status_code == 302
    roster.refresh_from_db()
    return page.context["preview"]


def exported(roster):
    return write_ros(as_saved(Roster.objects.get(pk=roster.pk).current.source))


def upload(client, data, over=None, name="army.ros"):
    address = reverse("rosters:file", args=[over.public_id]) if over else reverse("rosters:import")
    response = client.post(address, {"file": SimpleUploadedFile(name, data)})
    assert response.status_code == 302
    return client.player.rosters.get(public_id=response.url.split("/")[2])


def lines_of(source):
    """The name and number of every force and selection, by id."""
    forces = source.file.all_forces()
    lines = (each for force in forces for top in force.selections for each in top.walk())
    return {each.id: (each.name, getattr(each, "number", 1)) for each in (*forces, *lines)}
