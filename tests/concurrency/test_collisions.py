"""What `write_once` does when the database turns a write back."""

import threading
from functools import partial

import pytest
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import IntegrityError
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.test import RequestFactory

from battles.terrain.models import Layout
from hivewar_site.accounts.models import Player
from hivewar_site.models import Receipt
from hivewar_site.writes import Stale, write_once
from tests.concurrency.racing import PATIENCE, together


def form(key):
    request = RequestFactory().post("/", {"write_key": key})
    request._messages = CookieStorage(request)
    return request


@pytest.mark.postgres
def test_the_loser_of_a_deadlock_writes_again_and_once():
    keys = [Player.objects.create(name="").pk for _ in range(2)]
    both_hold_one, tries = threading.Barrier(2, timeout=PATIENCE), []

    def write(mark, order):
        tries.append(mark)
        for key in order:
            Player.objects.filter(pk=key).update(name=Concat(F("name"), Value(mark)))
            if key == order[0] and tries.count(mark) == 1:
                both_hold_one.wait()
        return f"/{mark}/"

    writes = {"a": keys, "b": keys[::-1]}
    calls = (partial(write_once, form(m), partial(write, m, order)) for m, order in writes.items())
    assert [response.url for response in together(*calls)] == ["/a/", "/b/"]
    assert len(tries) >= 3
    assert [sorted(player.name) for player in Player.objects.all()] == [["a", "b"]] * 2


def test_a_write_for_a_row_that_has_gone_is_refused_and_claims_no_success():
    request = form("gone")

    def write():
        Layout.objects.create(owner_id=10**9, name="Late", document={})
        messages.success(request, "Saved.")
        return "/"

    with pytest.raises(Stale, match="just been removed"):
        write_once(request, write)
    assert not list(messages.get_messages(request))
    assert not Receipt.objects.exists()


def test_a_fault_of_ours_is_neither_hidden_nor_repeated():
    tries = []

    def write():
        tries.append(1)
        Player.objects.create(name=None)

    with pytest.raises(IntegrityError):
        write_once(form("fault"), write)
    assert tries == [1]
