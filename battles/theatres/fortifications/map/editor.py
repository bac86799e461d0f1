"""This theatre's part of the map editor."""

from battles.freeplay.maps import PlainEditor
from battles.maps.editor import Kind
from battles.theatres.fortifications.map.catalogue import KINDS


class Editor(PlainEditor):
    kinds = {slug: Kind(name, (6, 6), is_numbered=True) for slug, name in KINDS.items()}


editor = Editor()
