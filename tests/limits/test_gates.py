import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from hivewar_site.accounts.models import User
from hivewar_site.jobs.worker import MOST_WAITING
from hivewar_site.limits import gates
from hivewar_site.limits.models import Tally
from hivewar_site.limits.refusals import Busy
from hivewar_site.management.commands.serve import THREADS
from tests.conftest import PASSWORD


def test_a_burst_works_and_waits_in_so_many_threads_and_the_rest_leave_at_once():
    gate, finish, inside = gates.Gate(working=2, waiting=3), threading.Event(), set()

    def work(number):
        with gate.passed(patience=60):
            inside.add(number)
            together = len(inside)
            finish.wait(60)
            inside.remove(number)
        return together

    with ThreadPoolExecutor(8) as pool:
        results = as_completed([pool.submit(work, number) for number in range(8)])
        first = [next(results).exception() for _ in range(3)]
        finish.set()
        together = [each.result() for each in results]

    assert all(isinstance(error, Busy) for error in first)
    assert (len(together), max(together) <= 2) == (5, True)


def test_a_place_is_given_back_once_however_the_work_ends():
    gate = gates.Gate(working=1, waiting=0)
    with pytest.raises(KeyError), gate.passed(patience=0):
        raise KeyError
    with gate.passed(patience=0):
        gates.leave()
        with gate.passed(patience=0), pytest.raises(Busy), gate.passed(patience=0):
            pass


def test_the_server_has_threads_that_no_costly_request_can_take():
    assert THREADS - gates.MOST_THREADS - MOST_WAITING >= 4


def test_a_busy_site_spends_nothing_and_says_how_to_come_back(owner, occupy):
    occupy(gates.WORK)
    text = {"text": "Line Squad - 120"}

    page = owner.post("/rosters/paste/", text)
    htmx = owner.post("/rosters/paste/", text, headers={"HX-Request": "true"})
    upload = owner.post("/rosters/import/", {"file": SimpleUploadedFile("a.txt", b"Squad - 1")})
    download = owner.get("/rosters/shared/some-token/export/ros/")

    replies = (page, htmx, upload, download)
    assert {(each.status_code, "Retry-After" in each) for each in replies} == {(503, True)}
    assert ["Refresh" in each for each in replies] == [False, True, False, True]
    assert ["data-press-after" in each.text for each in (page, upload)] == [True, False]
    assert not Tally.objects.exists()


@pytest.mark.browser
def test_a_sign_up_that_finds_the_site_busy_goes_again_by_itself(new_page, occupy, monkeypatch):
    from playwright.sync_api import expect

    monkeypatch.setattr(gates.random, "randint", min)
    page, places = new_page(), occupy(gates.HASHING)
    page.goto("/accounts/sign-up/")
    page.locator("[name=name]").fill("Newcomer")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    expect(page.get_by_role("heading", name="The site is busy")).to_be_visible()

    places.close()

    page.wait_for_url(lambda url: "sign-up" not in url)
    assert User.objects.get().check_password(PASSWORD)
