import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from tests.battles.tabletop import field


def picture(size=(60, 40), kind="JPEG", mode="RGB", colour="red", **options):
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, kind, **options)
    return out.getvalue()


def from_a_phone():
    """Stored on its side, with its left half red, and tagged with where it was taken."""
    image = Image.new("RGB", (2400, 1200), "blue")
    image.paste("red", (0, 0, 1200, 1200))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Telltale"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 2.0)}
    out = io.BytesIO()
    image.save(out, "JPEG", exif=exif, comment=b"Telltale", xmp=b"<x>Telltale</x>")
    return out.getvalue()


def upload(seat, *files, **data):
    photos = [SimpleUploadedFile("table.jpg", each) for each in files or [picture()]]
    return seat.post("add-photos", seat.letter, photos=photos, **data)


def confirm(seat):
    response = seat.post("answer-result", result=field(seat.get("result"), "result"))
    assert response.status_code == 302
