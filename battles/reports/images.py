"""From an uploaded picture to two plain JPEGs that hold its pixels and nothing else."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO

from PIL import Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "TIFF", "BMP")
MOST_BYTES = 25 * 2**20
MOST_PIXELS = 25_000_000
MOST_JPEG_PIXELS = 65_000_000
"""Higher, since a JPEG can be shrunk as it is decoded."""
LARGE, SMALL = 1800, 800
"""The longer side of each copy."""

# Decoding one picture can take a few hundred megabytes.
_one_at_a_time = threading.Lock()


class BadPhoto(Exception):
    """Its text follows the file's name in a sentence."""


@dataclass(frozen=True)
class Developed:
    large: bytes
    small: bytes
    small_size: tuple[int, int]


def develop(file: IO[bytes]) -> Developed:
    if (size := file.seek(0, io.SEEK_END)) > MOST_BYTES:
        raise BadPhoto(f"is over {MOST_BYTES // 2**20} MB. Send a smaller copy.")
    if not size:
        raise BadPhoto("is empty.")
    file.seek(0)
    with _one_at_a_time, _whole_files_only():
        picture = _decode(file)
    large = _jpeg(picture)
    picture.thumbnail((SMALL, SMALL))
    return Developed(large, _jpeg(picture), picture.size)


@contextmanager
def _whole_files_only() -> Iterator[None]:
    """Importing WeasyPrint tells Pillow to pad a file that was cut short with grey."""
    was, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = was


def _decode(file: IO[bytes]) -> Image.Image:
    try:
        with Image.open(file, formats=FORMATS) as opened:
            return _plain(opened)
    except BadPhoto:
        raise
    except Image.DecompressionBombError:
        raise _too_many(MOST_JPEG_PIXELS) from None
    except UnidentifiedImageError:
        file.seek(0)
        if file.read(12)[4:] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
            raise BadPhoto("is in HEIC, which cannot be read here. Export it as a JPEG.") from None
        raise BadPhoto(
            "is not a picture that can be read. Send a JPEG, PNG, WebP, AVIF, GIF, TIFF or BMP."
        ) from None
    # Pillow's decoders report damage with nearly every kind of exception.
    except Exception:
        raise BadPhoto("is damaged or cut short. Try sending it again.") from None


def _too_many(most: int) -> BadPhoto:
    return BadPhoto(f"has over {most // 10**6} megapixels. Send a smaller copy.")


def _plain(opened: Image.Image) -> Image.Image:
    most = MOST_JPEG_PIXELS if opened.format in ("JPEG", "MPO") else MOST_PIXELS
    if opened.width * opened.height > most:
        raise _too_many(most)
    shrink = min(1, LARGE / max(opened.size))
    opened.draft(None, (max(1, int(opened.width * shrink)), max(1, int(opened.height * shrink))))
    opened.load()
    # Unreadable metadata is no reason to refuse a picture whose metadata is about to go.
    with suppress(Exception):
        ImageOps.exif_transpose(opened, in_place=True)
    picture = opened
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data or picture.mode not in ("RGB", "CMYK"):
        picture = picture.convert("RGBA")
    picture.thumbnail((LARGE, LARGE))
    # A new image starts with no EXIF, XMP, comment or profile for the encoder to copy.
    plain = Image.new("RGB", picture.size, "white")
    mask = picture.getchannel("A") if picture.mode == "RGBA" else None
    plain.paste(_in_srgb(picture, opened.info.get("icc_profile")), mask=mask)
    return plain


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in wider colours, which look dull once their profile is dropped."""
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, own, srgb, outputMode="RGB") or picture
    return picture.convert("RGB")


def _jpeg(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=82, optimize=True)
    return out.getvalue()
