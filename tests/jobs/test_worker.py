"""With real worker processes."""

import os
import subprocess
import sys
import threading
import time

import pytest
from django.core.files.storage import default_storage

from hivewar_site.jobs import process, queue, worker
from hivewar_site.jobs.memory import MB

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 90


@pytest.fixture(autouse=True)
def kinds(settings):
    settings.JOB_KINDS = {"test": "tests.jobs.kinds.OBEDIENT", "hasty": "tests.jobs.kinds.HASTY"}
    yield
    for kind in settings.JOB_KINDS:
        worker.stop_worker(kind)


def run(kind="test", **payload):
    job = worker.submit(kind=kind, key=repr(payload)[:128], payload=payload)
    return worker.wait_for(job, seconds=PATIENCE)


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
