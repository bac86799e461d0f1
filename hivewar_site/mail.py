"""Email. A job sends it, so that no request waits on a mail server or fails with one."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.kinds import JobFailed, Json, Kind, Report
from hivewar_site.jobs.models import Job
from hivewar_site.tokens import new_token

KIND = "mail"
# Pairing a large round queues a job for each table at once.
MOST_QUEUED = 500
logger = logging.getLogger("hivewar_site.mail")


@dataclass(frozen=True)
class Letter:
    to: str
    subject: str
    text: str
    stop_url: str


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def post(letters: Sequence[Letter]) -> None:
    if not letters:
        return
    payload = {"letters": [asdict(letter) for letter in letters]}
    try:
        worker.submit(kind=KIND, key=new_token(), payload=payload, room=MOST_QUEUED)
    except queue.QueueFull:
        logger.error("Too much email is waiting. Messages dropped: %d.", len(letters))


def drop_waiting() -> int:
    """Returns how many messages will now not be sent."""
    waiting = Job.objects.filter(kind=KIND, state__in=(Job.State.QUEUED, Job.State.RUNNING))
    count = sum(len(job.payload.get("letters", ())) for job in waiting)
    waiting.delete()
    return count


def send(payload: Json, report: Report) -> Json:
    """Runs in the worker process. An address that is refused does not hold back the others."""
    sent = 0
    try:
        with get_connection() as connection:
            for fields in payload["letters"]:
                try:
                    sent += connection.send_messages([_message(Letter(**fields))])
                except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
                    logger.error("A message was refused (%s).", type(error).__name__)
    except OSError as error:
        logger.error("Email could not be sent through %s: %s", settings.EMAIL_HOST, error)
        raise JobFailed("mail", "The mail server did not take the messages.") from error
    return {"sent": sent}


SEND = Kind(run=send, time_limit=300)


def _message(letter: Letter) -> EmailMessage:
    headers = {
        "List-Unsubscribe": f"<{letter.stop_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = " ".join(letter.subject.split())
    return EmailMessage(subject, letter.text, to=[letter.to], headers=headers)
