"""What an open page does with a reply that explains an outage or a limit."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.theatres.hive_war.models import Picks
from hivewar_site.outages import DISK

pytestmark = pytest.mark.browser


def refuse(page, pattern, status, sentence):
    reply = {"status": status, "content_type": "text/plain; charset=utf-8", "body": sentence}
    page.route(pattern, lambda route: route.fulfill(**reply))


def test_the_toast_gives_the_reason_and_a_retry_and_polls_go_on(a, b, new_page):
    page = new_page(signed_in_as=a.client, width=360)
    toast = page.locator("#not-saved")
    page.goto(a.url("hive_war:picks", "A"))
    refuse(page, "**/battles/**", 507, DISK.sentence)
    page.locator("form:has([value=medicae-station]) button").first.click()
    expect(toast).to_contain_text(f"Not saved. {DISK.sentence}")
    with page.expect_response(lambda reply: reply.request.method == "GET" and reply.status == 507):
        pass
    page.unroute_all()
    with page.expect_response(lambda reply: reply.status == 204):
        pass
    with page.expect_response(lambda reply: reply.status == 302):
        toast.get_by_role("button").click()
    expect(toast).to_be_hidden()
    assert str(Picks.objects.get(side__letter="A").loadout).count("medicae-station") == 1

    page.goto(reverse("battles:list"))
    refuse(page, "**/battles/?*", 429, "Wait <b>a minute</b>.")
    page.locator(".filters").evaluate("form => form.requestSubmit()")
    expect(toast).to_contain_text("Not loaded. Wait <b>a minute</b>.")
    page.unroute_all()
    with page.expect_response(lambda reply: "/battles/?" in reply.url and reply.ok):
        toast.get_by_role("button").click()
    expect(toast).to_be_hidden()


def test_the_tracker_keeps_a_tap_until_the_site_can_take_it(in_play, new_page):
    page = new_page(signed_in_as=in_play.client, width=360)
    page.goto(in_play.url("hive_war:play"))
    refuse(page, "**/battles/**", 429, "Too much at once.")
    page.locator("#ruin-2-B").click()
    expect(page.locator("#waiting")).to_have_text("Too much at once. 1 tap is waiting.")
    refuse(page, "**/battles/**", 507, DISK.sentence)
    expect(page.locator("#waiting")).to_have_text(f"{DISK.sentence} 1 tap is waiting.")
    expect(page.locator("#discard")).to_be_hidden()

    page.unroute_all()

    expect(page.locator("#trail")).to_contain_text("ruin 2")
    expect(page.locator("#waiting")).to_be_hidden()
    assert in_play.view.game.ruins[2].holder == "B"
