import pytest
from django.db import connection

from battles.reports import images, services
from battles.reports.models import Notes, Photo
from tests.battles.tabletop import Seat, field, join, open_battle, text_of, watch_url
from tests.reports.helpers import confirm, from_a_phone, picture, upload

pytestmark = pytest.mark.usefixtures("stored")


def test_a_guest_adds_notes_and_photos_after_the_result(a, anonymous):
    guest = join(a)
    a.report("A")
    confirm(guest)
    assert guest.post("notes", "B", seen=0, text="We <b>held</b>.").status_code == 302
    assert upload(guest, caption="The <i>last</i> stand").status_code == 302
    assert "spectators can see them" in text_of(guest.get("album"))
    for name in ("album", "story", "story-sheet"):
        page = anonymous.get(watch_url(a, name), {"format": "html"})
        assert "We <b>held</b>." in text_of(page)
        assert "The <i>last</i> stand" in text_of(page)
        assert a.battle.public_id not in page.content.decode()


def test_stale_notes_keep_both_texts(a):
    a.post("notes", "A", seen=0, text="From the phone")
    page = a.post("notes", "A", seen=0, text="From the laptop")
    assert page.status_code == 409
    assert "From the laptop" in text_of(page)
    assert "Saved now: From the phone" in text_of(page)
    a.post("notes", "A", seen=field(page, "seen"), text="From the laptop")
    assert Notes.objects.get().text == "From the laptop"


def test_long_notes_are_refused_and_kept(a):
    page = a.post("notes", "A", seen=0, text="word " * 2000)
    assert page.status_code == 422
    assert "word " * 1999 in text_of(page)
    assert not Notes.objects.exists()


def test_each_side_of_a_shared_device_writes_under_its_own_name(owner):
    a = open_battle(owner, mode="shared", opponent_name="Visitor")
    Seat(owner, a.battle, "B").post("notes", "B", seen=0, text="Mine")
    assert Notes.objects.get().author.name == "Visitor"


def test_a_photo_reaches_only_those_who_may_see_the_battle(a, b, stranger, anonymous):
    upload(a, from_a_phone())
    query = {"photo": Photo.objects.get().public_id, "large": 1}
    for response in (b.get("album", **query), anonymous.get(watch_url(a, "album"), query)):
        assert response["Content-Type"] == "image/jpeg"
        assert b"Exif" not in response.content
    assert stranger.get(a.url("album"), query).status_code == 404
    assert anonymous.get(a.url("album"), query).status_code == 302
    assert open_battle(stranger).get("album", **query).status_code == 404
    assert a.get("album", photo="\0").status_code == 404


def test_only_its_owner_changes_a_photo(a, b, stored, django_capture_on_commit_callbacks):
    upload(a, caption="Old")
    photo = Photo.objects.get().public_id
    assert b.post("change-photo", "B", photo=photo, remove=1).status_code == 422
    assert b.post("change-photo", "A", photo=photo, remove=1).status_code == 404
    assert a.post("change-photo", "A", photo=photo, seen="Old", caption="New").status_code == 302
    assert a.post("change-photo", "A", photo=photo, seen="Old", caption="Late").status_code == 409
    assert Photo.objects.get().caption == "New"
    with django_capture_on_commit_callbacks(execute=True):
        a.post("change-photo", "A", photo=photo, remove=1)
    assert (Photo.objects.count(), stored()) == (0, [])


def test_files_go_with_the_battle(a, stored, django_capture_on_commit_callbacks):
    upload(a)
    assert len(stored()) == 2
    with django_capture_on_commit_callbacks(execute=True):
        a.battle.delete()
    assert stored() == []


def test_one_bad_file_adds_nothing_and_keeps_the_caption(a, stored):
    page = upload(a, picture(), b"words", caption="Typed with care")
    assert page.status_code == 422
    assert "“table.jpg” is not a picture" in text_of(page)
    assert field(page, "caption") == "Typed with care"
    assert stored() == []


def test_the_count_is_limited_and_a_retry_counts_once(a):
    for _ in range(2):
        sent = upload(a, *[picture()] * (services.MOST_PHOTOS - 1), write_key="same")
        assert sent.status_code == 302
    assert "room for 1 more" in text_of(upload(a, picture(), picture()))
    assert Photo.objects.count() == services.MOST_PHOTOS - 1


def test_decoding_happens_outside_the_write_lock(a, monkeypatch):
    outside, depths, develop = len(connection.atomic_blocks), [], images.develop
    monkeypatch.setattr(
        images, "develop", lambda f: depths.append(len(connection.atomic_blocks)) or develop(f)
    )
    upload(a)
    assert depths == [outside]


def test_a_lost_file_is_a_missing_picture(a, stored):
    upload(a)
    for file in stored():
        file.unlink()
    assert a.get("album", photo=Photo.objects.get().public_id).status_code == 404


@pytest.mark.browser
def test_typed_notes_outlive_an_upload(a, new_page):
    page = new_page(signed_in_as=a.client, width=360)
    page.goto(a.url("album"))
    page.get_by_label("Your notes").fill("Typed first")
    file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture()}
    page.set_input_files("[type=file]", file)
    page.get_by_role("button", name="Add photos").click()
    page.wait_for_selector(".photos img")
    assert page.get_by_label("Your notes").input_value() == "Typed first"
