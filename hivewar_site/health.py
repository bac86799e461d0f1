"""What a monitor or a load balancer asks: can this process serve players just now?"""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hivewar_site.accounts.models import SiteConfig

LEAST_FREE_BYTES = 20 * 2**20

logger = logging.getLogger(__name__)


def _read_database() -> None:
    SiteConfig.read()


def _reach_files() -> None:
    default_storage.exists("health")
    # A folder answers that with "no", whatever is wrong with it. It is made on first use.
    if isinstance(default_storage, FileSystemStorage):
        folder = Path(default_storage.location)
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        if not (nearest.is_dir() and os.access(nearest, os.R_OK | os.W_OK | os.X_OK)):
            raise OSError(f"{folder} cannot be written to")


def _find_room() -> None:
    for folder in (settings.DATA_DIR, settings.MEDIA_ROOT):
        if folder.exists() and (free := shutil.disk_usage(folder).free) < LEAST_FREE_BYTES:
            raise OSError(f"{folder} has {free // 2**20} MB free")


CHECKS = {"database": _read_database, "files": _reach_files, "disk": _find_room}


def _passes(name: str, check: Callable[[], None]) -> bool:
    try:
        check()
    except Exception as error:  # Each kind of storage has errors of its own.
        logger.error("The %s check failed: %s", name, error)
        return False
    return True


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Anyone may ask, so the causes go to the log alone."""
    checks = {name: _passes(name, check) for name, check in CHECKS.items()}
    is_well = all(checks.values())
    return JsonResponse({"ok": is_well, **checks}, status=200 if is_well else 503)
