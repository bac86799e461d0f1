import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from hivewar_site.jobs import queue
from hivewar_site.jobs.kinds import JobFailed
from hivewar_site.jobs.models import Job
from hivewar_site.jobs.worker import stop_worker
from rosters.armydata import job, services
from rosters.armydata.models import DataSet
from rosters.builder.binding.imports import import_roster
from tests.armydata.samples import ARCHIVE, DANGLING, SYSTEM, zipped
from tests.rosters.samples import small_rosz

PAGE = reverse("armydata:overview")
HERESY = reverse("armydata:download", args=["heresy"])
UPLOAD = reverse("armydata:upload")
OFFER = "Install Heresy 3rd edition"


def work():
    """Runs the waiting job here, as a worker process cannot see a test's transaction."""
    claimed = queue.claim(job.KIND)
    try:
        queue.finish(claimed, job.INSTALL.run(claimed.payload, lambda percent, step: None))
    except JobFailed as error:
        queue.fail(claimed, error)


def upload(client, content):
    return client.post(UPLOAD, {"file": SimpleUploadedFile("club.zip", content)})


def test_only_the_admin_sees_or_changes_army_data(owner, anonymous):
    remove = reverse("armydata:remove", args=[services.install("heresy").digest])
    for client, status in ((owner, 404), (anonymous, 302)):
        assert client.get(PAGE).status_code == status
        assert {client.post(url).status_code for url in (HERESY, UPLOAD, remove)} == {status}
    assert (Job.objects.count(), DataSet.objects.count()) == (0, 1)


def test_heresy_is_offered_until_the_site_has_it(admin, owner):
    def offer_to(client):
        request = client.get("/").wsgi_request
        return render_to_string("armydata/offer.html", request=request).strip()

    assert OFFER in admin.get("/").text
    assert OFFER not in owner.get("/").text
    assert "Ask its admin" in offer_to(owner)
    services.install("heresy")
    assert offer_to(admin) == offer_to(owner) == ""


def test_a_failed_download_can_be_tried_again(admin, github):
    github("error")
    admin.post(HERESY)
    assert "Waiting to start" in admin.post(HERESY, follow=True).text
    assert Job.objects.count() == 1
    work()
    page = admin.get(PAGE).text
    assert "error 503" in page and "Try again\n" in page and "hx-trigger" not in page
    github("whole")
    admin.post(HERESY)
    work()
    page = admin.get(PAGE).text
    assert "Installed Test Game" in page and "error 503" not in page


def test_only_known_games_are_downloaded(admin):
    assert admin.post(reverse("armydata:download", args=["other"])).status_code == 404


def test_an_upload_is_installed_with_its_report_and_can_be_removed(admin):
    upload(admin, zipped({"game.gst": SYSTEM, "pikes.json": DANGLING}))
    assert "still being installed" in upload(admin, ARCHIVE).text
    work()
    page = admin.get(PAGE).text
    assert "1 dangling link" in page and "Pikes: &lt;b&gt;Lost" in page
    remove = reverse("armydata:remove", args=[DataSet.objects.get(origin="club.zip").digest])
    page = admin.post(remove, follow=True).text
    assert "Removed Test Game" in page and "Installed Test Game" not in page
    assert admin.post(remove).status_code == 302


def test_a_set_stays_for_as_long_as_a_revision_uses_it(admin, owner):
    data_set = services.install("heresy")
    roster = import_roster(owner=owner.player, filename="a.rosz", data=small_rosz())
    roster.revisions.update(data_set=data_set)
    remove = reverse("armydata:remove", args=[data_set.digest])
    page = admin.get(PAGE).text
    assert "In use" in page and remove not in page
    refused = admin.post(remove)
    assert refused.status_code == 422 and "a roster uses it" in refused.text
    roster.delete()
    assert "Removed Test Game" in admin.post(remove, follow=True).text


def test_a_bad_upload_says_why_and_is_not_kept(admin, stored):
    upload(admin, ARCHIVE[:200])
    work()
    assert stored() == []
    assert "cut off or damaged" in admin.get(PAGE).text
    assert admin.post(UPLOAD).status_code == 422


@pytest.mark.browser
def test_one_click_on_the_home_page_installs_in_the_background(new_page, admin):
    page = new_page(signed_in_as=admin, width=360)
    page.goto("/")
    page.get_by_role("button", name=OFFER).click()
    expect(page.get_by_text("Installed Test Game")).to_be_visible(timeout=60_000)
    expect(page.get_by_role("heading", name="Test Game")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    stop_worker(job.KIND)
