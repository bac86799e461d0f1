"""Writing notes and adding photos. Both stay open after the result, and neither enters the log."""

from collections.abc import Sequence

from django.core.files.base import ContentFile

from battles.reports.images import Developed
from battles.reports.models import Notes, Photo
from battles.services.acting import Act, Actor, acting
from hivewar_site.writes import Refused, Stale

MOST_PHOTOS = 12
"""For each seat."""


def save_notes(*, actor: Actor, seen: int, text: str) -> None:
    with acting(actor) as act:
        notes = Notes.objects.filter(seat=act.seat).first() or Notes(seat=act.seat)
        if notes.text == text:
            return
        if notes.version != seen:
            raise Stale(
                "These notes were changed on another device. What you typed is still here, "
                "with the saved notes under it; save again to replace them."
            )
        notes.author, notes.text, notes.version = act.seat.player or act.player, text, seen + 1
        notes.save()
        act.changed_openly()


def require_room(*, seat_id: int, more: int) -> None:
    room = MOST_PHOTOS - Photo.objects.filter(seat=seat_id).count()
    if more > room:
        advice = f"There is room for {room} more." if room > 0 else "Remove one first."
        raise Refused(f"Each player can add {MOST_PHOTOS} photos to a battle. {advice}")


def add_photos(*, actor: Actor, pictures: Sequence[Developed], caption: str) -> list[Photo]:
    with acting(actor) as act:
        require_room(seat_id=act.seat.pk, more=len(pictures))
        photos: list[Photo] = []
        try:
            for picture in pictures:
                width, height = picture.small_size
                author = act.seat.player or act.player
                photo = Photo(
                    seat=act.seat, author=author, caption=caption, width=width, height=height
                )
                photos.append(photo)
                photo.large.save(f"{photo.public_id}.jpg", ContentFile(picture.large), save=False)
                photo.small.save(f"{photo.public_id}-small.jpg", ContentFile(picture.small))
            act.changed_openly()
        except Exception:
            for photo in photos:
                photo.delete_files()
            raise
        return photos


def discard_unsaved(photos: Sequence[Photo]) -> None:
    """After a commit that failed, which takes back the rows but not their files."""
    for photo in photos:
        if not Photo.objects.filter(public_id=photo.public_id).exists():
            photo.delete_files()


def change_caption(*, actor: Actor, photo_id: str, seen: str, caption: str) -> None:
    """`seen` is the caption that the form was drawn with."""
    with acting(actor) as act:
        if (photo := _own_photo(act, photo_id)) is None:
            raise Stale("That photo has been removed.")
        if photo.caption not in (seen, caption):
            raise Stale(f"That caption has just been changed to “{photo.caption}”.")
        photo.caption = caption
        photo.save()
        act.changed_openly()


def remove_photo(*, actor: Actor, photo_id: str) -> None:
    with acting(actor) as act:
        if photo := _own_photo(act, photo_id):
            photo.delete()
            act.changed_openly()


def _own_photo(act: Act, photo_id: str) -> Photo | None:
    photo = Photo.objects.filter(seat__battle=act.battle, public_id=photo_id).first()
    if photo and photo.seat_id != act.seat.pk:
        raise Refused("Only the player who added a photo can change or remove it.")
    return photo
