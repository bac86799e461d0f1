"""What a monitor or a load balancer asks: can this process serve players just now?"""

import logging
import shutil
from collections.abc import Callable

from django.conf import settings
from django.core.files.storage import default_storage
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
