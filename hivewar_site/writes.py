"""What every write shares: it counts once, and it can be refused with a sentence."""

import hashlib
import json
from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponseRedirect

from hivewar_site.models import Receipt


class Refused(Exception):
    """A write that cannot be carried out. Its text is shown to the player."""

    status = 422


class Stale(Refused):
    """The form was drawn from a version that someone has since changed."""

    status = 409


def write_once(request: HttpRequest, write: Callable[[], str]) -> HttpResponseRedirect:
    """Run `write` in a transaction and redirect to the address that it returns.

    The same form sent again (a double tap, a retry) redirects there without writing.
    """
    if not request.POST.get("write_key"):
        with transaction.atomic():
            return HttpResponseRedirect(write())
    with transaction.atomic():
        receipt, is_new = Receipt.objects.get_or_create(digest=_digest(request))
        if is_new:
            receipt.location = write()
            receipt.save(update_fields=["location"])
    return HttpResponseRedirect(receipt.location)


def _digest(request: HttpRequest) -> str:
    # The content counts too: after Back, the same key with other answers is a new write.
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = sorted(
        (key, file.name, file.size) for key, all_ in request.FILES.lists() for file in all_
    )
    return hashlib.sha256(json.dumps([request.path, fields, files]).encode()).hexdigest()
