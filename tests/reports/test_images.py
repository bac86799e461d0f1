import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms

from battles.reports import images
from tests.reports.helpers import from_a_phone, picture


def developed(data):
    return images.develop(io.BytesIO(data))


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_phones_photo_is_turned_shrunk_and_stripped():
    original = from_a_phone()
    assert opened(original).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    photo = developed(original)
    for data, size in ((photo.large, (900, 1800)), (photo.small, (400, 800))):
        image = opened(data)
        assert image.size == size
        assert [name for name, _ in image.applist] == ["APP0"]
        assert not image.getexif()
        assert b"Telltale" not in data
        top, bottom = (image.getpixel((size[0] - 9, y)) for y in (9, size[1] - 9))
        assert top[0] > 200 > top[2]
        assert bottom[2] > 200 > bottom[0]


@pytest.mark.parametrize("kind", images.FORMATS)
def test_each_format_becomes_a_jpeg_and_is_not_enlarged(kind):
    image = opened(developed(picture(kind=kind)).large)
    assert (image.format, image.size) == ("JPEG", (60, 40))
    assert image.getpixel((30, 20)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "LA", (0, 0), (255, 255, 255)),
        ("PNG", "I;16", 32768, (128, 128, 128)),
        ("PNG", "1", 0, (0, 0, 0)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
    ],
)
def test_odd_colours_come_out_as_they_looked(kind, mode, colour, seen):
    image = opened(developed(picture(kind=kind, mode=mode, colour=colour)).small)
    assert image.getpixel((5, 5)) == pytest.approx(seen, abs=4)


def test_a_colour_profile_is_dropped_even_when_broken():
    sound = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for profile in (sound, b"nonsense"):
        assert "icc_profile" not in opened(developed(picture(icc_profile=profile)).large).info


def test_a_sliver_keeps_a_pixel():
    assert developed(picture((9000, 1))).small_size == (800, 1)


def png_claiming(width, height):
    data = picture(kind="PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + head + struct.pack(">I", zlib.crc32(head)) + data[33:]


BAD = {
    "is empty": lambda: b"",
    "not a picture": lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>',
    "HEIC": lambda: b"\0\0\0\x18ftypheic" + bytes(40),
    "cut short": lambda: from_a_phone()[:9000],
    "over 25 megapixels": lambda: png_claiming(6000, 6000),
    "megapixels": lambda: png_claiming(90_000, 90_000),
    "over 25 MB": lambda: bytes(images.MOST_BYTES + 1),
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_file_is_refused_with_the_reason(words):
    with pytest.raises(images.BadPhoto, match=words):
        developed(BAD[words]())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_damage_gives_a_picture_or_a_reason(kind):
    dice, refused = random.Random(kind), 0
    for _ in range(25):
        data = bytearray(picture(kind=kind))
        data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            assert opened(developed(bytes(data[: dice.choice([None, 50])])).small).format == "JPEG"
        except images.BadPhoto:
            refused += 1
    assert refused
