"""Installing in the background, for the admin's page."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from shutil import copyfileobj
from typing import Any

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.kinds import JobFailed, Json, Kind, Report
from hivewar_site.jobs.models import Job
from hivewar_site.locks import hold
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused
from rosters.armydata import download, services, store
from rosters.armydata.games import GAMES, Game
from rosters.files import plain_name

KIND = "army-data"
UPLOAD = "upload"
UPLOADS = f"{store.FOLDER}/uploads"
# A failure stays on the page for as long as the queue keeps it.
SUCCESS_SHOWN_FOR = timedelta(minutes=10)


def start_download(game: Game) -> None:
    worker.submit(kind=KIND, key=game.slug, payload={"game": game.slug})


def start_upload(file: "UploadedFile[Any]") -> None:
    hold(UPLOADS)
    earlier = queue.find(KIND, UPLOAD)
    if earlier and not earlier.finished:
        raise Refused("Another zip is still being installed. Send this one when that has ended.")
    # Whatever is there was left by a job that was killed.
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(UPLOADS)[1]:
            default_storage.delete(f"{UPLOADS}/{name}")
    stored = default_storage.save(f"{UPLOADS}/{new_token()}", file)
    payload = {"stored": stored, "name": plain_name(file.name or "")}
    worker.submit(kind=KIND, key=UPLOAD, payload=payload)


def recent() -> dict[str, Job]:
    """The jobs worth showing, by a game's slug or `UPLOAD`."""
    old = timezone.now() - SUCCESS_SHOWN_FOR
    jobs = list(Job.objects.filter(kind=KIND).exclude(state=Job.State.DONE, touched_at__lt=old))
    if not all(job.finished for job in jobs):
        # After a restart, nothing else would notice that a job's claim has run out.
        transaction.on_commit(worker.worker_for(KIND).wake)
    return {job.key: job for job in jobs}


def forget_successes() -> None:
    Job.objects.filter(kind=KIND, state=Job.State.DONE).delete()


def _run(payload: Json, report: Report) -> Json:
    try:
        if "game" in payload:
            game = next(game for game in GAMES if game.slug == payload["game"])
            outcome = services.add_game(game, progress=report)
        else:
            with _taken(payload["stored"]) as path:
                outcome = services.add(path, origin=payload["name"], progress=report)
    except Refused as refusal:
        raise JobFailed("refused", str(refusal)) from refusal
    return {"sentence": outcome.sentence, "left_out": outcome.left_out}


@contextmanager
def _taken(stored: str) -> Iterator[Path]:
    """The upload as a local file, whatever the storage is."""
    try:
        with tempfile.TemporaryDirectory(prefix="hivewar-data-") as folder:
            path = Path(folder, "upload")
            with default_storage.open(stored) as source, path.open("wb") as copy:
                copyfileobj(source, copy)
            yield path
    except FileNotFoundError as error:
        raise Refused("The upload was lost when the site stopped. Send it again.") from error
    finally:
        default_storage.delete(stored)


INSTALL = Kind(run=_run, time_limit=download.MOST_SECONDS + 300)
