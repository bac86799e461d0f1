"""A battle's notes and photos, as anyone who may see the battle sees them."""

import base64
from dataclasses import dataclass

from battles.access import Viewer
from battles.reports.models import Notes, Photo


@dataclass(frozen=True)
class NotesView:
    letter: str
    author: str
    text: str
    version: int = 0


@dataclass(frozen=True)
class PhotoView:
    id: str
    letter: str
    author: str
    caption: str
    size: tuple[int, int]
    small_url: str
    large_url: str


@dataclass(frozen=True)
class Album:
    notes: tuple[NotesView, ...] = ()
    photos: tuple[PhotoView, ...] = ()

    @property
    def written(self) -> list[NotesView]:
        return [each for each in self.notes if each.text]


def album_of(viewer: Viewer, *, embed: bool = False) -> Album:
    """`embed` puts each photo into its own address, for a renderer that fetches nothing."""
    notes = Notes.objects.filter(seat__battle=viewer.battle).select_related("seat__side", "author")
    photos = Photo.objects.filter(seat__battle=viewer.battle).select_related("seat__side", "author")
    page = viewer.url("battles:album")
    shown = (_photo(photo, page, embed) for photo in photos)
    return Album(
        tuple(
            NotesView(each.seat.side.letter, each.author.name, each.text, each.version)
            for each in notes.order_by("seat")
        ),
        tuple(photo for photo in shown if photo.small_url),
    )


def read(photo: Photo, *, large: bool = False) -> bytes | None:
    """None if the file has gone, as after restoring a database without its folder."""
    try:
        with (photo.large if large else photo.small).open("rb") as file:
            return bytes(file.read())
    except FileNotFoundError:
        return None


def _photo(photo: Photo, page: str, embed: bool) -> PhotoView:
    url = small_url = f"{page}?photo={photo.public_id}"
    if embed:
        data = read(photo)
        small_url = f"data:image/jpeg;base64,{base64.b64encode(data).decode()}" if data else ""
    return PhotoView(
        photo.public_id,
        photo.seat.side.letter,
        photo.author.name,
        photo.caption,
        (photo.width, photo.height),
        small_url,
        f"{url}&large=1",
    )
