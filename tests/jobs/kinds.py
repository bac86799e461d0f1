"""A kind of job that behaves as its payload says. This runs in the worker process."""

import os
import time
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from hivewar_site.jobs.kinds import JobFailed, Kind
from hivewar_site.jobs.models import Job


def obey(payload, report):
    match payload.get("do"):
        case "refuse":
            raise JobFailed("refused", "Not today.")
        case "raise":
            raise KeyError("a secret")
        case "die":
            os._exit(1)
        case "die-once" if not Path(payload["flag"]).exists():
            Path(payload["flag"]).touch()
            os._exit(1)
        case "hold":
            report(40, "Holding")
            while not Path(payload["flag"]).exists():
                time.sleep(0.02)
        case "grow":
            ballast = b"x" * payload["bytes"]
            time.sleep(payload.get("seconds", 0))
            del ballast
        case "tell-niceness":
            return {"niceness": os.nice(0)}
        case "store":
            default_storage.save("job-large.bin", ContentFile(bytes(100_000)))
        case "look":
            print("chatter on standard output", flush=True)
            name = default_storage.save("job-test.txt", ContentFile(b"hello"))
            return {"jobs": Job.objects.count(), "file": name}
    return {"pid": os.getpid()}


OBEDIENT = Kind(run=obey, time_limit=120, warm_up=lambda: None)
HASTY = Kind(run=obey, time_limit=0.3)
