"""With real worker processes."""

import os
import subprocess
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from hivewar_site.jobs import process, queue, worker
from hivewar_site.jobs.memory import MB
from hivewar_site.jobs.models import Job
from hivewar_site.outages import DISK

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 90


@pytest.fixture(autouse=True)
def kinds(settings, monkeypatch):
    # Any lower, and a worker would wait for every other test on the machine.
    monkeypatch.setattr(process, "NICENESS", 1)
    settings.JOB_KINDS = {"test": "tests.jobs.kinds.OBEDIENT", "hasty": "tests.jobs.kinds.HASTY"}
    yield
    # Only `start_worker` leaves a watch to stop; other tests' warm PDF worker is worth keeping.
    worker.stop_worker(*([] if worker._serving else settings.JOB_KINDS))


def run(kind="test", **payload):
    job = worker.submit(kind=kind, key=repr(payload)[:128], payload=payload)
    return worker.wait_for(job, seconds=PATIENCE)


def lowered_by(steps):
    return min(os.nice(0) + steps, 19)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_one_warm_process_serves_job_after_job_through_their_failures():
    pid = run().result["pid"]
    refused, broken = run(do="refuse"), run(do="raise")

    assert (refused.state, refused.failure, refused.message) == ("failed", "refused", "Not today.")
    assert (broken.failure, broken.payload) == ("error", {})
    assert "secret" not in broken.message
    assert run().result["pid"] == pid != os.getpid()


def test_starting_resumes_waiting_jobs_with_the_callers_database_and_storage():
    job = queue.enqueue(kind="test", key="left over", payload={"do": "look"})

    worker.start_worker()
    job = worker.wait_for(job, seconds=PATIENCE)

    assert job.result["jobs"] == 1
    assert default_storage.exists(job.result["file"])


def test_a_server_takes_over_the_jobs_of_a_dead_host_unasked(monkeypatch):
    monkeypatch.setattr(worker, "WATCH_SECONDS", 0.05)
    # Its claim is still good as this server starts.
    claim = {"state": "running", "attempts": 1, "touched_at": timezone.now() + timedelta(hours=1)}
    Job.objects.create(kind="test", key="abandoned", **claim)
    worker.start_worker()
    pid = run().result["pid"]
    eventually(lambda: worker.worker_for("test")._thread is None)

    queue.enqueue(kind="test", key="queued", payload={})
    eventually(lambda: queue.find("test", "queued").state == "done")
    assert queue.find("test", "abandoned").state == "running"
    Job.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    eventually(lambda: queue.find("test", "abandoned").state == "done")

    if sys.platform != "win32":
        assert os.getpriority(os.PRIO_PROCESS, pid) == lowered_by(process.NICENESS)


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="Sessions share no cores.")
def test_a_worker_gives_way_to_other_sessions_and_leaves_the_servers_as_it_was():
    # "/autogroup-7 nice 0", or nothing in a process that is still in the machine's first session.
    ours = Path("/proc/self/autogroup").read_text()
    worker.start_worker()
    group, _, niceness = Path(f"/proc/{run().result['pid']}/autogroup").read_text().split()
    assert int(niceness) == process.NICENESS
    assert group not in ours.split()
    assert Path("/proc/self/autogroup").read_text() == ours


@pytest.mark.skipif(sys.platform == "win32", reason="It has no niceness.")
def test_a_worker_stands_back_for_a_rush_and_is_replaced_after_it(monkeypatch):
    monkeypatch.setattr(process, "NICENESS_IN_A_RUSH", 2)
    payload = {"do": "tell-niceness"}
    jobs = [queue.enqueue(kind="test", key=str(n), payload=payload) for n in range(worker.RUSH + 1)]
    worker.start_worker()
    assert worker.wait_for(jobs[-1], seconds=PATIENCE).result["niceness"] == lowered_by(2)
    eventually(lambda: worker.worker_for("test")._thread is None)
    assert run(**payload).result["niceness"] == lowered_by(1)


