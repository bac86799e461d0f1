import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from hivewar_site.jobs import queue
from hivewar_site.jobs.models import Job
from hivewar_site.tokens import new_token

pytestmark = pytest.mark.django_db


def enqueue(key="one", kind="test"):
    return queue.enqueue(kind=kind, key=key, payload={"secret": key})


def let_pass(**span):
    Job.objects.update(touched_at=timezone.now() - timedelta(**span))


def in_threads(action):
    together = threading.Barrier(6)

    def run(_):
        try:
            connection.ensure_connection()
            together.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        return list(pool.map(run, range(6)))


def test_identical_requests_share_a_job_until_it_ends():
    first = enqueue()
    claimed = queue.claim("test")
    assert enqueue().pk == first.pk
    assert enqueue(kind="other").pk != first.pk

    queue.finish(claimed, {})

    assert enqueue().state == "queued"


def test_jobs_are_claimed_in_order_and_by_kind():
    enqueue("other", kind="other")
    enqueue("a")
    enqueue("b")

    assert [queue.claim("test").key, queue.claim("test").key] == ["a", "b"]
    assert queue.claim("test") is None


@pytest.mark.django_db(transaction=True)
def test_racing_workers_claim_each_job_once():
    for number in range(30):
        enqueue(str(number))

    claims = in_threads(lambda: [job.key for job in iter(lambda: queue.claim("test"), None)])

    assert sorted(int(key) for keys in claims for key in keys) == list(range(30))


@pytest.mark.django_db(transaction=True)
def test_racing_requests_make_one_job():
    assert len({job.pk for job in in_threads(enqueue)}) == 1


@pytest.mark.django_db(transaction=True)
def test_racing_requests_keep_to_the_room_and_still_join_a_job_that_fills_it():
    def crowd():
        for _ in range(3):
            with suppress(queue.QueueFull):
                queue.enqueue(kind="test", key=new_token(), payload={}, room=2)

    in_threads(crowd)
    joined = in_threads(lambda: queue.enqueue(kind="other", key="one", payload={}, room=1).pk)

    assert Job.objects.filter(kind="test").count() == 2
    assert len(set(joined)) == 1


def test_an_abandoned_job_passes_to_another_worker_and_the_first_loses_its_say():
    enqueue()
    lost = queue.claim("test")
    let_pass(minutes=1)
    taken = queue.claim("test")

    queue.finish(lost, {"by": "lost"})
    queue.finish(taken, {"by": "taken"})

    assert Job.objects.get().result == {"by": "taken"}


def test_progress_keeps_the_claim():
    enqueue()
    job = queue.claim("test")
    let_pass(minutes=1)

    queue.report(job, 50, "Half way")

    assert queue.claim("test") is None


def test_old_jobs_are_pruned():
    enqueue("old")
    let_pass(days=2)
    enqueue("new")

    queue.prune()

    assert [job.key for job in Job.objects.all()] == ["new"]
