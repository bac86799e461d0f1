import email
import email.policy
import os
import socket
import socketserver
import threading
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.test import Client
from django.urls import reverse

from battles.campaigns.word.mail import tell
from hivewar_site import environment, mail
from hivewar_site.accounts.models import User
from hivewar_site.jobs import worker
from hivewar_site.jobs.kinds import JobFailed
from hivewar_site.jobs.models import Job
from tests.campaigns.club import campaign_of

SMTP = "django.core.mail.backends.smtp.EmailBackend"


@pytest.fixture
def club(owner, opponent, stranger, settings):
    """Owner and Opponent want email. Stranger has an address, and has not asked."""
    settings.EMAIL_HOST, settings.DEFAULT_FROM_EMAIL = "127.0.0.1", "club@example.org"
    clients = (owner, opponent, stranger)
    club = campaign_of(owner.player, players=[each.player for each in clients], names=1)
    for each in clients:
        User.objects.filter(player=each.player).update(email=f"{each.player.name}@example.org")
    club.members.exclude(player=stranger.player).update(wants_email=True)
    return club


@pytest.fixture
def queued(django_capture_on_commit_callbacks, monkeypatch):
    """Tells everyone, and gives the payloads that then wait for a worker."""
    monkeypatch.setattr(worker.Worker, "wake", lambda self: None)

    def tell_all(club, *, refused=False):
        with django_capture_on_commit_callbacks(execute=True):
            with transaction.atomic():
                tell(club.members.all(), "Round 1\nBcc: x", "Your table <is> set.", "/there/")
                transaction.set_rollback(refused)
            assert not Job.objects.exists()
        return [job.payload for job in Job.objects.filter(kind="mail")]

    return tell_all


def send(payload):
    return mail.send(payload, lambda percent, step: None)


def test_each_who_asked_gets_a_plain_message_of_their_own(club, queued, mailoutbox):
    (payload,) = queued(club)
    assert not mailoutbox
    send(payload)
    assert [m.recipients() for m in mailoutbox] == [["Owner@example.org"], ["Opponent@example.org"]]
    message = mailoutbox[0]
    assert message.subject == "Test War: Round 1 Bcc: x"
    assert message.message().get_content_type() == "text/plain"
    assert message.body.startswith("Your table <is> set.\n\nhttp://127.0.0.1:8000/there/\n")
    for secret in (club.invite_token, club.members.first().feed_token):
        assert secret not in message.body


def test_a_write_that_is_rolled_back_sends_nothing(club, queued):
    assert queued(club, refused=True) == []


def test_a_fault_in_queueing_does_not_fail_the_write(club, queued, monkeypatch, caplog):
    monkeypatch.setattr(mail, "MOST_QUEUED", -1)
    assert queued(club) == []
    assert "Messages dropped: 2" in caplog.text


def test_without_a_server_email_is_neither_sent_nor_offered(club, queued, owner, settings):
    settings.EMAIL_HOST = ""
    assert queued(club) == []
    assert "Email me" not in owner.get(reverse("campaigns:reminders", args=[club.public_id])).text


def test_the_link_in_a_message_stops_that_players_email(club, queued):
    letter = queued(club)[0]["letters"][0]
    assert letter["stop_url"] in letter["text"]
    path, reader = urlsplit(letter["stop_url"]).path, Client(enforce_csrf_checks=True)
    willing = club.members.filter(wants_email=True).values_list("player__name", flat=True)
    assert "Stop email about" in reader.get(path).text
    assert reader.post(path.replace("/stop-email/", "/stop-email/1")).status_code == 404
    assert "Owner" in willing.all()
    assert "Email is off" in reader.post(path).text
    assert list(willing.all()) == ["Opponent", "Example 1"]


def test_a_player_asks_for_email_and_gives_an_address(club, stranger):
    url = reverse("campaigns:reminders", args=[club.public_id])
    for address, words in (("", "Give an address"), ("not-one", 'value="not-one"')):
        response = stranger.post(url, {"wanted": "on", "address": address})
        assert (response.status_code, words in response.text) == (422, True)
    stranger.post(url, {"wanted": "on", "address": "new@example.org"})
    member = club.members.get(player=stranger.player)
    assert (member.wants_email, member.player.user.email) == (True, "new@example.org")


class MockServer(socketserver.StreamRequestHandler):
    """Enough SMTP to take messages. It has no mailbox for Owner."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.taken.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"550 unknown\r\n" if b"<Owner@" in line else b"250 ok\r\n")


def test_the_worker_delivers_past_an_address_that_is_refused(club, queued, settings):
    with socketserver.TCPServer(("127.0.0.1", 0), MockServer) as server:
        server.taken = []
        settings.EMAIL_BACKEND, settings.EMAIL_PORT = SMTP, server.server_address[1]
        threading.Thread(target=server.handle_request, daemon=True).start()
        queued(club)
        worker.worker_for("mail").drain()
    (message,) = (email.message_from_bytes(m, policy=email.policy.default) for m in server.taken)
    assert (message["From"], message["To"]) == ("club@example.org", "Opponent@example.org")
    assert "/stop-email/" in message["List-Unsubscribe"]
    assert Job.objects.values_list("result", "payload").get() == ({"sent": 1}, {})


def test_a_dead_server_fails_only_the_job(club, queued, settings):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND, settings.EMAIL_PORT = SMTP, never_listening.getsockname()[1]
        (payload,) = queued(club)
        with pytest.raises(JobFailed, match="did not take"):
            send(payload)


def server_from(monkeypatch, **values):
    values = {"HOST": "smtp.example.org", "FROM": "Our Club <club@example.org>"} | values
    monkeypatch.setattr(os, "environ", {f"HIVEWAR_MAIL_{k}": v for k, v in values.items()})
    return environment.mail_server()


def test_the_server_comes_from_the_environment(monkeypatch):
    assert server_from(monkeypatch)[:3] == ("smtp.example.org", 587, "starttls")
    assert server_from(monkeypatch, SECURITY="tls").port == 465
    assert not server_from(monkeypatch, HOST="", FROM="").host


@pytest.mark.parametrize(
    ("name", "value"),
    [("HOST", "smtp://x"), ("FROM", ""), ("PORT", "70000"), ("SECURITY", "ssl"), ("USER", "me")],
)
def test_a_malformed_value_is_named(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"HIVEWAR_MAIL_{name}"):
        server_from(monkeypatch, **{name: value})
