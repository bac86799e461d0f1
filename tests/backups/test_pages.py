import io

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from hivewar_site.accounts.links import first_admin_link, invite
from hivewar_site.accounts.models import Player, SiteConfig, User
from hivewar_site.backups import saving, views
from hivewar_site.backups.archive import Archive
from tests.accounts.helpers import make_guest, sign_in, signed_in_name
from tests.backups.helpers import read
from tests.conftest import PASSWORD

DOWNLOAD = reverse("backups:download")


def test_only_the_admin_downloads_and_only_with_their_password(club, stranger, anonymous):
    assert "password hashes" in club.admin.get("/admin/").text
    assert stranger.post(DOWNLOAD, {"password": PASSWORD}).status_code == 404
    assert "sign-in" in anonymous.post(DOWNLOAD, {"password": PASSWORD}).url
    refused = club.admin.post(DOWNLOAD, {"password": "a guess"})
    assert refused.status_code == 422
    assert "That is not your password" in refused.text
    response = club.admin.post(DOWNLOAD, {"password": PASSWORD})
    assert response["Content-Disposition"].startswith('attachment; filename="hivewar-backup-')
    assert "incomplete" not in response["Content-Disposition"]
    assert response["Cache-Control"] == "no-store"
    assert Archive(io.BytesIO(response.getvalue())).manifest.tables["accounts_user"].rows == 2


def test_guessing_the_password_is_paused(club, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        club.admin.post(DOWNLOAD, {"password": "a guess"})
    assert club.admin.post(DOWNLOAD, {"password": PASSWORD}).status_code == 429


@pytest.fixture
def url(club, settings):
    """The restore page of a new site, with a key of its own."""
    User.objects.all().delete()
    Player.objects.all().delete()
    default_storage.delete("rosters/kept")
    settings.SECRET_KEY = "the-key-of-the-second-site." * 2
    return reverse("backups:restore", args=[first_admin_link().token])


def send(url, data, client=None):
    # PostgreSQL empties no table while the test's own rows wait to be checked.
    connection.check_constraints()
    file = SimpleUploadedFile("club.zip", data)
    return (client or Client()).post(url, {"backup": file}, follow=True)


def test_the_first_link_restores_an_empty_site(club, url, settings, anonymous):
    settings.LARGEST_REQUEST = settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1000
    SiteConfig.write(served_address="http://127.0.0.1:9")
    assert url in anonymous.get(first_admin_link().get_absolute_url()).text
    refused = send(url, club.backup.read_bytes()[:5000])
    assert refused.status_code == 422
    assert "cut short" in refused.text

    assert "Sign in as you did before" in send(url, club.backup.read_bytes(), anonymous).text
    sign_in(anonymous, "Warden")
    assert signed_in_name(anonymous) == "Warden"
    assert "Visitor" in club.guest.get("/").text
    assert read("rosters/kept") == b"an uploaded roster"
    assert SiteConfig.read().served_address == "http://127.0.0.1:9"
    assert anonymous.get(url).status_code == 404


def test_nobody_else_restores_and_no_other_route_takes_more(club, url, settings, monkeypatch):
    data = club.backup.read_bytes()
    invitation = invite(admin=User(username="Warden"), note="")
    other = reverse("backups:restore", args=[invitation.token])
    assert send(other, data).status_code == 404
    settings.LARGEST_REQUEST = 1000
    assert send(other, data).status_code == 410
    assert send(first_admin_link().get_absolute_url(), data).status_code == 413
    with monkeypatch.context() as patch:
        patch.setattr(views, "LARGEST_UPLOAD", 2000)
        assert "hivewar restore FILE" in send(url, data).text

    make_guest("Early")
    refused = send(url, data)
    assert refused.status_code == 422
    assert "hivewar restore --overwrite" in refused.text
    assert [player.name for player in Player.objects.all()] == ["Early"]


def test_a_backup_with_no_admin_leads_on_to_making_one(db, settings, tmp_path):
    settings.SITE_ADDRESS = ""
    make_guest()
    SiteConfig.write(address="http://old-laptop.local:8000")
    saving.save(tmp_path / "club.zip")
    Player.objects.all().delete()
    url = reverse("backups:restore", args=[first_admin_link().token])
    page = send(url, (tmp_path / "club.zip").read_bytes())
    assert page.request["PATH_INFO"] == first_admin_link().get_absolute_url()
    assert Player.objects.get().name == "Visitor"
    assert "Links use http://old-laptop.local:8000" in page.text
