"""A poll with nothing new takes a short way, which must tell nobody more than the long one."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from battles import polls
from tests.battles.tabletop import watch_url


def polling(client, page):
    """The page's poll, already sent once."""
    address = client.get(page).context["poll_url"]
    assert client.get(address).status_code == 204
    return address


def test_a_repeated_poll_reads_only_the_battle_and_the_seats(a, b, django_assert_num_queries):
    poll = polling(b.client, b.url("battle"))
    with django_assert_num_queries(2):
        reply = b.client.get(poll)
    assert (reply.status_code, reply["Cache-Control"]) == (204, "no-store")


def test_news_arrives_at_once_and_a_secret_is_news_to_its_side_alone(a, b):
    spectator = Client()
    pages = {a.client: a.url("battle"), b.client: b.url("battle"), spectator: watch_url(a)}
    asked = {client: polling(client, page) for client, page in pages.items()}
    a.pick("demolition")
    assert [client.get(poll).status_code for client, poll in asked.items()] == [200, 204, 204]
    a.change_terms(density="inferno")
    assert [client.get(poll).status_code for client, poll in asked.items()] == [200, 200, 200]


def test_a_players_poll_is_no_use_to_anyone_else(a, stranger, anonymous):
    poll = polling(a.client, a.url("battle"))
    assert (stranger.get(poll).status_code, anonymous.get(poll).status_code) == (404, 302)


def test_a_lost_seat_is_noticed_whatever_version_is_claimed(a, b):
    polling(b.client, b.url("battle"))
    assert a.post("reissue", mode="linked").status_code == 302
    version = a.view.version
    for seen in (version, *(f"{version}-{own}" for own in range(4))):
        assert b.get(seen=seen).url == watch_url(a)


@pytest.mark.parametrize(("remembered", "news"), [(0, False), (30, True)])
def test_an_ended_session_gets_no_news_and_is_soon_forgotten(a, b, monkeypatch, remembered, news):
    monkeypatch.setattr(polls, "REMEMBERED_SECONDS", remembered)
    poll = polling(b.client, b.url("battle"))
    Session.objects.filter(pk=b.client.session.session_key).delete()
    if news:
        a.change_terms(density="inferno")
    assert b.client.get(poll).url.startswith("/accounts/sign-in/")