@pytest.mark.postgres
@pytest.mark.parametrize("write", ["progress", "outcome"])
def test_a_job_outlasts_its_threads_connection(write, tmp_path, caplog, monkeypatch):
    flag = tmp_path / "go"
    job = worker.submit(kind="test", key="held", payload={"do": "hold", "flag": str(flag)})
    monkeypatch.setattr(process, "REPORT_SECONDS", 0.1)
    eventually(lambda: queue.find("test", "held").percent == 40)
    if write == "outcome":
        monkeypatch.setattr(process, "REPORT_SECONDS", PATIENCE)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    if write == "progress":
        eventually(lambda: caplog.messages)
    flag.touch()

    job = worker.wait_for(job, seconds=PATIENCE)

    assert (job.state, job.attempts) == ("done", 1)
    assert [line.split(":")[0] for line in caplog.messages] == ["Recording a job failed"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux sets another process's limits.")
def test_a_job_with_no_room_for_its_file_says_so_and_leaves_none_of_it(settings, tmp_path):
    from resource import RLIMIT_FSIZE, prlimit

    settings.MEDIA_ROOT = tmp_path
    pid = run().result["pid"]
    before = prlimit(pid, RLIMIT_FSIZE)
    prlimit(pid, RLIMIT_FSIZE, (50_000, before[1]))

    job = run(do="store")

    assert (job.failure, job.message) == ("disk", DISK.sentence)
    assert not any(path.is_file() for path in tmp_path.rglob("*"))
    prlimit(pid, RLIMIT_FSIZE, before)
    assert run(do="store").result["pid"] == pid
    assert default_storage.size("job-large.bin") == 100_000


def test_progress_shows_and_only_so_many_requests_wait(tmp_path, monkeypatch):
    flag = tmp_path / "go"
    job = worker.submit(kind="test", key="held", payload={"do": "hold", "flag": str(flag)})
    eventually(lambda: queue.find("test", "held").percent == 40)
    assert worker.wait_for(job, seconds=0).message == "Holding"

    with monkeypatch.context() as patch:
        patch.setattr(worker, "_waiting", threading.Semaphore(0))
        flag.touch()
        assert not worker.wait_for(job, seconds=PATIENCE).finished

    assert worker.wait_for(job, seconds=PATIENCE).state == "done"


def test_a_job_that_ends_during_a_waiters_query_is_not_held_up_and_wakes_it(monkeypatch):
    job, find = queue.enqueue(kind="test", key="one", payload={}), queue.find

    def find_slowly(kind, key):
        found = find(kind, key)
        if not found.finished:
            queue.finish(queue.claim(kind), {})
            (ending := threading.Thread(target=worker._endings.add)).start()
            ending.join(PATIENCE)
            assert not ending.is_alive()
        return found

    monkeypatch.setattr(queue, "find", find_slowly)
    monkeypatch.setattr(worker, "LOOK_SECONDS", PATIENCE)
    started = time.monotonic()

    assert worker.wait_for(job, seconds=PATIENCE).state == "done"
    assert time.monotonic() - started < PATIENCE


@pytest.mark.parametrize("has_process", [True, False])
def test_a_clean_stop_spends_no_attempt(has_process, tmp_path, monkeypatch):
    queue.enqueue(kind="test", key="held", payload={"do": "hold", "flag": str(tmp_path / "never")})
    stopping = worker.worker_for("test")
    owner, step = (process.WorkerProcess, "run") if has_process else (stopping, "_ready_process")
    usual = getattr(owner, step)
    monkeypatch.setattr(owner, step, lambda *args, **kw: stopping.stop() or usual(*args, **kw))

    stopping.drain()

    assert Job.objects.values_list("state", "attempts").get() == ("queued", 0)


def test_a_job_past_its_time_limit_is_stopped(tmp_path):
    job = run("hasty", do="hold", flag=str(tmp_path / "never"))

    assert (job.failure, job.message) == ("timeout", "It took more than 0.3 seconds.")
    assert not worker.worker_for("hasty").process.usable


def test_a_job_whose_process_dies_runs_once_more(tmp_path):
    assert run(do="die-once", flag=str(tmp_path / "died")).state == "done"
    assert run(do="die").failure == "stopped"


def test_a_process_that_grows_is_replaced_and_a_runaway_job_is_stopped(monkeypatch):
    monkeypatch.setattr(process, "MEMORY_TO_STOP", 350 * MB)
    monkeypatch.setattr(process, "MEMORY_TO_REPLACE", 150 * MB)

    grown = run(do="grow", bytes=150 * MB)

    assert run().result["pid"] != grown.result["pid"]
    assert run(do="grow", bytes=350 * MB, seconds=PATIENCE).failure == "memory"


def test_the_process_ends_with_a_parent_that_is_killed_in_mid_job(tmp_path):
    script = f"""
from django.conf import settings
from hivewar_site.jobs.process import WorkerProcess
settings.configure(JOB_KINDS={{"test": "tests.jobs.kinds.OBEDIENT"}},
                   INSTALLED_APPS=["hivewar_site.jobs"])
WorkerProcess("test").run({{"do": "hold", "flag": {str(tmp_path / "never")!r}}}, time_limit=90,
                          report=lambda percent, step: step and print(step, flush=True))
"""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=env, text=True, **pipes) as parent:
        assert parent.stdout.readline() == "Holding\n"
        parent.kill()
        # The worker shares this standard error, which therefore ends only when the worker has.
        parent.communicate(timeout=30)

    assert not list(tmp_path.iterdir())
